//! The tests for SP and PT, which take polynomial time.

use super::{components::Components, effort::Effort};
use crate::{Error, limits::TRANSITIONS, numbering::Numbering, table::Table};

/// The states, each after those that it leads to, if the only cycles are loops.
fn partial_order(table: &Table<bool>) -> Option<Vec<u32>> {
    let components = Components::of_table(table);
    let acyclic = components.iter().all(|states| states.len() == 1);
    acyclic.then_some(components.nodes)
}

/// Klíma and Polák's test: the states are partially ordered, and from any one of them all strings
/// over any two symbols come to rest in the same state.
pub(super) fn is_testable(table: &Table<bool>, effort: &mut Effort) -> Result<bool, Error> {
    let Some(order) = partial_order(table) else {
        return Ok(false);
    };
    let mut rest = vec![0; table.len()];
    for (a, b) in (0..table.width).flat_map(|a| (0..a).map(move |b| (a, b))) {
        effort.spend(table.len())?;
        for &state in &order {
            let via = |column| {
                let target = table.step(state, column);
                (target != state).then(|| rest[target as usize])
            };
            rest[state as usize] = match (via(a), via(b)) {
                (Some(p), Some(q)) if p != q => return Ok(false),
                (p, q) => p.or(q).unwrap_or(state),
            };
        }
    }
    Ok(true)
}

/// A language is SP when deleting a symbol never gets an accepted string rejected.
pub(super) fn is_strict(table: &Table<bool>, effort: &mut Effort) -> Result<bool, Error> {
    if partial_order(table).is_none() {
        return Ok(false);
    }
    let dead = table.dead();
    let matters = |&(with, without): &(u32, u32)| with != without && Some(with) != dead;
    // The states after a string, and after the same string less one symbol.
    let mut pairs = Numbering::new();
    let mut done = 0;
    for state in table.states() {
        for pair in table.row(state).iter().map(|&p| (p, state)).filter(matters) {
            pairs.number(pair);
        }
        while let Some(&(with, without)) = pairs.values().get(done) {
            if *table.output(with) && !table.output(without) {
                return Ok(false);
            }
            TRANSITIONS.check(4 * pairs.values().len())?;
            effort.spend(Effort::LOOK_UP / 2 * table.width)?;
            let steps = table.row(with).iter().zip(table.row(without));
            for pair in steps.map(|(&p, &q)| (p, q)).filter(matters) {
                pairs.number(pair);
            }
            done += 1;
        }
    }
    Ok(true)
}
