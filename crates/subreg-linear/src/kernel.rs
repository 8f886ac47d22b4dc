//! The two inner loops of every solver.

use std::ops::{Add, AddAssign};

/// The sum of `values` at the columns of `row`.
#[inline]
pub(crate) fn gather<T: Copy + Default + Add<Output = T>>(row: &[u32], values: &[T]) -> T {
    // Four sums, so that an addition need not wait for the one before.
    let mut sums = [T::default(); 4];
    let (fours, rest) = row.as_chunks::<4>();
    for four in fours {
        for (sum, &j) in sums.iter_mut().zip(four) {
            *sum = *sum + values[j as usize];
        }
    }
    let sum = (sums[0] + sums[1]) + (sums[2] + sums[3]);
    rest.iter().fold(sum, |sum, &j| sum + values[j as usize])
}

/// Adds `amount` to `values` at the columns of `row`.
#[inline]
pub(crate) fn scatter<T: Copy + AddAssign>(row: &[u32], amount: T, values: &mut [T]) {
    for &j in row {
        values[j as usize] += amount;
    }
}

/// The inner product of two dense vectors.
pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
