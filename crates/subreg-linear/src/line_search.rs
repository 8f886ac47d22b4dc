//! How far to go along a step.

/// The search ends when the slope has shrunk to this share of the first.
const FLAT: f64 = 0.1;

/// Enough halvings to reach any length that double precision can tell from 0.
const MAX_TRIALS: usize = 60;

/// Nearly minimises a convex function of a length, from its first and second `derivatives` and
/// its `first_slope`, at 0. It is Newton's method, kept inside a bracket.
///
/// A length above 1 is common and saves whole iterations: where the loss decays exponentially, a
/// quadratic model stops short.
pub(crate) fn minimise(first_slope: f64, derivatives: impl Fn(f64) -> [f64; 2]) -> f64 {
    let (mut low, mut high, mut length) = (0.0, f64::INFINITY, 1.0);
    for _ in 0..MAX_TRIALS {
        let [slope, curvature] = derivatives(length);
        if slope.abs() <= -FLAT * first_slope {
            return length;
        }
        *(if slope < 0.0 { &mut low } else { &mut high }) = length;
        let newton = length - slope / curvature;
        let inside = low < newton && newton < high;
        length = if inside { newton } else { (low + high) / 2.0 }.min(4.0 * length);
    }
    low
}
