//! The point nearest the origin in the convex hull of the vectors z = y · (x, 1).
//!
//! If that is the origin, its coefficients are a certificate; otherwise it is the separator of
//! widest margin. Lawson and Hanson's active-set method finds it, as the λ ≥ 0 that minimise
//! ‖Σλz‖² + (Σλ − 1)².

use super::{Budget, cholesky::Cholesky};
use crate::{
    LinearModel,
    kernel::{add_scaled, gather, scatter},
    problem::Examples,
};

/// A distance from the origin that is only rounding error.
const NOISE: f64 = 1e-14;

/// The distance below which the search stops being greedy. Always taking the worst row would reach
/// [`NOISE`] before the support is complete.
const CLOSE: f64 = 1e-6;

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
            while let Some(row) = point.entering(pool) {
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

    /// How far the margin of each of `rows` under `model` is below 1 − Σλ, which is that of the
    /// support at rest.
    fn shortfalls(&self, model: &LinearModel, rows: &[usize]) -> Vec<f64> {
        let level = 1.0 - self.lambdas.iter().sum::<f64>();
        let score = |i| gather(self.examples.row(i), &model.weights) + model.bias;
        rows.iter()
            .map(|&i| level - self.examples.sign(i) * score(i))
            .collect()
    }

    /// A row of `pool` that falls well short, if any does.
    fn entering(&self, pool: &[usize]) -> Option<usize> {
        let model = self.model();
        let distance = model.norm().hypot(model.bias);
        if distance < NOISE && !self.support.is_empty() {
            return None;
        }
        let shortfalls = self.shortfalls(&model, pool);
        let worst = shortfalls.iter().fold(0.0, |worst, s| s.max(worst));
        let aim = if distance < CLOSE { worst / 4.0 } else { worst };
        let tolerated = NOISE.max(distance * distance / 10.0);
        let short = pool.iter().zip(shortfalls).filter(|&(_, s)| s > tolerated);
        let misses = short.map(|(&row, shortfall)| ((shortfall - aim).abs(), row));
        misses
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, row)| row)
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
            // Solving for the change also corrects the rounding errors of earlier steps.
            let mut target = self
                .factor
                .solve(self.shortfalls(&self.model(), &self.support));
            add_scaled(&mut target, 1.0, &self.lambdas);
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
