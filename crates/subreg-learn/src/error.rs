/// Why a model could not be learned, used, saved or loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is nothing to learn from.
    #[error("there are no strings to learn from")]
    NoStrings,

    /// The learner needs positive and negative examples.
    #[error(
        "the {0} learner needs a label for each string; for a word list use maxent or attested"
    )]
    NeedsLabels(&'static str),

    /// The learner needs both labels, and the data has only this one.
    #[error("every string is labelled {0}; add examples with the other label")]
    OneLabel(bool),

    /// A setting is out of range, or does not go with another.
    #[error("{0}")]
    Setting(String),

    /// A limit was passed, or a symbol or family is not valid.
    #[error(transparent)]
    Core(#[from] subreg_core::Error),

    /// A pattern, grammar or class is not valid.
    #[error(transparent)]
    Classes(#[from] subreg_classes::Error),
}
