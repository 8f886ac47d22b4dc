//! Bounds on the perceptron's mistakes.

use std::fmt;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::{
    Bias, Error, LinearModel, Outcome, Perceptron, PerceptronRun, Problem, Separability, Tie,
    Verdict, error::require_length, integer::IntegerModel,
};

/// Novikoff's theorem, mistakes ≤ (R/γ)², checked for one run. It displays as a sentence.
///
/// R and γ come from the vectors that the run added to its weights, the feature of a learned bias
/// included.
///
/// ```
/// use subreg_core::Rows;
/// use subreg_linear::{LinearModel, Perceptron, Problem};
///
/// let rows = Rows::from_lists(2, [[0], [1]])?;
/// let problem = Problem::new(&rows, &[true, false])?;
/// let run = Perceptron::new().fit(&problem);
/// let check = run.novikoff(&problem, &LinearModel::new(vec![1.0, 0.0], -0.5)?)?;
/// assert_eq!((check.mistakes, check.bound, check.held), (2, 10.0, true));
/// # Ok::<(), subreg_linear::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Novikoff {
    /// How many updates the run made.
    pub mistakes: u64,
    /// R, the largest norm of those vectors. Under [`Bias::Fixed`], R² is the largest ‖x‖² + y,
    /// which is the most that one update adds to ‖w‖².
    pub radius: f64,
    /// γ, their least distance from the separator. It is infinite if there were no mistakes.
    pub margin: f64,
    /// (R/γ)².
    pub bound: f64,
    /// Whether the mistakes are within the bound, compared in exact arithmetic.
    pub held: bool,
}

impl fmt::Display for Novikoff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            mistakes,
            radius,
            margin,
            bound,
            held,
        } = self;
        let s = if *mistakes == 1 { "" } else { "s" };
        let verdict = if *held { "within" } else { "beyond" };
        write!(
            f,
            "{mistakes} mistake{s}, {verdict} the Novikoff bound of {bound:.1} (R = {radius:.3}, γ = {margin:.4})"
        )
    }
}

impl PerceptronRun {
    /// Checks this run on `problem` against `separator`, which is first verified in integers on the
    /// rows that caused updates. Unless the run learned its bias, the separator's is left out.
    pub fn novikoff(
        &self,
        problem: &Problem<'_>,
        separator: &LinearModel,
    ) -> Result<Novikoff, Error> {
        let examples = problem.examples();
        require_length("rows in the run", self.mistaken.len(), examples.len())?;
        separator.require_columns(examples.rows)?;
        let bias = if self.bias == Bias::Learned {
            separator.bias
        } else {
            0.0
        };
        let separator = IntegerModel::precise(&LinearModel {
            bias,
            ..separator.clone()
        });
        let used = (0..examples.len()).filter(|&i| self.mistaken[i]);
        let growth = |i: usize| {
            examples
                .row(i)
                .len()
                .saturating_add_signed(match self.bias {
                    Bias::Learned => 1,
                    Bias::Fixed => examples.sign(i) as isize,
                    Bias::None => 0,
                })
        };
        let radius_squared = used.clone().map(growth).max().unwrap_or(0);
        let (mistakes, radius) = (self.mistakes, (radius_squared as f64).sqrt());
        let Some((least, row)) = separator.least_margin(examples, used) else {
            return Ok(Novikoff {
                mistakes,
                radius,
                margin: f64::INFINITY,
                bound: 0.0,
                held: mistakes == 0,
            });
        };
        if least <= 0 {
            return Err(Error::NotSeparator(row));
        }
        let square = separator.square();
        let ratio = square.to_f64().unwrap_or(f64::INFINITY) / (least as f64).powi(2);
        Ok(Novikoff {
            mistakes,
            radius,
            margin: ratio.sqrt().recip(),
            bound: radius_squared as f64 * ratio,
            held: BigUint::from(least.unsigned_abs()).pow(2) * mistakes <= square * radius_squared,
        })
    }

    /// Like [`novikoff`](Self::novikoff), with a separator that it finds itself. `None` if it finds
    /// none, as when the rows cannot be separated.
    pub fn check(&self, problem: &Problem<'_>) -> Result<Option<Novikoff>, Error> {
        let separator = match (self.bias, self.outcome) {
            (_, Outcome::Cycled) => None,
            (Bias::Learned, outcome) => match Separability::new().decide(problem) {
                Verdict::Separable(separator) => Some(separator),
                _ if outcome == Outcome::Separated => {
                    // Rejected rows may score 0, and every other score is a whole number.
                    Some(LinearModel {
                        bias: self.model.bias - 0.5,
                        ..self.model.clone()
                    })
                }
                _ => None,
            },
            _ if self.mistakes == 0 => Some(self.model.clone()),
            _ => {
                let used: Vec<_> = self
                    .mistaken
                    .iter()
                    .map(|&m| f64::from(u8::from(m)))
                    .collect();
                let used = Problem::weighted(problem.rows(), problem.labels(), Some(&used))?;
                let strict = Perceptron::new()
                    .bias(Bias::None)
                    .tie(Tie::Mistake)
                    .fit(&used);
                (strict.outcome == Outcome::Separated).then_some(strict.model)
            }
        };
        separator
            .map(|separator| self.novikoff(problem, &separator))
            .transpose()
    }
}

/// The most mistakes that a variant of the perceptron makes over minterms, in any order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MintermBounds {
    /// What the worst order brings about.
    pub worst_case: u64,
    /// What Novikoff's theorem allows.
    pub novikoff: u64,
}

impl Perceptron {
    /// This variant's bounds over one-hot rows, given how many cells are accepted and rejected.
    ///
    /// ```
    /// use subreg_linear::{Perceptron, Tie};
    ///
    /// assert_eq!(Perceptron::new().minterm_bounds(1, 3).worst_case, 2);
    /// assert_eq!(Perceptron::new().tie(Tie::Mistake).minterm_bounds(1, 3).worst_case, 5);
    /// ```
    pub fn minterm_bounds(&self, accepted: u32, rejected: u32) -> MintermBounds {
        let (p, q) = (u64::from(accepted), u64::from(rejected));
        let (worst_case, novikoff) = match (self.bias, self.tie) {
            (Bias::Learned, Tie::Rejects) => ((2 * p).min(2 * q + 1), 8 * p + 2),
            (Bias::Learned, Tie::Mistake) if p + q < 2 => (p + q, 8 * p + 2),
            (Bias::Learned, Tie::Mistake) => ((4 * p.min(q) + 1).min(2 * (p + q) - 2), 8 * p + 2),
            (Bias::Fixed, _) => (p, 2 * p),
            (Bias::None, Tie::Rejects) => (p, p + q),
            (Bias::None, Tie::Mistake) => (p + q, p + q),
        };
        MintermBounds {
            worst_case,
            novikoff,
        }
    }
}

/// (A + 1)(4f + 1): the most mistakes of a perceptron with a learned bias, over the predicates
/// themselves, on a language that forbids f of them. A is the most that hold of one string.
///
/// It is Novikoff's bound for [`LinearModel::forbidding`].
///
/// ```
/// assert_eq!(subreg_linear::direct_mistake_bound(9, 2), 90);
/// ```
pub fn direct_mistake_bound(most_true: u32, forbidden: u32) -> u128 {
    (u128::from(most_true) + 1) * (4 * u128::from(forbidden) + 1)
}
