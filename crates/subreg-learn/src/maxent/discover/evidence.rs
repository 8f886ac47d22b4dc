//! How much the last symbol on a candidate tier says about a later one.
//!
//! Positions are sorted into *strata* by what explains a symbol without the tier: the symbol
//! before it, the consonant–vowel skeleton there, and the state of each tier already found. Within
//! a stratum, a language without the tier shows no dependence at all, whatever its syllables.

use std::{cmp::Reverse, sync::LazyLock};

use hashbrown::HashMap;

use super::{Members, skeleton::Skeleton};
use crate::maxent::{kernel::add_scaled, layer::Layer, lexicon::Lexicon};

/// The most units that the search moves on and off a tier.
const CANDIDATES: usize = 96;
/// The farthest apart that two symbols are counted when looking for a pair to start from.
const REACH: usize = 5;

pub(super) struct Evidence {
    /// The log Bayes factor for the dependence.
    pub(super) nats: f64,
    /// The share of the tier's pairs, as chance expects them, that the dependence removes.
    pub(super) strength: f64,
}

/// Evenly spaced words of a lexicon, each type once, as tokens are not independent evidence.
pub(super) struct Sample {
    /// Each position's unit and stratum. Each word is followed by the unit past the last.
    positions: Vec<(u16, u32)>,
    /// By stratum: the share of each unit that occurs in it.
    strata: Vec<Vec<(usize, f64)>>,
    /// By unit.
    kind: Vec<usize>,
    /// The commonest units, in order.
    candidates: Vec<usize>,
}

impl Sample {
    pub(super) fn new(
        lexicon: &Lexicon,
        skeleton: &Skeleton,
        tiers: &[Layer],
        symbols: usize,
    ) -> Self {
        let (units, kind) = (lexicon.inventory.units(), &skeleton.kind);
        let stride = lexicon.words.symbols().len().div_ceil(symbols).max(1);
        // A multiplicative hash, since a fixed stride could fall in step with a sorted paradigm.
        let chosen = |row: usize| {
            (row as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) <= u64::MAX / stride as u64
        };
        let (mut ids, mut positions) = (HashMap::new(), Vec::new());
        let mut counts: Vec<Vec<f64>> = Vec::new();
        for (_, word) in lexicon
            .words
            .iter()
            .enumerate()
            .filter(|&(row, _)| chosen(row))
        {
            let (mut older, mut last, mut states) = (units, units, [0u16; 4]);
            for unit in lexicon.inventory.read(word).flatten() {
                let key = (kind.get(older).copied(), last, kind[unit], states);
                let stratum = *ids.entry(key).or_insert(counts.len());
                counts.resize_with(ids.len(), || vec![0.0; units]);
                counts[stratum][unit] += 1.0;
                positions.push((unit as u16, stratum as u32));
                (older, last) = (last, unit);
                for (state, tier) in states.iter_mut().zip(tiers) {
                    *state = tier.digit(unit).map_or(*state, |digit| digit as u16);
                }
            }
            positions.push((units as u16, 0));
        }
        let mut totals = vec![0.0; units];
        counts
            .iter()
            .for_each(|row| add_scaled(&mut totals, 1.0, row));
        let mut candidates: Vec<_> = (0..units).collect();
        candidates.sort_by_key(|&unit| Reverse(totals[unit] as u64));
        candidates.truncate(CANDIDATES);
        let shares = |counts: Vec<f64>| {
            let total: f64 = counts.iter().sum();
            let present = counts.iter().enumerate().filter(|(_, count)| **count > 0.0);
            present.map(|(unit, count)| (unit, count / total)).collect()
        };
        Self {
            positions,
            strata: counts.into_iter().map(shares).collect(),
            kind: kind.clone(),
            candidates,
        }
    }

    pub(super) fn candidates(&self) -> &[usize] {
        &self.candidates
    }

