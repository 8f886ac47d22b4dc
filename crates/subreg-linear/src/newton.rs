//! Newton's method, with each step found by preconditioned conjugate gradients.

use crate::{
    Convergence, Fit, LinearModel,
    fit::Settings,
    kernel::{dot, gather, scatter},
    loss::Loss,
    problem::Examples,
};

pub(crate) fn minimise(
    examples: Examples<'_>,
    loss: impl Loss,
    settings: Settings,
    mut w: Vec<f64>,
) -> Fit {
    let (d, c) = (examples.columns(), settings.c);
    let score = |i: usize, w: &[f64]| gather(examples.row(i), w) + w[d];
    let value = |w: &[f64]| {
        let losses = examples
            .present()
            .map(|i| examples.weight(i) * loss.value(examples.sign(i) * score(i, w)));
        dot(&w[..d], &w[..d]) / 2.0 + c * losses.sum::<f64>()
    };
    let mut report = Convergence {
        converged: false,
        iterations: 0,
        objective: value(&w),
    };
    while !report.converged && report.iterations < settings.max_iterations {
        let mut residual: Vec<_> = w.iter().map(|w| -w).collect();
        residual[d] = 0.0;
        let mut diagonal = vec![1.0; d + 1];
        let mut curvatures = vec![0.0; examples.len()];
        for i in examples.present() {
            let (slope, curvature) = loss.derivatives(examples.sign(i) * score(i, &w));
            let cost = c * examples.weight(i);
            curvatures[i] = cost * curvature;
            for row in [examples.row(i), &[d as u32]] {
                scatter(row, -cost * slope * examples.sign(i), &mut residual);
                scatter(row, curvatures[i], &mut diagonal);
            }
        }
        let precondition = |r: &[f64]| {
            r.iter()
                .zip(&diagonal)
                .map(|(r, m)| r / m)
                .collect::<Vec<_>>()
        };
        let (mut step, mut direction) = (vec![0.0; d + 1], precondition(&residual));
        let first = dot(&residual, &direction);
        let mut size = first;
        for _ in 0..250 {
            if size <= 0.003 * first {
                break;
            }
            let mut product = direction.clone();
            product[d] *= 1e-9;
            for i in examples.present() {
                let amount = curvatures[i] * score(i, &direction);
                scatter(examples.row(i), amount, &mut product);
                product[d] += amount;
            }
            let length = size / dot(&direction, &product);
            for j in 0..=d {
                step[j] += length * direction[j];
                residual[j] -= length * product[j];
            }
            let next = precondition(&residual);
            let previous = std::mem::replace(&mut size, dot(&residual, &next));
            for j in 0..=d {
                direction[j] = next[j] + size / previous * direction[j];
            }
        }
        let before = report.objective;
        for halvings in 0..40 {
            let trial: Vec<_> = w
                .iter()
                .zip(&step)
                .map(|(w, s)| w + s * 0.5f64.powi(halvings))
                .collect();
            let objective = value(&trial);
            if objective < before {
                (w, report.objective) = (trial, objective);
                break;
            }
        }
        report.iterations += 1;
        report.converged = before - report.objective <= settings.tolerance * before;
    }
    Fit {
        model: LinearModel::from_parameters(w),
        convergence: report,
    }
}
