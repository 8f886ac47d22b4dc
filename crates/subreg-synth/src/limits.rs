//! The sizes past which a request is refused.

use subreg_core::limits::Limit;

const SHORTER: &str = "ask for shorter strings, or use a simpler language";

/// The number of strings times the greatest length, plus two. Each symbol takes four bytes.
pub const SAMPLE: Limit = Limit {
    max: 500_000_000,
    of: "symbols in one sample",
    remedy: "draw the strings in several batches",
};

/// States times the greatest length, plus transitions. Each takes sixteen bytes.
pub const COUNTS: Limit = Limit {
    max: 32_000_000,
    of: "entries in the table of string counts",
    remedy: SHORTER,
};

/// Transitions times the greatest length.
pub const STEPS: Limit = Limit {
    max: 1_000_000_000,
    of: "steps to count the strings",
    remedy: SHORTER,
};
