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
    /// Adds a vector, given its inner products with the others and then with itself, unless it is
    /// in their span.
    pub(super) fn push(&mut self, mut products: Vec<f64>) -> bool {
        let square = products.pop().unwrap_or_default();
        forward(&self.columns, &mut products);
        let rest = square - dot(&products, &products);
        if rest <= DEPENDENT * square {
            return false;
        }
        self.columns
            .iter_mut()
            .zip(products)
            .for_each(|(column, entry)| column.push(entry));
        self.columns.push(vec![rest.sqrt()]);
        true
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
        forward(&self.columns, &mut values);
        backward(&self.columns, &mut values);
        values
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn forward(columns: &[Vec<f64>], values: &mut [f64]) {
    for (j, column) in columns.iter().enumerate() {
        values[j] /= column[0];
        let factor = -values[j];
        add_scaled(&mut values[j + 1..], factor, &column[1..]);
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
