//! A row or a column, in either layout.

use crate::{bitmap, kernel};

/// The places that are set in one row, or in one column.
#[derive(Clone, Copy)]
pub(crate) enum Line<'a> {
    Sparse(&'a [u32]),
    Dense(&'a [u64]),
}

impl Line<'_> {
    #[inline(always)]
    pub(crate) fn gather(self, values: &[f32]) -> f32 {
        match self {
            Self::Sparse(line) => kernel::gather(line, values),
            Self::Dense(line) => bitmap::gather(line, values),
        }
    }

    #[inline(always)]
    pub(crate) fn scatter(self, amount: f32, values: &mut [f32]) {
        match self {
            Self::Sparse(line) => kernel::scatter(line, amount, values),
            Self::Dense(line) => bitmap::scatter(line, amount, values),
        }
    }

    /// Like [`scatter`](Self::scatter), with the amount times each place's own factor.
    #[inline(always)]
    pub(crate) fn scatter_scaled(self, amount: f32, factors: &[f32], values: &mut [f32]) {
        match self {
            Self::Sparse(line) => {
                let factors = &factors[..values.len()];
                line.iter()
                    .for_each(|&i| values[i as usize] += amount * factors[i as usize]);
            }
            Self::Dense(line) => bitmap::scatter_scaled(line, amount, factors, values),
        }
    }

    #[inline(always)]
    pub(crate) fn prefetch(self) {
        match self {
            Self::Sparse(line) => kernel::prefetch(line),
            Self::Dense(line) => kernel::prefetch(line),
        }
    }
}
