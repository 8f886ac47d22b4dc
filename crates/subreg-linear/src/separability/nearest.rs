//! The point nearest the origin in the convex hull of the vectors z = y · (x, 1).
//!
//! If that is the origin, its coefficients are a certificate; otherwise it is the separator of
//! widest margin. Lawson and Hanson's active-set method finds it, as the λ ≥ 0 that minimise
//! ‖Σλz‖² + (Σλ − 1)².

use super::{Budget, cholesky::Cholesky};
use crate::{
    LinearModel,
    kernel::{gather, scatter},
    problem::Examples,
};

/// Below this, a shortfall is rounding error.
const NOISE: f64 = 1e-13;

pub(super) struct NearestPoint<'a> {
    pub(super) examples: Examples<'a>,
    /// The rows whose λ is above 0. Their vectors (z, 1) are linearly independent.
    pub(super) support: Vec<usize>,
    /// The factor of the Gram matrix G of those vectors. At rest, Gλ = 1.
    pub(super) factor: Cholesky,
    lambdas: Vec<f64>,
}

impl<'a> NearestPoint<'a> {
    /// Searches among the first few of `rows`, and takes in more only when those are separated.
    pub(super) fn find(
        examples: Examples<'a>,
        rows: &[usize],
        budget: &mut Budget,
    ) -> Option<Self> {
        let mut point = Self {
            examples,
            support: Vec::new(),
            factor: Cholesky::default(),
            lambdas: Vec::new(),
        };
        for pool in [16, 64, 256, 1024, usize::MAX] {
            let pool = &rows[..pool.min(rows.len())];
            let entries: usize = pool.iter().map(|&i| examples.row(i).len() + 1).sum();
            while let Some(row) = point.most_violated(pool) {
                budget.spend(4 * entries + examples.columns())?;
                if !point.admit(row, budget)? {
                    break;
                }
            }
        }
        Some(point)
    }

    /// Σλz
    pub(super) fn model(&self) -> LinearModel {
        let (mut weights, mut bias) = (vec![0.0; self.examples.columns()], 0.0);
        for (&i, lambda) in self.support.iter().zip(&self.lambdas) {
            let amount = lambda * self.examples.sign(i);
            scatter(self.examples.row(i), amount, &mut weights);
            bias += amount;
        }
        LinearModel { weights, bias }
    }

    /// The row whose margin is furthest below that of the support, if any is much below.
    fn most_violated(&self, pool: &[usize]) -> Option<usize> {
        let (model, level) = (self.model(), 1.0 - self.lambdas.iter().sum::<f64>());
        let margin =
            |i| self.examples.sign(i) * (gather(self.examples.row(i), &model.weights) + model.bias);
        let (least, row) = pool
            .iter()
            .map(|&i| (margin(i), i))
            .min_by(|a, b| a.0.total_cmp(&b.0))?;
        (level > NOISE && least < 0.9 * level).then_some(row)
    }

    /// Adds `row` to the support, and drops the rows whose λ falls to 0 on the way to the new
    /// optimum. False if rounding error keeps the row out.
    fn admit(&mut self, row: usize, budget: &mut Budget) -> Option<bool> {
        let examples = self.examples;
        let mut marks = vec![0.0; examples.columns()];
        scatter(examples.row(row), 1.0, &mut marks);
        let product = |&i: &usize| {
            examples.sign(i) * examples.sign(row) * (gather(examples.row(i), &marks) + 1.0) + 1.0
        };
        if !self
            .factor
            .push(self.support.iter().chain([&row]).map(product).collect())
        {
            return Some(false);
        }
        self.support.push(row);
        self.lambdas.push(0.0);
        loop {
            budget.spend(2 * self.support.len().pow(2))?;
            let target = self.factor.solve(vec![1.0; self.support.len()]);
            let blocked = self
                .lambdas
                .iter()
                .zip(&target)
                .enumerate()
                .filter(|(_, (_, to))| **to < 0.0);
            let lengths = blocked.map(|(place, (from, to))| (from / (from - to), place));
            let Some((length, place)) = lengths.min_by(|a, b| a.0.total_cmp(&b.0)) else {
                self.lambdas = target;
                return Some(self.support.last() == Some(&row));
            };
            for (lambda, to) in self.lambdas.iter_mut().zip(target) {
                *lambda = (*lambda + length * (to - *lambda)).max(0.0);
            }
            self.support.remove(place);
            self.lambdas.remove(place);
            self.factor.remove(place);
        }
    }
}