    /// Compares what follows each symbol of `tier` at a distance, up to and including the next
    /// such symbol, with what the strata expect.
    pub(super) fn weigh(&self, tier: &[bool]) -> Evidence {
        // Columns 0 and 1 are the two kinds of symbol off the tier. Row 0 is not counted.
        let (mut width, mut columns) = (2, Vec::new());
        for (&on, &kind) in tier.iter().zip(&self.kind) {
            columns.push(if on { width } else { kind });
            width += usize::from(on);
        }
        columns.push(0);
        let mut observed = vec![0u32; width * width];
        let mut visits = vec![0u32; self.strata.len().max(1) * width];
        let (mut row, mut state) = (0, 0);
        for &(unit, stratum) in &self.positions {
            let (column, ended) = (columns[unit as usize], unit as usize == tier.len());
            let counted = if ended { 0 } else { row };
            observed[counted * width + column] += 1;
            visits[stratum as usize * width + counted] += 1;
            state = if column >= 2 || ended { column } else { state };
            // What directly follows a symbol is the local grams' business.
            row = if column >= 2 { 0 } else { state };
        }

        let (mut expected, mut shares) = (vec![0.0; width * width], vec![0.0; width]);
        for (units, visits) in self.strata.iter().zip(visits.chunks_exact(width)) {
            shares.fill(0.0);
            units
                .iter()
                .for_each(|&(unit, share)| shares[columns[unit]] += share);
            for row in (2..width).filter(|&row| visits[row] > 0) {
                add_scaled(
                    &mut expected[row * width..][..width],
                    visits[row].into(),
                    &shares,
                );
            }
        }
        let (mut nats, mut pairs, mut missing) = (0.0, 0.0, 0.0);
        for cell in (2 * width..width * width).filter(|&cell| expected[cell] > 0.0) {
            nats += log_bayes_factor(observed[cell], expected[cell]);
            if cell % width >= 2 {
                pairs += expected[cell];
                missing += (expected[cell] - f64::from(observed[cell])).max(0.0);
            }
        }
        let strength = missing / pairs.max(1.0);
        Evidence { nats, strength }
    }

    /// The `count` tiers of one or two units whose members most avoid each other at a short distance.
    pub(super) fn telling_pairs(&self, count: usize) -> Vec<Members> {
        let units = self.kind.len();
        let mut observed = vec![0u32; units * units];
        let mut visits = vec![0u32; self.strata.len() * units];
        for word in self.positions.split(|&(unit, _)| unit as usize == units) {
            for (at, &(unit, stratum)) in word.iter().enumerate().skip(2) {
                for &(earlier, _) in &word[at.saturating_sub(REACH)..at - 1] {
                    observed[earlier as usize * units + unit as usize] += 1;
                    visits[stratum as usize * units + earlier as usize] += 1;
                }
            }
        }
        let mut expected = vec![0.0; units * units];
        for (shares, visits) in self.strata.iter().zip(visits.chunks_exact(units.max(1))) {
            for (earlier, &visits) in visits.iter().enumerate().filter(|(_, v)| **v > 0) {
                for &(unit, share) in shares {
                    expected[earlier * units + unit] += f64::from(visits) * share;
                }
            }
        }
        let avoided = (0..units * units).filter(|&cell| f64::from(observed[cell]) < expected[cell]);
        let weigh = |cell: usize| (log_bayes_factor(observed[cell], expected[cell]), cell);
        let mut pairs: Vec<_> = avoided.map(weigh).collect();
        pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
        // Pairs with no unit in common, so that one harmony does not supply them all.
        let (mut used, mut tiers) = (vec![false; units], Vec::new());
        for (a, b) in pairs
            .into_iter()
            .map(|(_, cell)| (cell / units, cell % units))
        {
            if tiers.len() < count && !used[a] && !used[b] {
                (used[a], used[b]) = (true, true);
                tiers.push((0..units).map(|unit| unit == a || unit == b).collect());
            }
        }
        tiers
    }
}

/// The evidence that a Poisson count has its own rate, exponentially distributed around the
/// `expected` one. It is negative for a count near that, so each cell pays for its parameter.
fn log_bayes_factor(observed: u32, expected: f64) -> f64 {
    ln_factorial(observed) - f64::from(observed + 1) * expected.ln_1p() + expected
}

fn ln_factorial(n: u32) -> f64 {
    static SMALL: LazyLock<[f64; 64]> =
        LazyLock::new(|| std::array::from_fn(|n| (1..=n).map(|i| (i as f64).ln()).sum()));
    SMALL.get(n as usize).copied().unwrap_or_else(|| {
        let n = f64::from(n);
        (n + 0.5) * n.ln() - n + std::f64::consts::TAU.ln() / 2.0 + 1.0 / (12.0 * n)
    })
}
