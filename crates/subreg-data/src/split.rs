use std::hash::Hash;

use hashbrown::HashMap;
use rand::{SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

use crate::Error;

/// A seeded division of rows into `N` parts, such as train, dev and test. Each part is a list of
/// ascending row numbers, ready for [`Dataset::select`](subreg_core::Dataset::select).
///
/// ```
/// use subreg_data::Split;
///
/// let split = Split::new([0.75, 0.25])?.seed(7);
/// let labels = [true, true, true, true, false, false, false, false];
/// let [train, test] = split.stratified(labels);
/// assert_eq!(train.len(), 6);
/// assert_ne!(labels[test[0]], labels[test[1]]);
/// # Ok::<(), subreg_data::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Split<const N: usize> {
    /// Where each part ends, as a share of the whole.
    ends: [f64; N],
    seed: u64,
}

impl<const N: usize> Split<N> {
    /// Parts whose sizes are in proportion to `shares`, with seed 0.
    pub fn new(shares: [f64; N]) -> Result<Self, Error> {
        let total: f64 = shares.iter().sum();
        if !total.is_normal() || shares.iter().any(|&share| share < 0.0) {
            let message = "the shares of a split must be finite, not negative and not all 0";
            return Err(Error::setting(message));
        }
        let mut sum = 0.0;
        let ends = shares.map(|share| {
            sum += share;
            sum / total
        });
        Ok(Self { ends, seed: 0 })
    }

    /// Sets the seed.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Divides `rows` rows at random.
    pub fn random(&self, rows: usize) -> [Vec<usize>; N] {
        self.stratified(std::iter::repeat_n((), rows))
    }

    /// Divides the rows so that each part has its share of each stratum, to within one row.
    pub fn stratified(&self, strata: impl IntoIterator<Item: Hash + Eq>) -> [Vec<usize>; N] {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        let mut parts = [const { Vec::new() }; N];
        for mut rows in gather(strata) {
            rows.shuffle(&mut rng);
            self.deal(rows.chunks(1), rows.len(), &mut parts);
        }
        sorted(parts)
    }

    /// Divides the rows so that those of one group, such as one word, stay together.
    pub fn grouped(&self, groups: impl IntoIterator<Item: Hash + Eq>) -> [Vec<usize>; N] {
        let mut groups = gather(groups);
        groups.shuffle(&mut ChaCha8Rng::seed_from_u64(self.seed));
        let mut parts = [const { Vec::new() }; N];
        let total = groups.iter().map(Vec::len).sum();
        self.deal(groups.iter().map(Vec::as_slice), total, &mut parts);
        sorted(parts)
    }

    /// Lays `groups` end to end, and gives each to the part in which its middle falls.
    fn deal<'a>(
        &self,
        groups: impl Iterator<Item = &'a [usize]>,
        total: usize,
        parts: &mut [Vec<usize>; N],
    ) {
        let mut dealt = 0;
        for rows in groups {
            let middle = (dealt as f64 + rows.len() as f64 / 2.0) / total as f64;
            let part = self.ends.partition_point(|&end| end < middle);
            parts[part.min(N - 1)].extend(rows);
            dealt += rows.len();
        }
    }
}

/// The rows that have each key, in order of the keys' first appearance.
fn gather(keys: impl IntoIterator<Item: Hash + Eq>) -> Vec<Vec<usize>> {
    let (mut places, mut groups) = (HashMap::new(), Vec::<Vec<usize>>::new());
    for (row, key) in keys.into_iter().enumerate() {
        let place = *places.entry(key).or_insert(groups.len());
        groups.resize_with(places.len(), Vec::new);
        groups[place].push(row);
    }
    groups
}

fn sorted<const N: usize>(mut parts: [Vec<usize>; N]) -> [Vec<usize>; N] {
    parts.iter_mut().for_each(|rows| rows.sort_unstable());
    parts
}
