//! Exactly uniform paths through a graph, without big integers.
//!
//! The usual method takes each edge in proportion to the number of paths that go on from it, and
//! those numbers have as many digits as the paths have steps. Here each is rounded *up* to a
//! [`Weight`] of one machine word. A walk that lands in the excess starts again, so every path has
//! the same chance, one over the start's weight, and a restart is too rare to cost anything.

use subreg_core::Symbol;

use crate::{
    Error,
    graph::{Edge, Graph, Writes},
    random::Random,
};

/// The bits of a mantissa. With eight to spare, a random word is seldom drawn twice.
const PRECISION: u32 = 56;

/// An upper bound on a number of paths, `mantissa · 2^exponent`. It is exact at exponent 0.
#[derive(Clone, Copy, Debug)]
struct Weight {
    mantissa: u64,
    exponent: u32,
}

impl Weight {
    /// How many units of `2^exponent` cover this weight. A unit is no smaller than its own.
    #[inline]
    fn units(self, exponent: u32) -> u64 {
        let shift = (exponent - self.exponent).min(63);
        (self.mantissa + ((1 << shift) - 1)) >> shift
    }

    /// Whether a uniform point in the last of those units falls within the weight.
    fn covers_last_unit(self, exponent: u32, random: &mut Random) -> bool {
        let shift = exponent - self.exponent;
        let part = self.mantissa & ((1 << shift.min(63)) - 1);
        part == 0 || random.chance(part, shift)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Walks {
    graph: Graph,
    /// For each number of steps, the weight of each node's paths to a final one.
    weights: Vec<Weight>,
    precision: u32,
}

impl Walks {
    /// The walks in `cache`, or else those of a new `graph`, ready for paths of up to `steps`.
    pub(crate) fn prepared(
        cache: &mut Option<Self>,
        graph: impl FnOnce() -> Result<Graph, Error>,
        steps: usize,
    ) -> Result<&Self, Error> {
        let walks = match cache {
            Some(walks) => walks,
            None => cache.insert(Self::new(graph()?)),
        };
        walks.prepare(steps)?;
        Ok(walks)
    }

    fn new(graph: Graph) -> Self {
        let weights = graph.finals.iter().map(|&is_final| Weight {
            mantissa: is_final.into(),
            exponent: 0,
        });
        Self {
            weights: weights.collect(),
            graph,
            precision: PRECISION,
        }
    }

    fn prepare(&mut self, steps: usize) -> Result<(), Error> {
        self.graph.check_size(steps)?;
        let nodes = self.graph.finals.len();
        for done in self.weights.len() / nodes - 1..steps {
            for node in 0..nodes {
                let weight = self.sum(self.graph.edges_from(node), &self.weights[done * nodes..]);
                self.weights.push(weight);
            }
        }
        Ok(())
    }

    fn sum(&self, edges: &[Edge], onward: &[Weight]) -> Weight {
        let terms = edges
            .iter()
            .map(|edge| (u64::from(edge.class.len), onward[edge.target as usize]));
        let bits = |number: u64| u64::BITS - number.leading_zeros();
        let carry = bits(edges.len() as u64);
        let needed = |(times, weight): (u64, Weight)| {
            let width = bits(weight.mantissa) + bits(times) + carry;
            weight.exponent + width.saturating_sub(self.precision)
        };
        let reachable = terms.clone().filter(|term| term.1.mantissa > 0);
        let exponent = reachable.map(needed).max().unwrap_or(0);
        let mantissa = terms
            .map(|(times, weight)| times * weight.units(exponent))
            .sum();
        Weight { mantissa, exponent }
    }

    /// How many paths of `steps` there are, or `usize::MAX` if more than could ever be drawn.
    pub(crate) fn paths(&self, steps: usize) -> usize {
        match self.weights[steps * self.graph.finals.len()] {
            Weight {
                mantissa,
                exponent: 0,
            } => usize::try_from(mantissa).unwrap_or(usize::MAX),
            _ => usize::MAX,
        }
    }

    /// Sets `pair` to what a uniform path of `steps` writes. There must be such a path.
    pub(crate) fn draw(&self, steps: usize, random: &mut Random, pair: &mut [Vec<Symbol>; 2]) {
        while self.attempt(steps, random, pair).is_none() {}
    }

    fn attempt(
        &self,
        steps: usize,
        random: &mut Random,
        [first, second]: &mut [Vec<Symbol>; 2],
    ) -> Option<()> {
        first.clear();
        second.clear();
        let nodes = self.graph.finals.len();
        let (mut node, mut weight) = (0, self.weights[steps * nodes]);
        for left in (0..steps).rev() {
            let onward = &self.weights[left * nodes..];
            let mut point = random.below(weight.mantissa);
            let (edge, next, units) = self.graph.edges_from(node).iter().find_map(|edge| {
                let next = onward[edge.target as usize];
                let units = next.units(weight.exponent);
                match point.checked_sub(units * u64::from(edge.class.len)) {
                    Some(rest) => point = rest,
                    None => return Some((edge, next, units)),
                }
                None
            })?;
            if point % units == units - 1 && !next.covers_last_unit(weight.exponent, random) {
                return None;
            }
            let symbol = self.graph.symbols[edge.class.start as usize + (point / units) as usize];
            if matches!(edge.writes, Writes::First | Writes::Both) {
                first.push(symbol);
            }
            if matches!(edge.writes, Writes::Second | Writes::Both) {
                second.push(symbol);
            }
            (node, weight) = (edge.target as usize, next);
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use subreg_automata::Dfa;

    use super::*;
    use crate::random::Purpose;

    /// At full precision no test could see the rounding, so this one has almost none.
    #[test]
    fn coarse_weights_are_still_uniform() {
        let no_aa = Dfa::from_att("0 0 b\n0 0 c\n0 1 a\n1 0 b\n1 0 c\n0\n1\n", 10).unwrap();
        let mut walks = Walks::new(Graph::of_strings(&no_aa, true).unwrap());
        walks.precision = 5;
        walks.prepare(5).unwrap();
        assert_eq!(walks.paths(5), usize::MAX, "nothing was rounded");

        let (mut random, mut pair) = (Random::new(1, Purpose::Strings), Default::default());
        let mut counts = BTreeMap::<_, f64>::new();
        for _ in 0..164 * 500 {
            walks.draw(5, &mut random, &mut pair);
            *counts.entry(pair[0].clone()).or_default() += 1.0;
        }
        assert_eq!(counts.len(), 164);
        let chi_squared: f64 = counts.values().map(|n| (n - 500.0).powi(2) / 500.0).sum();
        // The 0.999 quantile for 163 degrees of freedom.
        assert!(chi_squared < 224.6, "{chi_squared}");
    }
}
