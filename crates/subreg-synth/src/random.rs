//! Random choices that depend on nothing but the seed.
//!
//! ChaCha's output is fixed by its definition, but `rand` may change its distributions between
//! versions. So the few that are needed are here.

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{RngCore, SeedableRng},
};
use subreg_core::Symbol;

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
            let (number, rest) = scale(self.0.next_u64(), bound);
            if is_fair(rest, bound) {
                return number;
            }
        }
    }

    /// Sets `string` to a uniform one over so many `symbols`. Each random word gives several, as
    /// the digits of one number drawn by Lemire's method.
    pub(crate) fn fill(&mut self, string: &mut [Symbol], symbols: usize) {
        let base = symbols as u64;
        let bits = base.max(2).next_power_of_two().ilog2();
        for digits in string.chunks_mut((60 / bits) as usize) {
            loop {
                let (mut rest, mut bound) = (self.0.next_u64(), 1);
                for symbol in &mut *digits {
                    let digit;
                    (digit, rest) = scale(rest, base);
                    (*symbol, bound) = (Symbol::new(digit as u32), bound * base);
                }
                if is_fair(rest, bound) {
                    break;
                }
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

    /// The `items` in a uniform order.
    pub(crate) fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items = Vec::from_iter(items);
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
        items
    }
}

/// `fraction / 2^64` times `bound`: the whole part, and the fraction that is left.
#[inline]
fn scale(fraction: u64, bound: u64) -> (u64, u64) {
    let product = u128::from(fraction) * u128::from(bound);
    ((product >> 64) as u64, product as u64)
}

/// Whether a draw that left this `rest` is not one of the few that would favour some numbers.
#[inline]
fn is_fair(rest: u64, bound: u64) -> bool {
    rest >= bound || rest >= bound.wrapping_neg() % bound
}
