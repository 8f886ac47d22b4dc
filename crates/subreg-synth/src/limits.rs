//! The sizes past which a request is refused.

use subreg_core::limits::Limit;

const SHORTER: &str = "ask for shorter strings, or use a simpler language";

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
