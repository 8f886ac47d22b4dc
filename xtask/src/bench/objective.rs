//! One yardstick for our solvers' models and LIBLINEAR's.

use anyhow::{Context, Result};
use subreg::linear::LinearModel;

#[derive(Clone, Copy)]
pub(super) enum Objective {
    Logistic,
    L1,
    Svm,
}

impl Objective {
    /// The penalty on `weights` plus the loss of `scores`, at C = 1.
    pub(super) fn value(self, weights: &[f64], scores: &[f64], labels: &[bool]) -> f64 {
        let penalty = weights.iter().map(|weight| match self {
            Self::L1 => weight.abs(),
            Self::Logistic | Self::Svm => weight * weight / 2.0,
        });
        let loss = scores.iter().zip(labels).map(|(&score, &label)| {
            let margin = if label { score } else { -score };
            match self {
                Self::Svm => (1.0 - margin).max(0.0).powi(2),
                Self::Logistic | Self::L1 => (-margin).exp().ln_1p(),
            }
        });
        penalty.chain(loss).sum()
    }
}

/// Reads a model that LIBLINEAR fitted with `-B 1` to the labels +1 and −1.
pub(super) fn liblinear_model(text: &str) -> Result<LinearModel> {
    let (header, weights) = text.split_once("\nw\n").context("no weights")?;
    let sign = if header.contains("label 1") {
        1.0
    } else {
        -1.0
    };
    let weights = weights
        .split_whitespace()
        .map(|w| Ok(sign * w.parse::<f64>()?));
    let mut weights = weights.collect::<Result<Vec<_>>>()?;
    let bias = weights.pop().context("no bias")?;
    Ok(LinearModel::new(weights, bias)?)
}
