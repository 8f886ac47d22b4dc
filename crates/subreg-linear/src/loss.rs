//! Losses, as functions of the margin y·score.

/// A convex loss with a first and, almost everywhere, a second derivative.
pub(crate) trait Loss: Copy + Sync {
    fn value(self, margin: f64) -> f64;

    /// The first and second derivatives.
    fn derivatives(self, margin: f64) -> (f64, f64);
}

/// log(1 + e^−m)
#[derive(Clone, Copy)]
pub(crate) struct LogLoss;

impl Loss for LogLoss {
    #[inline]
    fn value(self, margin: f64) -> f64 {
        (-margin).max(0.0) + (-margin.abs()).exp().ln_1p()
    }

    #[inline]
    fn derivatives(self, margin: f64) -> (f64, f64) {
        let odds = (-margin.abs()).exp();
        let likelier = 1.0 / (1.0 + odds);
        let wrong = if margin > 0.0 { odds } else { 1.0 } * likelier;
        (-wrong, odds * likelier * likelier)
    }
}

/// max(0, 1 − m)²
#[derive(Clone, Copy)]
pub(crate) struct SquaredHinge;

impl Loss for SquaredHinge {
    #[inline]
    fn value(self, margin: f64) -> f64 {
        (1.0 - margin).max(0.0).powi(2)
    }

    #[inline]
    fn derivatives(self, margin: f64) -> (f64, f64) {
        (
            -2.0 * (1.0 - margin).max(0.0),
            if margin < 1.0 { 2.0 } else { 0.0 },
        )
    }
}
