//! Newton's method under the L2 penalty, with each step found by conjugate gradients.

use crate::{
    Convergence, Fit, LinearModel,
    fit::Settings,
    kernel::{add_scaled, dot},
    line_search,
    loss::Loss,
    objective::{Objective, Quadratic},
};

const MAX_CG_ITERATIONS: usize = 500;

/// Minimises ½‖w‖² + `objective`, starting from `parameters`.
pub(crate) fn minimise(
    mut objective: Objective<'_, impl Loss>,
    settings: Settings,
    mut parameters: Vec<f64>,
) -> Fit {
    let d = objective.examples.columns();
    let value =
        |objective: &Objective<'_, _>, p: &[f64]| dot(&p[..d], &p[..d]) / 2.0 + objective.value();
    objective.move_to(&parameters);
    let mut report = Convergence {
        converged: false,
        iterations: 0,
        objective: value(&objective, &parameters),
    };
    while !report.converged && report.iterations < settings.max_iterations {
        let mut quadratic = objective.quadratic();
        add_scaled(&mut quadratic.gradient[..d], 1.0, &parameters);
        let step = newton_step(&objective, &quadratic);
        let changes = objective.matrix.scores(&step);
        let (across, square) = (dot(&parameters[..d], &step), dot(&step[..d], &step));
        let first_slope = dot(&quadratic.gradient, &step);
        let length = line_search::minimise(first_slope, |length| {
            let (slope, curvature) = objective.along(&changes, length);
            (slope + across + length * square, curvature + square)
        });
        add_scaled(&mut parameters, length, &step);
        objective.advance(&changes, length);
        report.iterations += 1;
        report.objective = value(&objective, &parameters);
        let gain = -first_slope * length.max(1.0) / 2.0;
        report.converged = gain <= settings.tolerance * report.objective;
    }
    Fit {
        model: LinearModel::from_parameters(parameters),
        convergence: report,
    }
}

/// Roughly solves Hessian · step = −gradient.
fn newton_step(objective: &Objective<'_, impl Loss>, quadratic: &Quadratic) -> Vec<f64> {
    let d = objective.examples.columns();
    let preconditioner = Preconditioner::new(&quadratic.diagonal);
    let mut residual: Vec<_> = quadratic.gradient.iter().map(|g| -g).collect();
    let (mut step, mut direction) = (vec![0.0; d + 1], vec![0.0; d + 1]);
    let (mut previous_size, mut total_gain) = (f64::INFINITY, 0.0);
    for iteration in 1..=MAX_CG_ITERATIONS {
        let mut next = preconditioner.solve(&residual);
        let size = dot(&residual, &next);
        add_scaled(&mut next, size / previous_size, &direction);
        (direction, previous_size) = (next, size);
        let mut product = objective.hessian_times(quadratic, &direction);
        add_scaled(&mut product[..d], 1.0, &direction);
        product[d] += RIDGE * direction[d];
        let length = size / dot(&direction, &product);
        if !(length > 0.0 && length.is_finite()) {
            break;
        }
        add_scaled(&mut step, length, &direction);
        add_scaled(&mut residual, -length, &product);
        // Nash and Sofer's rule: stop when an iteration gains much less than the mean so far.
        total_gain += length * size;
        if iteration as f64 * length * size <= 0.5 * total_gain {
            break;
        }
    }
    step
}

/// Curvature lent to the bias, which has none of its own when no row has any.
pub(crate) const RIDGE: f64 = 1e-9;

/// The Hessian's diagonal after centring each column, which uncouples it from the bias.
///
/// Binary features all correlate with the bias, and that gives the Hessian one eigenvalue far
/// above the rest, which a plain diagonal would leave.
struct Preconditioner {
    means: Vec<f64>,
    inverses: Vec<f64>,
    total: f64,
}

impl Preconditioner {
    fn new(diagonal: &[f64]) -> Self {
        let (columns, bias) = diagonal.split_at(diagonal.len() - 1);
        let total = bias[0] + RIDGE;
        let a = 0.25;
        let inverse = |&h: &f64| 1.0 / (1.0 + a * (h * (1.0 - h / total)).max(0.0));
        Self {
            means: columns.iter().map(|h| h / total).collect(),
            inverses: columns.iter().map(inverse).collect(),
            total: total * a,
        }
    }

    fn solve(&self, residual: &[f64]) -> Vec<f64> {
        let bias = residual[self.means.len()];
        let mut solution = Vec::with_capacity(residual.len());
        let columns = residual.iter().zip(&self.means).zip(&self.inverses);
        solution.extend(columns.map(|((r, mean), inverse)| (r - mean * bias) * inverse));
        solution.push(bias / self.total - dot(&self.means, &solution));
        solution
    }
}
