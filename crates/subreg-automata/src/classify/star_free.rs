//! The test for star-free languages: no string may permute states (McNaughton and Papert).
//!
//! States that are permuted lie in one component, and a string that permutes some also permutes
//! an image of that whole component. There are far fewer such images than elements of the
//! syntactic monoid.

use super::{
    components::Components,
    effort::Effort,
    orbit::{Orbit, to_set},
};
use crate::{Error, table::Table};

/// Whether a single symbol permutes states. That rules out every class, and it is so of most
/// automata that have too many images to follow.
pub(super) fn has_cyclic_symbol(table: &Table<bool>) -> bool {
    (0..table.width).any(|column| {
        let components = Components::new(table.len(), |q| &table.row(q)[column..=column]);
        components.iter().any(|states| states.len() > 1)
    })
}

pub(super) fn is_star_free(table: &Table<bool>, effort: &mut Effort) -> Result<bool, Error> {
    let components = Components::of_table(table);
    for states in components.iter().filter(|states| states.len() > 1) {
        let inside = |list| to_set(list, |state| components.together(state, states[0]));
        let images = Orbit::explore(table, inside(states.to_vec()), inside, effort)?;
        if has_permutation(table, &images) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether two paths within a component of `images` bring one set's states in different orders.
fn has_permutation(table: &Table<bool>, images: &Orbit) -> bool {
    let components = images.components();
    let mut orders = vec![None; images.lists.len()];
    for first in components.iter().map(|nodes| nodes[0]) {
        let mut pending = vec![(first, images.list(first).to_vec())];
        orders[first as usize] = Some(images.list(first).to_vec());
        while let Some((node, order)) = pending.pop() {
            let steps = images.rows[node as usize].iter().enumerate();
            for (column, &target) in steps.filter(|step| components.together(*step.1, node)) {
                let moved = table.step_all(&order, column);
                match &mut orders[target as usize] {
                    Some(known) if *known != moved => return true,
                    Some(_) => {}
                    unknown => pending.push((target, unknown.insert(moved).clone())),
                }
            }
        }
    }
    false
}
