//! Coordinate ascent on the dual of the SVM.
//!
//! It is fastest where few rows end near the margin or the columns outnumber them, and slow where
//! many rows are misclassified, so it watches its own progress and gives up early.

use rand::{SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

use crate::{
    Convergence,
    fit::Settings,
    kernel::dot,
    matrix::{LOOKAHEAD, Matrix, Row},
    problem::Examples,
};

/// One example, with all that a step needs in one cache line.
struct Coordinate<'a> {
    row: Row<'a>,
    sign: f32,
    /// Its multiplier α.
    alpha: f32,
    /// 1 / (2 · C · weight): the slack that a unit of α buys.
    softness: f32,
    /// The row's inner product with the mean row.
    overlap: f32,
    /// 1 / the dual's curvature along α.
    rate: f32,
}

/// The model that the multipliers stand for.
///
/// Rows are implicitly centred on their mean μ, without which a step for one row would disturb
/// every other. So w = Σαyx − μ·Σαy. A free bias requires Σαy = 0, which is reached by the method
/// of multipliers.
struct Primal {
    /// Σαyx
    sums: Vec<f32>,
    /// Σαy
    imbalance: f64,
    /// μ · Σαyx
    overlap: f64,
    mean: Vec<f64>,
    /// ‖μ‖²
    square: f64,
    /// The score of the mean row when Σαy = 0.
    offset: f64,
    rho: f64,
}

impl Primal {
    #[inline]
    fn score(&self, at: &Coordinate<'_>) -> f64 {
        let shift = self.imbalance * (self.square + self.rho - f64::from(at.overlap));
        f64::from(at.row.gather(&self.sums)) - self.overlap + shift + self.offset
    }

    #[inline]
    fn add(&mut self, at: &Coordinate<'_>, amount: f32) {
        at.row.scatter(amount, &mut self.sums);
        self.imbalance += f64::from(amount);
        self.overlap += f64::from(amount) * f64::from(at.overlap);
    }

    fn parameters(&self) -> Vec<f64> {
        let centred = |(&sum, mean): (&f32, &f64)| f64::from(sum) - mean * self.imbalance;
        let mut parameters: Vec<_> = self.sums.iter().zip(&self.mean).map(centred).collect();
        parameters.push(self.offset + self.rho * self.imbalance - dot(&parameters, &self.mean));
        parameters
    }
}

pub(crate) fn ascend(
    examples: Examples<'_>,
    matrix: &Matrix<'_>,
    settings: Settings,
) -> (Vec<f64>, Convergence) {
    let (n, d) = (examples.len(), examples.columns());
    let mut mean = matrix.sum(&matrix.map(|task| task.select(|_| Some(()))), |_, ()| {
        1.0 / n as f32
    });
    mean[d] = 0.0;
    let overlaps = matrix.scores(&mean);
    mean.pop();
    let square = dot(&mean, &mean);
    let rho = 1.0;
    let coordinate = |i: usize| {
        let softness = 0.5 / (settings.c * examples.weight(i));
        let distance = examples.row(i).len() as f64 - 2.0 * f64::from(overlaps[i]) + square;
        Coordinate {
            row: matrix.row(i),
            sign: examples.sign(i) as f32,
            alpha: 0.0,
            softness: softness.min(1e30) as f32,
            overlap: overlaps[i],
            rate: (distance.max(0.0) + rho + softness).recip() as f32,
        }
    };
    let mut coordinates: Vec<_> = examples.present().map(coordinate).collect();
    let mut primal = Primal {
        sums: matrix.zeros(),
        imbalance: 0.0,
        overlap: 0.0,
        mean,
        square,
        offset: 0.0,
        rho,
    };
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let mut report = Convergence {
        converged: false,
        iterations: 0,
        objective: 0.0,
    };
    let (mut active, mut limit, mut visits) = (coordinates.len(), f64::INFINITY, 0);
    let (mut dual, mut full_gap) = (0.0, f64::INFINITY);
    let (shr, un, stall) = (1.0, 0.0, 0.3);
    while report.iterations < settings.max_iterations / 2 {
        let whole = active == coordinates.len();
        coordinates[..active].shuffle(&mut rng);
        let (mut gap, mut worst, mut kept, mut gain) = (0.0, 0.0f64, 0, 0.0);
        for place in 0..active {
            if let Some(ahead) = coordinates.get(place + LOOKAHEAD) {
                ahead.row.prefetch();
            }
            let at = &mut coordinates[place];
            let slope =
                1.0 - f64::from(at.sign) * primal.score(at) - f64::from(at.alpha * at.softness);
            if at.alpha > 0.0 || slope > 0.0 {
                let change = (slope as f32 * at.rate).max(-at.alpha);
                gap += slope * slope / f64::from(2.0 * at.softness);
                gain += f64::from(change) * (slope - f64::from(change / at.rate) / 2.0);
                worst = worst.max(-slope);
                at.alpha += change;
                primal.add(at, change * at.sign);
            } else if -slope > limit {
                continue;
            }
            coordinates.swap(kept, place);
            kept += 1;
        }
        visits += active;
        dual += gain;
        primal.offset += rho * primal.imbalance;
        report.iterations += 1;
        (active, limit) = (kept, worst * shr);
        if whole {
            full_gap = gap;
        }
        if gap <= settings.tolerance * dual && whole {
            report.converged = true;
            break;
        }
        if gap <= (settings.tolerance * dual).max(un * full_gap) {
            active = coordinates.len();
        }
        if visits > 40 * n || (visits >= 2 * n && gain > stall * dual) {
            break;
        }
    }
    report.objective = dual;
    (primal.parameters(), report)
}
