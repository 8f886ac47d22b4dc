//! Linear classifiers over sparse binary rows, with margins, mistake bounds and separability.

mod correlation;
mod error;
mod fit;
mod kernel;
mod logistic;
mod loss;
mod merge;
mod metrics;
mod model;
mod newton;
mod perceptron;
mod problem;
mod sgd;
mod svm;

pub use correlation::{kendall, pearson, spearman};
pub use error::Error;
pub use fit::{Convergence, Fit};
pub use logistic::Logistic;
pub use metrics::{Confusion, Metrics};
pub use model::LinearModel;
pub use perceptron::{Bias, Outcome, Perceptron, PerceptronRun, Tie};
pub use problem::Problem;
pub use sgd::Sgd;
pub use svm::Svm;
