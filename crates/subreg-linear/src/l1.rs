//! Proximal Newton under the L1 penalty, with each step found by coordinate descent.

use rand::{SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

use crate::{
    Convergence, Fit, LinearModel,
    columns::Columns,
    fit::Settings,
    kernel::{add_scaled, gather, prefetch, scatter},
    loss::Loss,
    newton::RIDGE,
    objective::{Objective, Quadratic},
};

fn penalty(weights: &[f64]) -> f64 {
    weights.iter().map(|w| w.abs()).sum()
}

pub(crate) fn minimise(
    mut objective: Objective<'_, impl Loss>,
    settings: Settings,
    mut parameters: Vec<f64>,
) -> Fit {
    let (rows, d) = (objective.examples.rows, objective.examples.columns());
    let mut counts = vec![0; d];
    scatter(rows.indices(), 1, &mut counts);
    objective.move_to(&parameters);
    let mut report = Convergence {
        converged: false,
        iterations: 0,
        objective: penalty(&parameters[..d]) + objective.value(),
    };
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    while !report.converged && report.iterations < settings.max_iterations {
        let quadratic = objective.quadratic();
        let (wanted, complete) = working_set(&parameters[..d], &quadratic);
        let (selected, curvatures): (Vec<_>, Vec<_>) =
            quadratic.curvatures.iter().flatten().copied().unzip();
        let columns = Columns::new(rows, &selected, &wanted, &counts);
        let step = descend(
            &parameters,
            &quadratic,
            &wanted,
            &columns,
            &curvatures,
            &mut rng,
        );
        let changes = objective.matrix.scores(&step);
        let before = report.objective;
        let mut length = 1.0;
        objective.advance(&changes, length);
        add_scaled(&mut parameters, length, &step);
        for _ in 0..30 {
            report.objective = penalty(&parameters[..d]) + objective.value();
            if report.objective <= before {
                break;
            }
            length /= 2.0;
            objective.advance(&changes, -length);
            add_scaled(&mut parameters, -length, &step);
        }
        report.iterations += 1;
        report.converged =
            complete && before - report.objective <= settings.tolerance * report.objective;
    }
    Fit {
        model: LinearModel::from_parameters(parameters),
        convergence: report,
    }
}

fn working_set(weights: &[f64], quadratic: &Quadratic) -> (Vec<usize>, bool) {
    let excess = |j: usize| quadratic.gradient[j].abs() - 1.0;
    let candidates = (0..weights.len()).filter(|&j| weights[j] != 0.0 || excess(j) > 0.0);
    let (mut set, mut entering): (Vec<_>, Vec<_>) = candidates.partition(|&j| weights[j] != 0.0);
    let room = (8 * set.len()).max(1000);
    let complete = entering.len() <= room;
    if !complete {
        let gain = |j: usize| excess(j).powi(2) / (quadratic.diagonal[j] + RIDGE);
        entering.select_nth_unstable_by(room, |&a, &b| gain(b).total_cmp(&gain(a)).then(a.cmp(&b)));
        entering.truncate(room);
    }
    set.extend(entering);
    set.sort_unstable();
    (set, complete)
}

fn descend(
    parameters: &[f64],
    quadratic: &Quadratic,
    wanted: &[usize],
    columns: &Columns,
    curvatures: &[f32],
    rng: &mut ChaCha8Rng,
) -> Vec<f64> {
    let d = parameters.len() - 1;
    let total = quadratic.diagonal[d] + RIDGE;
    let mut step = vec![0.0; d + 1];
    step[d] = -quadratic.gradient[d] / total;
    let mut slopes = vec![0.0f32; curvatures.len()];
    let mut active: Vec<_> = (0..wanted.len()).collect();
    let mut total_gain = 0.0;
    let (eta, shuf) = (0.3, 1.0);
    for sweep in 1..=100 {
        if shuf > 0.0 {
            active.shuffle(rng);
        }
        let (mut gain, mut kept) = (0.0, 0);
        for place in 0..active.len() {
            if let Some(&ahead) = active.get(place + 4) {
                prefetch(columns.get(ahead));
            }
            let k = active[place];
            let (j, column) = (wanted[k], columns.get(k));
            let mass = quadratic.diagonal[j];
            let slope = quadratic.gradient[j] + f64::from(gather(column, &slopes)) + mass * step[d];
            let curvature = (mass * (1.0 - mass / total)).max(1e-4 * mass) + 1e-6;
            let old = parameters[j] + step[j];
            let target = old - slope / curvature;
            let new = target - target.clamp(-1.0 / curvature, 1.0 / curvature);
            let change = new - old;
            if change != 0.0 {
                gain += old.abs() - new.abs() - change * (slope + change * curvature / 2.0);
                step[j] = new - parameters[j];
                step[d] -= change * mass / total;
                for &i in column {
                    slopes[i as usize] += change as f32 * curvatures[i as usize];
                }
            } else if slope.abs() < 0.8 {
                continue;
            }
            active[kept] = k;
            kept += 1;
        }
        active.truncate(kept);
        total_gain += gain;
        if sweep as f64 * gain <= eta * total_gain {
            break;
        }
    }
    step
}
