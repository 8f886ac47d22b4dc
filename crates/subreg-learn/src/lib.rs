//! Learn subregular grammars and weighted models from strings, and save them.

mod error;
mod progress;

pub use error::Error;
pub use progress::Progress;
