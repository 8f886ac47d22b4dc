//! The loss over all the examples, at a point that the optimisers move.

use crate::{
    loss::Loss,
    matrix::{Matrix, Selection},
    problem::Examples,
};

/// Rows are left out of Hessian products if their curvature is below this share of the mean.
const NEGLIGIBLE: f64 = 0.05;

/// C Σ weight · loss(y · score), without the penalty. It keeps each row's score, so that a line
/// search needs no pass over the matrix.
pub(crate) struct Objective<'a, L> {
    pub(crate) examples: Examples<'a>,
    pub(crate) matrix: Matrix<'a>,
    loss: L,
    c: f64,
    scores: Vec<f64>,
}

/// The second-order model of an [`Objective`] at one point. Its vectors end with the bias.
pub(crate) struct Quadratic {
    pub(crate) gradient: Vec<f64>,
    /// The Hessian's diagonal. As features are binary, this is also its row for the bias.
    pub(crate) diagonal: Vec<f64>,
    /// The rows that are not negligible, each with the second derivative by its score.
    pub(crate) curvatures: Vec<Selection<f32>>,
}

impl<'a, L: Loss> Objective<'a, L> {
    pub(crate) fn new(examples: Examples<'a>, loss: L, c: f64) -> Self {
        let (matrix, scores) = (Matrix::new(examples.rows), vec![0.0; examples.len()]);
        Self {
            examples,
            matrix,
            loss,
            c,
            scores,
        }
    }

    /// Moves to `parameters`.
    pub(crate) fn move_to(&mut self, parameters: &[f64]) {
        self.scores.fill(0.0);
        if parameters.iter().any(|&p| p != 0.0) {
            self.advance(&self.matrix.scores(parameters), 1.0);
        }
    }

    /// Moves `length` along a step that `changes` the scores so.
    pub(crate) fn advance(&mut self, changes: &[f32], length: f64) {
        for (score, &change) in self.scores.iter_mut().zip(changes) {
            *score += length * f64::from(change);
        }
    }

    pub(crate) fn value(&self) -> f64 {
        let Self { examples, loss, .. } = *self;
        let of_row = |i| examples.weight(i) * loss.value(examples.sign(i) * self.scores[i]);
        self.c
            * self
                .matrix
                .map(|task| task.rows.clone().map(of_row).sum::<f64>())
                .iter()
                .sum::<f64>()
    }

    /// The first and second derivatives by the score of row `i`, were it `change` higher.
    #[inline]
    fn derivatives(&self, i: usize, change: f64) -> (f64, f64) {
        let (y, cost) = (self.examples.sign(i), self.c * self.examples.weight(i));
        let (slope, curvature) = self.loss.derivatives(y * (self.scores[i] + change));
        (cost * y * slope, cost * curvature)
    }

    /// The first and second derivatives at `length` along a step that `changes` the scores so.
    pub(crate) fn along(&self, changes: &[f32], length: f64) -> (f64, f64) {
        let add = |a: (f64, f64), b: (f64, f64)| (a.0 + b.0, a.1 + b.1);
        let of_row = |i: usize| {
            let change = f64::from(changes[i]);
            let (slope, curvature) = self.derivatives(i, length * change);
            (slope * change, curvature * change * change)
        };
        let parts = self
            .matrix
            .map(|task| task.rows.clone().map(of_row).fold((0.0, 0.0), add));
        parts.into_iter().fold((0.0, 0.0), add)
    }

    pub(crate) fn quadratic(&self) -> Quadratic {
        let narrow = |i| {
            let (slope, curvature) = self.derivatives(i, 0.0);
            (slope.abs() > TINY).then_some((slope as f32, curvature as f32))
        };
        let selections = self.matrix.map(|task| task.select(narrow));
        let gradient = self.matrix.sum(&selections, |_, (slope, _)| slope);
        let total: f64 = selections
            .iter()
            .flatten()
            .map(|&(_, (_, c))| f64::from(c))
            .sum();
        let mean = total / self.examples.len() as f64;
        let least = (NEGLIGIBLE * mean.min(self.c).min(1.0)) as f32;
        let thin = |selection: Selection<(f32, f32)>| {
            let kept = selection
                .into_iter()
                .filter(|(_, (slope, c))| c.max(slope.abs()) >= least);
            kept.map(|(i, (_, curvature))| (i, curvature)).collect()
        };
        let curvatures: Vec<_> = selections.into_iter().map(thin).collect();
        let diagonal = self.matrix.sum(&curvatures, |_, curvature| curvature);
        Quadratic {
            gradient,
            diagonal,
            curvatures,
        }
    }

    /// The Hessian of `quadratic` times `vector`.
    pub(crate) fn hessian_times(&self, quadratic: &Quadratic, vector: &[f64]) -> Vec<f64> {
        let (weights, bias) = self.matrix.narrow(vector);
        self.matrix.sum(&quadratic.curvatures, |row, curvature| {
            curvature * (row.gather(&weights) + bias)
        })
    }
}

/// A slope that counts as 0. Smaller ones are subnormal in single precision, and slow.
const TINY: f64 = 1e-30;
