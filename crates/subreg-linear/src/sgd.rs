//! Logistic regression by stochastic gradient descent.

use rand::{SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

use crate::{
    Convergence, Error, Fit, LinearModel, Problem,
    fit::Settings,
    kernel::{dot, gather, scatter},
    loss::{LogLoss, Loss},
};

/// The objective of [`Logistic`](crate::Logistic), minimised roughly in a few shuffled passes.
///
/// ```
/// use subreg_core::Rows;
/// use subreg_linear::{Problem, Sgd};
///
/// let rows = Rows::from_lists(3, [[0, 1], [1, 2]])?;
/// let fit = Sgd::new().seed(7).fit(&Problem::new(&rows, &[true, false])?)?;
/// assert!(fit.model.accepts(&[0]) && !fit.model.accepts(&[2]));
/// # Ok::<(), subreg_linear::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Sgd {
    settings: Settings,
    seed: u64,
}

impl Default for Sgd {
    fn default() -> Self {
        Self::new()
    }
}

impl Sgd {
    /// The default settings.
    pub fn new() -> Self {
        Self {
            settings: Settings {
                c: 1.0,
                tolerance: 0.02,
                max_iterations: 100,
            },
            seed: 0,
        }
    }

    /// Sets the cost of the loss against the penalty: 1 by default. A larger C fits more closely.
    pub fn c(mut self, c: f64) -> Self {
        self.settings.c = c;
        self
    }

    /// Sets the seed of the shuffling: 0 by default.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Fits a model.
    pub fn fit(&self, problem: &Problem<'_>) -> Result<Fit, Error> {
        self.settings.check(problem)?;
        let examples = problem.examples();
        let (d, c) = (examples.columns(), self.settings.c);
        let (mut w, mut squares, mut counts) =
            (vec![0.0; d + 1], vec![1e-6f64; d + 1], vec![0.0; d + 1]);
        let mut order: Vec<_> = examples.present().collect();
        order
            .iter()
            .for_each(|&i| scatter(examples.row(i), 1.0, &mut counts));
        counts[d] = f64::INFINITY;
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        let mut report = Convergence {
            converged: false,
            iterations: 0,
            objective: f64::INFINITY,
        };
        while !report.converged && report.iterations < self.settings.max_iterations {
            order.shuffle(&mut rng);
            for &i in &order {
                let (row, y) = (examples.row(i), examples.sign(i));
                let slope = c
                    * examples.weight(i)
                    * y
                    * LogLoss.derivatives(y * (gather(row, &w) + w[d])).0;
                for j in row.iter().map(|&j| j as usize).chain([d]) {
                    let gradient = slope + w[j] / counts[j];
                    squares[j] += gradient * gradient;
                    w[j] -= 0.2 * gradient / squares[j].sqrt();
                }
            }
            let loss = |&i: &usize| {
                examples.weight(i)
                    * LogLoss.value(examples.sign(i) * (gather(examples.row(i), &w) + w[d]))
            };
            let objective = dot(&w[..d], &w[..d]) / 2.0 + c * order.iter().map(loss).sum::<f64>();
            let converged =
                (report.objective - objective).abs() < self.settings.tolerance * objective;
            report = Convergence {
                converged,
                iterations: report.iterations + 1,
                objective,
            };
        }
        Ok(Fit {
            model: LinearModel::from_parameters(w),
            convergence: report,
        })
    }
}
