//! Losses, as functions of the margin y·score.
//!
//! They have no branches and call no library, so a loop over rows becomes vector code and gives the
//! same bits everywhere.

/// A convex loss with a first and, almost everywhere, a second derivative.
pub(crate) trait Loss: Copy + Sync {
    fn value(self, margin: f32) -> f32;

    /// The first and second derivatives.
    fn derivatives(self, margin: f32) -> [f32; 2];
}

/// log(1 + e^−m)
#[derive(Clone, Copy)]
pub(crate) struct LogLoss;

impl Loss for LogLoss {
    #[inline(always)]
    fn value(self, margin: f32) -> f32 {
        positive_part(-margin) + ln_1p(decay(margin.abs()))
    }

    #[inline(always)]
    fn derivatives(self, margin: f32) -> [f32; 2] {
        let odds = decay(margin.abs());
        let likelier = 1.0 / (1.0 + odds);
        let wrong = if margin > 0.0 { odds } else { 1.0 } * likelier;
        [-wrong, odds * likelier * likelier]
    }
}

/// max(0, 1 − m)²
#[derive(Clone, Copy)]
pub(crate) struct SquaredHinge;

impl Loss for SquaredHinge {
    #[inline(always)]
    fn value(self, margin: f32) -> f32 {
        positive_part(1.0 - margin) * (1.0 - margin)
    }

    #[inline(always)]
    fn derivatives(self, margin: f32) -> [f32; 2] {
        [
            -2.0 * positive_part(1.0 - margin),
            if margin < 1.0 { 2.0 } else { 0.0 },
        ]
    }
}

#[inline(always)]
fn positive_part(x: f32) -> f32 {
    if x > 0.0 { x } else { 0.0 }
}

/// e^−x for x ≥ 0. It stops falling at e^−48, as smaller numbers lead to slow subnormal ones.
#[inline(always)]
fn decay(x: f32) -> f32 {
    // Adding this leaves the nearest whole number in the low bits.
    const ROUNDER: f32 = (3 << 22) as f32;
    const TAYLOR: [f32; 7] = [
        1.0,
        1.0,
        1.0 / 2.0,
        1.0 / 6.0,
        1.0 / 24.0,
        1.0 / 120.0,
        1.0 / 720.0,
    ];
    let x = if x < 48.0 { x } else { 48.0 };
    let halvings = x * std::f32::consts::LOG2_E + ROUNDER;
    let rest = (halvings - ROUNDER) * std::f32::consts::LN_2 - x;
    f32::from_bits(polynomial(TAYLOR, rest).to_bits() - (halvings.to_bits() << 23))
}

/// ln(1 + x) for x from 0 to 1, as 2 artanh(x / (2 + x)).
#[inline(always)]
fn ln_1p(x: f32) -> f32 {
    const TAYLOR: [f32; 7] = [
        2.0,
        2.0 / 3.0,
        2.0 / 5.0,
        2.0 / 7.0,
        2.0 / 9.0,
        2.0 / 11.0,
        2.0 / 13.0,
    ];
    let ratio = x / (2.0 + x);
    ratio * polynomial(TAYLOR, (ratio + 1e-9) * (ratio + 1e-9))
}

#[inline(always)]
fn polynomial(c: [f32; 7], x: f32) -> f32 {
    let square = x * x;
    (c[0] + c[1] * x) + square * ((c[2] + c[3] * x) + square * (c[4] + c[5] * x + c[6] * square))
}

#[cfg(test)]
mod tests {
    use approx::assert_relative_eq;

    use super::*;

    #[test]
    fn the_log_loss_matches_the_library() {
        for margin in (-4000..4000).map(|i| i as f32 / 100.0) {
            let odds = f64::from(-margin).exp();
            let [slope, curvature] = LogLoss.derivatives(margin);
            let found = [LogLoss.value(margin), slope, curvature].map(f64::from);
            let expected = [
                odds.ln_1p(),
                -odds / (1.0 + odds),
                odds / (1.0 + odds).powi(2),
            ];
            assert_relative_eq!(found[..], expected[..], epsilon = 0.0, max_relative = 5e-6);
        }
    }
}
