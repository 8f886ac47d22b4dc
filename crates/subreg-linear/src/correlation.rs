//! How well scores agree with graded ratings.

use std::cmp::Ordering;

/// Pearson's r.
///
/// Like the rank correlations, it is `None` if the lists differ in length, either is constant, or
/// a value is not finite.
///
/// ```
/// assert_eq!(subreg_linear::pearson(&[1.0, 2.0, 3.0], &[6.0, 4.0, 2.0]), Some(-1.0));
/// ```
pub fn pearson(x: &[f64], y: &[f64]) -> Option<f64> {
    if !comparable(x, y) {
        return None;
    }
    let (mut xy, mut xx, mut yy) = (0.0, 0.0, 0.0);
    for (x, y) in deviations(x).zip(deviations(y)) {
        xy += x * y;
        xx += x * x;
        yy += y * y;
    }
    Some((xy / (xx * yy).sqrt()).clamp(-1.0, 1.0))
}

/// Spearman's ρ: [`pearson`] of the ranks, where tied values share their mean rank.
///
/// ```
/// assert_eq!(subreg_linear::spearman(&[1.0, 2.0, 3.0], &[1.0, 10.0, 100.0]), Some(1.0));
/// ```
pub fn spearman(x: &[f64], y: &[f64]) -> Option<f64> {
    comparable(x, y).then(|| pearson(&ranks(x), &ranks(y)))?
}

/// Kendall's τ-b, which allows for ties, in O(n log n). See [`pearson`] for when it is `None`.
///
/// ```
/// let tau = subreg_linear::kendall(&[1.0, 2.0, 3.0], &[1.0, 3.0, 2.0]);
/// assert_eq!(tau, Some(1.0 / 3.0));
/// ```
pub fn kendall(x: &[f64], y: &[f64]) -> Option<f64> {
    if !comparable(x, y) {
        return None;
    }
    let mut points: Vec<_> = x.iter().copied().zip(y.iter().copied()).collect();
    points.sort_unstable_by(|a, b| compare(a.0, b.0).then(compare(a.1, b.1)));
    let tied_x = tied_pairs(&points, |a, b| a.0 == b.0);
    let tied_both = tied_pairs(&points, |a, b| a == b);
    let mut y: Vec<_> = points.iter().map(|point| point.1).collect();
    let discordant = sort_counting_inversions(&mut y, &mut Vec::new()) as f64;
    let tied_y = tied_pairs(&y, |a, b| a == b);
    let all = pairs(y.len());
    let concordant = all - tied_x - tied_y + tied_both - discordant;
    Some((concordant - discordant) / ((all - tied_x) * (all - tied_y)).sqrt())
}

fn comparable(x: &[f64], y: &[f64]) -> bool {
    let varies = |v: &[f64]| v.iter().all(|a| a.is_finite()) && v.iter().any(|&a| a != v[0]);
    x.len() == y.len() && varies(x) && varies(y)
}

/// Unlike `total_cmp`, this ties 0 with −0.
fn compare(a: f64, b: f64) -> Ordering {
    a.partial_cmp(&b).unwrap_or(Ordering::Equal)
}

/// Distances from the mean, scaled so that their squares neither overflow nor vanish.
fn deviations(values: &[f64]) -> impl Iterator<Item = f64> {
    let scale = values.iter().fold(0.0, |max, v| v.abs().max(max));
    let scaled = values.iter().map(move |v| v / scale);
    let mean = scaled.clone().sum::<f64>() / values.len() as f64;
    scaled.map(move |v| v - mean)
}

fn ranks(values: &[f64]) -> Vec<f64> {
    let mut order: Vec<_> = (0..values.len()).collect();
    order.sort_unstable_by(|&a, &b| compare(values[a], values[b]));
    let mut ranks = vec![0.0; values.len()];
    let mut below = 0.0;
    for tied in order.chunk_by(|&a, &b| values[a] == values[b]) {
        let count = tied.len() as f64;
        tied.iter().for_each(|&i| ranks[i] = below + count / 2.0);
        below += count;
    }
    ranks
}

fn pairs(n: usize) -> f64 {
    n as f64 * (n as f64 - 1.0) / 2.0
}

fn tied_pairs<T>(sorted: &[T], tied: impl FnMut(&T, &T) -> bool) -> f64 {
    sorted.chunk_by(tied).map(|run| pairs(run.len())).sum()
}

/// A merge sort that returns how many pairs were out of order.
fn sort_counting_inversions(values: &mut [f64], merged: &mut Vec<f64>) -> u64 {
    if values.len() < 2 {
        return 0;
    }
    let (left, right) = values.split_at_mut(values.len() / 2);
    let mut inversions =
        sort_counting_inversions(left, merged) + sort_counting_inversions(right, merged);
    merged.clear();
    let mut left = &*left;
    for &value in &*right {
        let (smaller, larger) = left.split_at(left.iter().take_while(|&&v| v <= value).count());
        merged.extend(smaller);
        merged.push(value);
        inversions += larger.len() as u64;
        left = larger;
    }
    merged.extend(left);
    values.copy_from_slice(merged);
    inversions
}
