//! Rewrites a formula, with no change of meaning, as a reader would want it.

use super::{circuit::Circuit, pool::Pool};

/// The lines of the grammar.
pub(super) fn lines(circuit: &Circuit, _pool: &mut Pool<'_>) -> Vec<Circuit> {
    circuit.conjuncts().to_vec()
}
