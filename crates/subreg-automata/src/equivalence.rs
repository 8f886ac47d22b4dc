//! Hopcroft and Karp's test of equivalence.

use crate::{Dfa, numbering::Numbering};

/// A pair of states that one string reaches, and how: the pair before it and the symbol between.
struct Visit {
    states: (u32, u32),
    from: Option<(usize, usize)>,
}

impl Dfa {
    /// The symbols of a shortest string that one accepts and the other rejects, or `None` if they
    /// accept the same strings. The alphabets may differ. It takes almost linear time.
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
        let (states, from) = ((0, 0), None);
        let mut visits = vec![Visit { states, from }];
        let mut at = 0;
        loop {
            let (p, q) = visits.get(at)?.states;
            if self.is_accepting(p as usize) != other.is_accepting(q as usize) {
                break;
            }
            for (symbol, &(a, b)) in columns.values().iter().enumerate() {
                let states = (self.step_or_leave(p, a), other.step_or_leave(q, b));
                if merged.unite(states.0, offset + states.1) {
                    let from = Some((at, symbol));
                    visits.push(Visit { states, from });
                }
            }
            at += 1;
        }

        let steps = std::iter::successors(visits[at].from, |&(before, _)| visits[before].from);
        let mut string: Vec<_> = steps.map(|(_, symbol)| texts[symbol].to_owned()).collect();
        string.reverse();
        Some(string)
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
