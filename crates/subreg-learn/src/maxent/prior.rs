//! The L2 penalty, with weight shared among the members of classes.
//!
//! The model has a feature for every gram whose places are symbols or classes, "anything" being
//! one such class. Only each cell's total weight matters, and an L2 penalty on the features is a
//! Gaussian prior on those totals with covariance K ⊗ … ⊗ K, where K = I + Σ c cᵀ over the classes'
//! indicator vectors. So the solver never has more than one parameter a cell.

use super::{
    kernel::{add_scaled, dot},
    layer::Layer,
    natural::NaturalClass,
};

/// The inverse of K for one layer, as I − Σ b bᵀ.
pub(super) struct Prior {
    pub(super) base: usize,
    k: usize,
    directions: Vec<Vec<f64>>,
}

impl Prior {
    pub(super) fn new(layer: &Layer, classes: &[NaturalClass]) -> Self {
        let mut prior = Self {
            base: layer.base(),
            k: layer.k,
            directions: Vec::new(),
        };
        prior.share(vec![1.0; layer.base()]);
        let mut extents: Vec<_> = classes.iter().map(|class| class.digits(layer)).collect();
        extents.retain(|digits| digits.len() > 1);
        extents.sort_unstable();
        extents.dedup();
        // A symbol's classes together weigh as much as the symbol, however detailed the table.
        let memberships: usize = extents.iter().map(Vec::len).sum();
        let scale = (layer.members.len() as f64 / memberships as f64).sqrt();
        for digits in extents {
            let mut indicator = vec![0.0; layer.base()];
            digits.iter().for_each(|&digit| indicator[digit] = scale);
            prior.share(indicator);
        }
        prior
    }

    /// Adds c cᵀ to K, by the Sherman–Morrison formula.
    fn share(&mut self, class: Vec<f64>) {
        let mut direction = class.clone();
        self.solve(&mut direction);
        let norm = (1.0 + dot(&class, &direction)).sqrt();
        direction.iter_mut().for_each(|d| *d /= norm);
        self.directions.push(direction);
    }

    /// Multiplies one `row` by K⁻¹.
    fn solve(&self, row: &mut [f64]) {
        let original = row.to_vec();
        for direction in &self.directions {
            add_scaled(row, -dot(direction, &original), direction);
        }
    }

    /// The gradient of the penalty at a layer's `weights`, for λ = 1.
    pub(super) fn gradient(&self, weights: &[f64]) -> Vec<f64> {
        let (mut table, rows) = (weights.to_vec(), weights.len() / self.base);
        // Solve along the last place and move it to the front, until the gram is back in order.
        for _ in 0..self.k {
            table
                .chunks_exact_mut(self.base)
                .for_each(|row| self.solve(row));
            let column = |digit| table[digit..].iter().step_by(self.base).take(rows);
            table = (0..self.base).flat_map(column).copied().collect();
        }
        table
    }
}
