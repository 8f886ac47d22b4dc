//! The Cholesky factor of a Gram matrix that gains and loses rows.

use multiversion::multiversion;

use crate::kernel::{add_scaled, dot};

/// A vector is in the span of the others if its squared distance from it is below this share of
/// its squared length.
const DEPENDENT: f64 = 1e-11;

/// L, where G = LLᵀ.
#[derive(Default)]
pub(super) struct Cholesky {
    /// Each column, from the diagonal down.
    columns: Vec<Vec<f64>>,
}

impl Cholesky {
    /// Adds some vectors, given the inner `products` of each with the old ones and those `among`
    /// themselves. Returns the places of the ones added: all that are not in the span of the rest.
    pub(super) fn extend(
        &mut self,
        mut products: Vec<Vec<f64>>,
        among: impl Fn(usize, usize) -> f64,
    ) -> Vec<usize> {
        forward(&self.columns, &mut products);
        let mut added: Vec<(usize, Vec<f64>, f64)> = Vec::new();
        for (place, mut row) in products.into_iter().enumerate() {
            for (other, its_row, its_diagonal) in &added {
                row.push((among(place, *other) - dot(its_row, &row)) / its_diagonal);
            }
            let square = among(place, place);
            let rest = square - dot(&row, &row);
            if rest > DEPENDENT * square {
                self.columns
                    .iter_mut()
                    .zip(&row)
                    .for_each(|(column, &entry)| column.push(entry));
                self.columns.push(vec![rest.sqrt()]);
                added.push((place, row, rest.sqrt()));
            }
        }
        added.into_iter().map(|(place, ..)| place).collect()
    }

    /// Removes the vector at `place`.
    pub(super) fn remove(&mut self, place: usize) {
        let mut removed = self.columns.remove(place);
        let (before, after) = self.columns.split_at_mut(place);
        for (j, column) in before.iter_mut().enumerate() {
            column.remove(place - j);
        }
        absorb(after, &mut removed[1..]);
    }

    /// G⁻¹ `values`.
    pub(super) fn solve(&self, mut values: Vec<f64>) -> Vec<f64> {
        forward(&self.columns, std::slice::from_mut(&mut values));
        backward(&self.columns, &mut values);
        values
    }
}

/// Multiplies several vectors by L⁻¹ in one reading of L, which is too large for the cache.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn forward(columns: &[Vec<f64>], vectors: &mut [Vec<f64>]) {
    for (j, column) in columns.iter().enumerate() {
        for values in vectors.iter_mut().filter(|values| values[j] != 0.0) {
            values[j] /= column[0];
            let factor = -values[j];
            add_scaled(&mut values[j + 1..], factor, &column[1..]);
        }
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn backward(columns: &[Vec<f64>], values: &mut [f64]) {
    for (j, column) in columns.iter().enumerate().rev() {
        values[j] = (values[j] - dot(&column[1..], &values[j + 1..])) / column[0];
    }
}

/// Adds vvᵀ to the product of `columns`, by Givens rotations.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn absorb(columns: &mut [Vec<f64>], v: &mut [f64]) {
    for (j, column) in columns.iter_mut().enumerate() {
        let length = (column[0] * column[0] + v[j] * v[j]).sqrt();
        let (cos, sin) = (column[0] / length, v[j] / length);
        for (a, b) in column.iter_mut().zip(&mut v[j..]) {
            (*a, *b) = (cos * *a + sin * *b, cos * *b - sin * *a);
        }
    }
}
