//! Dense rows as bits, which vector instructions take many at a time.
//!
//! The lanes of a sum are fixed here and not by the processor, so every processor gives the same
//! result.

use multiversion::multiversion;
use rayon::prelude::*;
use subreg_core::Rows;

/// Columns in a word. The vectors that go with a bitmap are padded to a multiple of this.
pub(crate) const WORD: usize = 64;

/// Columns in the widest vector register.
const LANES: usize = 16;

/// Rows in which at least one column in this many is set are faster, and smaller, as bits.
const SPARSEST: usize = 12;

/// The rows of a matrix, each as a whole number of words.
pub(crate) struct Bitmap {
    words: Vec<u64>,
    width: usize,
}

impl Bitmap {
    pub(crate) fn if_dense(rows: &Rows) -> Option<Self> {
        let width = rows.columns().div_ceil(WORD).max(1);
        if rows.indices().len() * SPARSEST < rows.len().saturating_mul(width * WORD) {
            return None;
        }
        let mut words = vec![0; rows.len() * width];
        let fill = |(i, bits): (usize, &mut [u64])| {
            // The word so far stays in a register, as reading it back would stall each step.
            let (mut place, mut word) = (0, 0);
            for &j in rows.get(i).unwrap_or_default() {
                let j = j as usize;
                word =
                    std::hint::select_unpredictable(j / WORD == place, word, 0) | 1 << (j % WORD);
                place = j / WORD;
                bits[place] = word;
            }
        };
        if rows.indices().len() < crate::matrix::TASK {
            words.chunks_mut(width).enumerate().for_each(fill);
        } else {
            words.par_chunks_mut(width).enumerate().for_each(fill);
        }
        Some(Self { words, width })
    }

    #[inline]
    pub(crate) fn row(&self, i: usize) -> &[u64] {
        &self.words[i * self.width..][..self.width]
    }
}

/// `value` if bit `lane` of `bits` is set, else 0.
#[inline(always)]
fn masked(bits: u32, lane: usize, value: f32) -> f32 {
    if bits & (1 << lane) != 0 { value } else { 0.0 }
}

/// The sum of `values` at the columns set in `row`.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
pub(crate) fn gather(row: &[u64], values: &[f32]) -> f32 {
    let mut sums = [[0.0; LANES]; WORD / LANES];
    for (&word, values) in row.iter().zip(values.as_chunks::<WORD>().0) {
        for (part, (sums, values)) in sums
            .iter_mut()
            .zip(values.as_chunks::<LANES>().0)
            .enumerate()
        {
            let bits = (word >> (part * LANES)) as u32;
            for lane in 0..LANES {
                sums[lane] += masked(bits, lane, values[lane]);
            }
        }
    }
    let mut sums: [f32; LANES] =
        std::array::from_fn(|l| (sums[0][l] + sums[1][l]) + (sums[2][l] + sums[3][l]));
    for half in [8, 4, 2, 1] {
        for lane in 0..half {
            sums[lane] += sums[lane + half];
        }
    }
    sums[0]
}

/// Adds `amount` to `values` at the columns set in `row`.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
pub(crate) fn scatter(row: &[u64], amount: f32, values: &mut [f32]) {
    for (&word, values) in row.iter().zip(values.as_chunks_mut::<WORD>().0) {
        for (part, values) in values.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
            let bits = (word >> (part * LANES)) as u32;
            for (lane, value) in values.iter_mut().enumerate() {
                *value += masked(bits, lane, amount);
            }
        }
    }
}
