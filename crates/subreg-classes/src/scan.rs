//! The two scanners that serve all six families, and the numbering that they share.

mod radix;
mod subsequences;
mod thresholds;
mod windows;

pub(crate) use subsequences::Subsequences;
pub(crate) use thresholds::Thresholds;
pub(crate) use windows::{Windows, padded_grams};
