//! Learn subregular grammars and weighted models from strings, and save them.

mod attested;
mod error;
mod maxent;
mod progress;
mod rules;

pub use attested::{Attested, AttestedLanguage};
pub use error::Error;
pub use maxent::{
    Constraint, Contribution, Frequencies, Maxent, PhonotacticScorer, Phonotactics, Score,
    TierSummary,
};
pub use progress::Progress;
pub use rules::{Discovery, Level, LevelName, Rule, Rules};
