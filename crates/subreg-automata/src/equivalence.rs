//! Hopcroft and Karp's test of equivalence.

use crate::{Dfa, numbering::Numbering};

/// The string by which a search reached `end`, given the visit and the symbol before each visit.
pub(crate) fn spell<S: Copy>(parents: &[Option<(usize, S)>], end: usize) -> Vec<S> {
    let steps = std::iter::successors(parents[end], |&(before, _)| parents[before]);
    let mut string: Vec<_> = steps.map(|(_, symbol)| symbol).collect();
    string.reverse();
    string
}

impl Dfa {
    /// The symbols of a shortest string that one accepts and the other rejects, or `None` if they
    /// accept the same strings. The alphabets may differ. It takes almost linear time.
    ///
    /// See the [crate's example](crate).
    pub fn counterexample(&self, other: &Self) -> Option<Vec<String>> {
        let mut columns = Numbering::new();
        let mut texts = Vec::new();
        for text in self.alphabet().texts().chain(other.alphabet().texts()) {
            if columns.number((self.column(text), other.column(text))) as usize == texts.len() {
                texts.push(text);
            }
        }

        let offset = self.states() as u32 + 1;
        let mut merged = DisjointSets((0..=offset + other.states() as u32).collect());
        merged.unite(0, offset);
        let (mut visits, mut parents) = (vec![(0, 0)], vec![None]);
        let mut at = 0;
        while let Some(&(p, q)) = visits.get(at) {
            if self.is_accepting(p as usize) != other.is_accepting(q as usize) {
                return Some(spell(&parents, at).into_iter().map(Into::into).collect());
            }
            for (&text, &(a, b)) in texts.iter().zip(columns.values()) {
                let (p, q) = (self.step_or_leave(p, a), other.step_or_leave(q, b));
                if merged.unite(p, offset + q) {
                    visits.push((p, q));
                    parents.push(Some((at, text)));
                }
            }
            at += 1;
        }
        None
    }
}

/// The parent of each element, in a forest with a tree for each set.
struct DisjointSets(Vec<u32>);

impl DisjointSets {
    fn root(&mut self, mut element: u32) -> u32 {
        while self.0[element as usize] != element {
            let grandparent = self.0[self.0[element as usize] as usize];
            self.0[element as usize] = grandparent;
            element = grandparent;
        }
        element
    }

    /// Whether the two were in different sets until now.
    fn unite(&mut self, a: u32, b: u32) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b) as usize] = a.min(b);
        a != b
    }
}
