//! Bounds on a model's error on strings that it has not seen.

use crate::{Error, LinearModel, Metrics, Problem, error::require};

/// The margins tried are 2^(step/4). They are fixed beforehand, so that one union bound covers them.
const STEPS: std::ops::Range<i32> = -48..16;

/// Two upper bounds on the true error of a model. Each holds with probability 1 − δ over training
/// rows drawn independently, a row of weight w counting as w draws. A bound of 1 says nothing.
///
/// ```
/// use subreg_core::Rows;
/// use subreg_linear::{Generalisation, LinearModel, Problem};
///
/// let rows = Rows::from_lists(2, [[0], [1]])?;
/// let problem = Problem::weighted(&rows, &[true, false], Some(&[5000.0, 5000.0]))?;
/// let bounds = Generalisation::of(&LinearModel::forbidding(2, &[1])?, &problem, 2, 0.05)?;
/// assert_eq!((bounds.training_error, bounds.vc_dimension), (0.0, 3));
/// assert!(bounds.vc_bound < 0.1 && bounds.margin_bound < 0.15);
/// # Ok::<(), subreg_linear::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Generalisation {
    /// The share of the m training rows that the model gets wrong.
    pub training_error: f64,
    /// d, one more than the number of predicates.
    pub vc_dimension: u128,
    /// The training error + √(2d ln(em/d) / m) + √(ln(1/δ) / 2m).
    pub vc_bound: f64,
    /// The ρ, of 64 tried, that gives the best margin bound.
    pub margin: f64,
    /// The mean of 1 − y · score / (ρ‖(w, b)‖), each term kept between 0 and 1.
    pub margin_loss: f64,
    /// The margin loss + 2r / (ρ√m) + 3√(ln(128/δ) / 2m), where r² is the mean of ‖x‖² + 1. It does
    /// not depend on the number of predicates.
    pub margin_bound: f64,
}

impl Generalisation {
    /// The bounds for a `model` fitted to `problem`.
    ///
    /// `predicates` is how many the model could have used. Where the columns are those that the
    /// data attest, that is the [size of the witness](subreg_core::Witness::size). A number below
    /// the model's columns is raised to that.
    pub fn of(
        model: &LinearModel,
        problem: &Problem<'_>,
        predicates: u128,
        delta: f64,
    ) -> Result<Self, Error> {
        require(delta > 0.0 && delta < 1.0, "δ", delta, "between 0 and 1")?;
        let examples = problem.examples();
        model.require_columns(examples.rows)?;
        let scores = model.scores(examples.rows);
        let confusion = Metrics::new(&scores, examples.labels, examples.weights)?.confusion();
        let (m, training_error) = (confusion.total(), 1.0 - confusion.accuracy());
        let mean = |of: &dyn Fn(usize) -> f64| {
            examples
                .present()
                .map(|i| examples.weight(i) * of(i))
                .sum::<f64>()
                / m
        };
        let confidence = |events: f64| ((events / delta).ln() / (2.0 * m)).sqrt();

        let vc_dimension = predicates.max(examples.columns() as u128).saturating_add(1);
        let d = (vc_dimension as f64).min(m);
        let capacity = (2.0 * d * (1.0 + (m / d).ln()) / m).sqrt();

        let norm = model.norm().hypot(model.bias).max(f64::MIN_POSITIVE);
        let rademacher = (mean(&|i| examples.row(i).len() as f64 + 1.0) / m).sqrt();
        let (mut margin, mut margin_loss, mut best) = (1.0, 1.0, f64::INFINITY);
        for rho in STEPS.map(|step| (f64::from(step) / 4.0).exp2()) {
            let loss = mean(&|i| (1.0 - examples.sign(i) * scores[i] / norm / rho).clamp(0.0, 1.0));
            let bound = loss + 2.0 * rademacher / rho;
            if bound < best {
                (margin, margin_loss, best) = (rho, loss, bound);
            }
        }
        Ok(Self {
            training_error,
            vc_dimension,
            vc_bound: (training_error + capacity + confidence(1.0)).min(1.0),
            margin,
            margin_loss,
            margin_bound: (best + 3.0 * confidence(2.0 * STEPS.len() as f64)).min(1.0),
        })
    }
}
