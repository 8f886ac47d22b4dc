//! The three objectives in double precision, and a plain dense solver for them.

use subreg_linear::{Fit, LinearModel, Logistic, Penalty, Problem, Svm};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    L2,
    L1,
    Svm,
}

impl Kind {
    pub(crate) const ALL: [Self; 3] = [Self::L2, Self::L1, Self::Svm];

    /// The fit with the default settings.
    pub(crate) fn fit(self, c: f64, problem: &Problem<'_>) -> Fit {
        match self {
            Self::Svm => Svm::new().c(c).fit(problem),
            _ => self.logistic().c(c).fit(problem),
        }
        .unwrap()
    }

    pub(crate) fn fit_within(
        self,
        tolerance: f64,
        iterations: usize,
        problem: &Problem<'_>,
    ) -> Fit {
        match self {
            Self::Svm => Svm::new()
                .tolerance(tolerance)
                .max_iterations(iterations)
                .fit(problem),
            _ => self
                .logistic()
                .tolerance(tolerance)
                .max_iterations(iterations)
                .fit(problem),
        }
        .unwrap()
    }

    fn logistic(self) -> Logistic {
        Logistic::new().penalty(if self == Self::L1 {
            Penalty::L1
        } else {
            Penalty::L2
        })
    }

    /// The share above the optimum that a default fit may be: its tolerance is only an estimate.
    pub(crate) fn slack(self) -> f64 {
        if self == Self::Svm { 2e-3 } else { 5e-4 }
    }

    /// The loss at a margin, and its slope.
    fn loss(self, margin: f64) -> (f64, f64) {
        match self {
            Self::Svm => (
                (1.0 - margin).max(0.0).powi(2),
                -2.0 * (1.0 - margin).max(0.0),
            ),
            _ => ((-margin).exp().ln_1p(), -1.0 / (1.0 + margin.exp())),
        }
    }

    /// C times the loss, and its gradient, in which the bias comes last.
    pub(crate) fn risk(
        self,
        c: f64,
        problem: &Problem<'_>,
        model: &LinearModel,
    ) -> (f64, Vec<f64>) {
        let bias = problem.rows().columns() as u32;
        let (mut total, mut gradient) = (0.0, vec![0.0; bias as usize + 1]);
        for (i, row) in problem.rows().iter().enumerate() {
            let (sign, cost) = (
                if problem.labels()[i] { 1.0 } else { -1.0 },
                c * problem.weight(i),
            );
            let (loss, slope) = self.loss(sign * model.score(row));
            total += cost * loss;
            for &j in row.iter().chain([&bias]) {
                gradient[j as usize] += cost * sign * slope;
            }
        }
        (total, gradient)
    }

    pub(crate) fn objective(self, c: f64, problem: &Problem<'_>, model: &LinearModel) -> f64 {
        let charge = |w: &f64| {
            if self == Self::L1 {
                w.abs()
            } else {
                w * w / 2.0
            }
        };
        model.weights().iter().map(charge).sum::<f64>() + self.risk(c, problem, model).0
    }

    /// The least objective, by accelerated proximal gradient descent with restarts.
    pub(crate) fn optimum(self, c: f64, problem: &Problem<'_>) -> f64 {
        let d = problem.rows().columns();
        let model = |x: &[f64]| LinearModel::new(x[..d].to_vec(), x[d]).unwrap();
        let trace = problem
            .rows()
            .iter()
            .enumerate()
            .map(|(i, row)| problem.weight(i) * (row.len() + 1) as f64);
        let rate = 1.0 / (c * trace.sum::<f64>() * if self == Self::Svm { 2.0 } else { 0.25 });
        let (mut point, mut ahead, mut age) = (vec![0.0; d + 1], vec![0.0; d + 1], 0.0);
        for _ in 0..4000 {
            let gradient = self.risk(c, problem, &model(&ahead)).1;
            let mut uphill = 0.0;
            for j in 0..=d {
                let x = ahead[j] - rate * gradient[j];
                let next = match self {
                    _ if j == d => x,
                    Self::L1 => x - x.clamp(-rate, rate),
                    _ => x / (1.0 + rate),
                };
                uphill += (ahead[j] - next) * (next - point[j]);
                (ahead[j], point[j]) = (next + age / (age + 3.0) * (next - point[j]), next);
            }
            age = if uphill > 0.0 { 0.0 } else { age + 1.0 };
        }
        self.objective(c, problem, &model(&point))
    }
}
