//! The bits for the strings themselves, if each was drawn at random from its side of a formula.
//!
//! A string takes log₂ (1 / share) fewer bits when it is known to be in a given share of all
//! strings. So halving the side that 500 strings are on, and losing none, saves 500 bits.

use std::ops::Range;

use super::{
    bits::Bits,
    census::{Census, Shares},
    circuit::Circuit,
    code::outcomes,
    pool::Pool,
    table::{Role, Tally},
};

/// What the strings that are off the rare side are taken to be.
#[derive(Clone)]
pub(super) enum Outside {
    /// Strings of the common side.
    Common,
    /// Strings of the rare side that are left to a looser formula, which has these shares. Only
    /// strings with the rare label are coded, and the labels are not.
    Looser(Shares),
}

pub(super) struct Likelihood<'a> {
    census: &'a Census,
    /// The verdict that few random strings get.
    rare: bool,
    outside: &'a Outside,
    /// The rows that are coded, and the range that each length has.
    coded: Bits,
    lengths: Vec<(usize, Range<usize>)>,
    everything: Tally,
    /// For the formula that the phantoms came from: its rare side's strings and its share, and
    /// what each string off that side costs.
    inside: Tally,
    share: f64,
    fallback: f64,
}

impl<'a> Likelihood<'a> {
    /// The likelihood of the strings in `pool`, whose phantoms are from the rare side of `source`.
    pub(super) fn new(
        census: &'a Census,
        rare: bool,
        outside: &'a Outside,
        source: &Circuit,
        pool: &Pool<'_>,
    ) -> Option<Self> {
        let table = pool.table();
        let mut start = 0;
        let runs = table
            .entries()
            .chunk_by(|a, b| a.word.len() == b.word.len());
        let lengths = runs.map(|run| {
            start += run.len();
            (run[0].word.len(), start - run.len()..start)
        });
        let lengths: Vec<_> = lengths.collect();
        let labelled = table.with_role(Role::of(rare));
        let mean = |shares: &Shares| {
            let sums = lengths.iter().map(|(length, rows)| {
                labelled.count_in(rows.clone()) as f64 * shares[*length][usize::from(rare)]
            });
            sums.sum::<f64>() / labelled.len().max(1) as f64
        };
        let (coded, fallback) = match outside {
            Outside::Common => (labelled | table.with_role(Role::of(!rare)), 0.0),
            Outside::Looser(shares) => (labelled.clone(), mean(shares)),
        };
        Some(Self {
            census,
            rare,
            outside,
            coded,
            everything: table.tally(&!Bits::empty(table.lanes())),
            inside: table.tally(&pool.accepted(&source.clone().equal_to(rare))),
            share: mean(&census.shares(source, pool)?).exp2(),
            fallback,
            lengths,
        })
    }

    pub(super) fn codes_labels(&self) -> bool {
        matches!(self.outside, Outside::Common)
    }

    /// The bits for the strings, less those that they would take with no formula.
    pub(super) fn bits(&self, circuit: &Circuit, accepted: &Bits, pool: &Pool<'_>) -> f64 {
        let Some(shares) = self.census.shares(circuit, pool) else {
            return f64::INFINITY;
        };
        let inside = match self.rare {
            true => &self.coded & accepted,
            false => self.coded.clone().minus(accepted),
        };
        let mut bits = outcomes(inside.len(), self.coded.len() - inside.len());
        for (length, rows) in &self.lengths {
            let [all, inside] = [&self.coded, &inside].map(|set| set.count_in(rows.clone()) as f64);
            let outside = match self.outside {
                Outside::Common => shares[*length][usize::from(!self.rare)],
                Outside::Looser(shares) => shares[*length][usize::from(self.rare)],
            };
            bits += inside * shares[*length][usize::from(self.rare)] + (all - inside) * outside;
        }
        bits
    }

    /// About the same as [`bits`](Self::bits), going by how many phantoms are left on the rare
    /// side. It is too hopeful of a formula that reaches past their source.
    pub(super) fn estimate(&self, accepted: Tally) -> f64 {
        let inside = match self.rare {
            true => accepted,
            false => std::array::from_fn(|role| self.everything[role] - accepted[role]),
        };
        let [own, other, phantom] =
            [Role::of(self.rare), Role::of(!self.rare), Role::Phantom].map(|role| role as usize);
        let kept = (inside[phantom] as f64 + 0.5) / (self.everything[phantom] as f64 + 0.5);
        let mut share = self.share * kept;
        let (inside, all, outside) = match self.outside {
            Outside::Common => {
                let all = self.everything[own] + self.everything[other];
                (
                    inside[own] + inside[other],
                    all,
                    (1.0 - share).max(f64::MIN_POSITIVE).log2(),
                )
            }
            Outside::Looser(_) => {
                let strays = inside[other].saturating_sub(self.inside[other]);
                share += strays as f64 / self.everything[other].max(1) as f64;
                (inside[own], self.everything[own], self.fallback)
            }
        };
        outcomes(inside, all - inside)
            + inside as f64 * share.log2()
            + (all - inside) as f64 * outside
    }
}
