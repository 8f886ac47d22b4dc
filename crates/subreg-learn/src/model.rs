//! Anything that decides strings: a fitted model, a written grammar or an automaton.

mod cells;
mod checksum;
mod describe;
mod explain;
mod explanation;
mod file;
mod language;
mod saved;
mod scorer;
mod weighted;
mod written;

use subreg_automata::Dfa;
use subreg_classes::Grammar;
use subreg_core::{Alphabet, FeatureMap, Tokenizer};
use subreg_linear::{LinearModel, MintermSeparator};

pub(crate) use self::cells::Cells;
pub use self::{
    explanation::{Evidence, Explanation},
    scorer::{Prediction, Scorer},
};
use self::{weighted::Weighted, written::Written};
use crate::{Error, Phonotactics, Score, Training, Trial};

/// Scores strings, and accepts those that score above 0.
///
/// A [`Trainer`](crate::Trainer) makes one, and so does a [`Grammar`] or a [`Dfa`]. An exact model
/// scores +½ or −½. A symbol that the model has not seen keeps its position, matches no pattern and
/// is reported with the result; only an automaton always rejects it.
///
/// ```
/// use subreg_learn::Model;
///
/// let model: Model = "alphabet: s ʃ a i\n!<s .. ʃ>".parse()?;
/// assert!(model.accepts("sasi")? && !model.accepts("saʃi")?);
/// assert_eq!(model.explain("saʃi")?.evidence[0].positions, [0, 2]);
///
/// let reloaded: Model = model.to_json().parse()?;
/// assert_eq!(reloaded.grammar(), model.grammar());
/// # Ok::<(), subreg_learn::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Model {
    kind: Kind,
    tokenizer: Tokenizer,
    training: Option<Training>,
}

#[derive(Clone, Debug)]
enum Kind {
    Grammar(Written),
    Weighted(Weighted),
    Cells(Cells),
    Graded(Box<Phonotactics>, Score),
    Automaton(Dfa),
}

impl Model {
    fn new(kind: Kind) -> Self {
        let mut model = Self {
            kind,
            tokenizer: Tokenizer::default(),
            training: None,
        };
        model.tokenizer = Tokenizer::for_alphabet(model.alphabet());
        model
    }

    /// The model that gives each column of `features` its weight in `linear`.
    ///
    /// Weights are rounded to single precision, as the file keeps them, and predicates that then
    /// weigh nothing are left out.
    pub fn weighted(features: &FeatureMap, linear: &LinearModel) -> Result<Self, Error> {
        Ok(Self::new(Kind::Weighted(Weighted::new(features, linear)?)))
    }

    /// Sets how text is split into symbols.
    #[must_use]
    pub fn with_tokenizer(mut self, tokenizer: Tokenizer) -> Self {
        self.tokenizer = tokenizer;
        self
    }

    /// Sets the kind of score that a graded model gives. It is not saved with the model.
    pub fn with_score(mut self, score: Score) -> Result<Self, Error> {
        match &mut self.kind {
            Kind::Graded(_, current) => *current = score,
            _ if score == Score::Total => {}
            _ => return Err(Error::NotGraded),
        }
        Ok(self)
    }

    pub(crate) fn with_training(mut self, training: Training) -> Self {
        self.training = Some(training);
        self
    }

    pub(crate) fn with_trials(mut self, trials: Vec<Trial>) -> Self {
        self.training.get_or_insert_default().trials = trials;
        self
    }

    /// How text is split into symbols.
    pub fn tokenizer(&self) -> &Tokenizer {
        &self.tokenizer
    }

    /// The symbols that the model knows.
    pub fn alphabet(&self) -> &Alphabet {
        match &self.kind {
            Kind::Grammar(written) => written.grammar.alphabet(),
            Kind::Weighted(weighted) => weighted.features.alphabet(),
            Kind::Cells(cells) => cells.features.alphabet(),
            Kind::Graded(phonotactics, _) => phonotactics.alphabet(),
            Kind::Automaton(dfa) => dfa.alphabet(),
        }
    }

    /// How the model was learned, if it was.
    pub fn training(&self) -> Option<&Training> {
        self.training.as_ref()
    }

    /// Its grammar, if it is one.
    pub fn grammar(&self) -> Option<&Grammar> {
        match &self.kind {
            Kind::Grammar(written) => Some(&written.grammar),
            _ => None,
        }
    }

    /// Its predicates and their weights, if it is a weighted model.
    pub fn weights(&self) -> Option<(&FeatureMap, &LinearModel)> {
        match &self.kind {
            Kind::Weighted(weighted) => Some((&weighted.features, &weighted.linear)),
            _ => None,
        }
    }

    /// Its distribution over strings, if it is a graded model of a word list.
    pub fn phonotactics(&self) -> Option<&Phonotactics> {
        match &self.kind {
            Kind::Graded(phonotactics, _) => Some(phonotactics),
            _ => None,
        }
    }

    /// The ‖w‖ that turns scores into geometric margins, where the model has one.
    pub(crate) fn norm(&self) -> Option<f64> {
        match &self.kind {
            Kind::Weighted(weighted) => Some(weighted.linear.norm()),
            Kind::Cells(cells) => cells.separator.as_ref().map(MintermSeparator::norm),
            Kind::Grammar(_) | Kind::Graded(..) | Kind::Automaton(_) => None,
        }
    }
}

impl From<Grammar> for Model {
    fn from(grammar: Grammar) -> Self {
        Self::new(Kind::Grammar(Written::new(grammar)))
    }
}

impl From<Dfa> for Model {
    fn from(dfa: Dfa) -> Self {
        Self::new(Kind::Automaton(dfa))
    }
}

impl From<Phonotactics> for Model {
    fn from(phonotactics: Phonotactics) -> Self {
        Self::new(Kind::Graded(Box::new(phonotactics), Score::Total))
    }
}

impl From<Cells> for Model {
    fn from(cells: Cells) -> Self {
        Self::new(Kind::Cells(cells))
    }
}
