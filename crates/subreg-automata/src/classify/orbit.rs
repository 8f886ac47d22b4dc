//! Where strings take many states at once.

use super::{components::Components, effort::Effort};
use crate::{Error, numbering::Numbering, table::Table};

/// The lists of states that strings make of a first list, and the steps between them.
pub(super) struct Orbit {
    pub(super) lists: Vec<Vec<u32>>,
    /// Where each column takes each list. A list that the search left has no row.
    pub(super) rows: Vec<Vec<u32>>,
}

impl Table<bool> {
    /// Where `column` takes each of `states`.
    pub(super) fn step_all(&self, states: &[u32], column: usize) -> Vec<u32> {
        states.iter().map(|&q| self.step(q, column)).collect()
    }

    /// The number among `lists` of what each column, and then `tidy`, makes of one of them.
    pub(super) fn images(
        &self,
        lists: &mut Numbering<Vec<u32>>,
        number: usize,
        tidy: impl Fn(Vec<u32>) -> Vec<u32>,
    ) -> Vec<u32> {
        let (list, mut image) = (lists.values()[number].clone(), Vec::new());
        let step = |column| {
            image.clear();
            image.extend(list.iter().map(|&q| self.step(q, column)));
            image = tidy(std::mem::take(&mut image));
            lists.number_list(&image)
        };
        (0..self.width).map(step).collect()
    }
}

/// The set of those `states` that `keep` picks.
pub(super) fn to_set(mut states: Vec<u32>, keep: impl Fn(u32) -> bool) -> Vec<u32> {
    states.retain(|&state| keep(state));
    states.sort_unstable();
    states.dedup();
    states
}

impl Orbit {
    /// The images of the set of all states.
    pub(super) fn of_all_states(table: &Table<bool>, effort: &mut Effort) -> Result<Self, Error> {
        let all = table.states().collect();
        Self::explore(table, all, |list| to_set(list, |_| true), effort)
    }

    /// Follows `start`, passing each new list through `tidy`, as far as `effort` allows.
    pub(super) fn explore(
        table: &Table<bool>,
        start: Vec<u32>,
        tidy: impl Fn(Vec<u32>) -> Vec<u32>,
        effort: &mut Effort,
    ) -> Result<Self, Error> {
        let mut entries = start.len();
        let mut lists = Numbering::new();
        lists.number(start);
        let mut rows = Vec::new();
        while let Some(list) = lists.values().get(rows.len())
            && effort.allows(lists.values().len(), entries)
        {
            effort.spend((list.len() + Effort::LOOK_UP) * table.width)?;
            let known = lists.values().len();
            rows.push(table.images(&mut lists, rows.len(), &tidy));
            entries += table.width + lists.values()[known..].iter().map(Vec::len).sum::<usize>();
        }
        rows.resize(lists.values().len(), Vec::new());
        let lists = lists.into_values();
        Ok(Self { lists, rows })
    }

    pub(super) fn list(&self, node: u32) -> &[u32] {
        &self.lists[node as usize]
    }

    pub(super) fn components(&self) -> Components {
        Components::new(self.rows.len(), |node| &self.rows[node as usize])
    }

    /// The lists that some non-empty string takes back to themselves, by component.
    pub(super) fn recurrent(&self) -> Vec<Vec<&[u32]>> {
        let components = self.components();
        let loops = |node: u32| self.rows[node as usize].contains(&node);
        let cyclic = components
            .iter()
            .filter(|nodes| nodes.len() > 1 || loops(nodes[0]));
        cyclic
            .map(|nodes| nodes.iter().map(|&node| self.list(node)).collect())
            .collect()
    }
}
