//! Random choices that depend on nothing but the seed.
//!
//! ChaCha's output is fixed by its definition, but `rand` may change its distributions between
//! versions. So the few that are needed are here.

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{RngCore, SeedableRng},
};

#[derive(Clone, Debug)]
pub(crate) struct Random(ChaCha8Rng);

/// Who is drawing. Each has its own stream, so that one seed can serve a whole experiment.
pub(crate) enum Purpose {
    Strings,
    Edits,
    Noise,
}

impl Random {
    pub(crate) fn new(seed: u64, purpose: Purpose) -> Self {
        let mut chacha = ChaCha8Rng::seed_from_u64(seed);
        chacha.set_stream(purpose as u64);
        Self(chacha)
    }

    /// A uniform number below `bound`, which is not 0, by Lemire's method.
    #[inline]
    pub(crate) fn below(&mut self, bound: u64) -> u64 {
        loop {
            let product = u128::from(self.0.next_u64()) * u128::from(bound);
            let low = product as u64;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 64) as u64;
            }
        }
    }

    pub(crate) fn index(&mut self, len: usize) -> usize {
        self.below(len as u64) as usize
    }

    pub(crate) fn choose<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.index(items.len().max(1)))
    }

    /// True with probability `numerator / 2^bits`.
    #[cold]
    pub(crate) fn chance(&mut self, numerator: u64, bits: u32) -> bool {
        let low = bits.min(63);
        (low..bits).all(|_| self.below(2) == 0) && self.below(1 << low) < numerator
    }

    /// The numbers below `len`, in a uniform order.
    pub(crate) fn permutation(&mut self, len: usize) -> Vec<usize> {
        let mut numbers: Vec<_> = (0..len).collect();
        for last in (1..len).rev() {
            numbers.swap(last, self.index(last + 1));
        }
        numbers
    }
}
