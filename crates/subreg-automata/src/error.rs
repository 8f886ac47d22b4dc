/// What can go wrong in building, reading, writing or classifying an automaton.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The work needs more than its budget.
    #[error("the budget of {budget} {of} is spent; raise it, or use a simpler language")]
    Budget {
        /// The budget that was given.
        budget: usize,
        /// What was counted against it.
        of: &'static str,
    },

    /// A predicate offers no [`Monitor`](subreg_core::Monitor).
    #[error("`{0}` has no finite-state monitor; implement `Predicate::monitor` to compile it")]
    NoMonitor(String),

    /// A model's weights are not all finite, or their sum is not.
    #[error("the weights and the bias must have a finite sum")]
    Weights,

    /// A line of AT&T text cannot be read.
    #[error("line {line}: {reason}")]
    Att {
        /// The line, from 1.
        line: usize,
        /// What is wrong, and the remedy.
        reason: String,
    },

    /// A line of an OpenFST symbol table cannot be read.
    #[error("line {line} of the symbol table: {reason}")]
    SymbolTable {
        /// The line, from 1.
        line: usize,
        /// What is wrong, and the remedy.
        reason: String,
    },

    /// An alphabet or a family failed, or one of the fixed [`limits`](crate::limits) was passed.
    #[error(transparent)]
    Core(#[from] subreg_core::Error),
}
