//! Learn subregular grammars and weighted models from strings, and save them.

mod attested;
mod error;
mod maxent;
mod progress;

pub use attested::{Attested, AttestedLanguage};
pub use error::Error;
pub use maxent::{
    Constraint, Contribution, Frequencies, Maxent, PhonotacticScorer, Phonotactics, Score,
    TierSummary,
};
pub use progress::Progress;
