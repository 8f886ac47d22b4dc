//! The sizes past which a request is refused.

use subreg_core::limits::Limit;

/// A budget of states that written grammars stay well within, and that is soon reached otherwise.
pub const DEFAULT_BUDGET: usize = 250_000;

/// The size of any one table, whatever the budget. Each entry takes four bytes.
pub const TRANSITIONS: Limit = Limit {
    max: 64_000_000,
    of: "transitions in one automaton",
    remedy: "use fewer predicates, or tell fewer symbols apart",
};

/// The work of one test of class membership, whatever the budget. It is some seconds' worth.
pub const STEPS: Limit = Limit {
    max: 2_000_000_000,
    of: "steps to classify an automaton",
    remedy: "use a language with fewer states, or a smaller k",
};
