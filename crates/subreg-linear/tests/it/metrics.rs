//! The measures against their definitions, pair by pair.

use approx::assert_relative_eq;
use proptest::{collection::vec, prelude::*};
use subreg_linear::{Metrics, kendall, pearson, spearman};

use crate::support::seeded;

fn compare(a: f64, b: f64) -> f64 {
    f64::from(i8::from(a > b) - i8::from(a < b))
}

fn small() -> impl Strategy<Value = f64> {
    (-3..4).prop_map(f64::from)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn auc_is_the_share_of_pairs_in_order(rows in vec((small(), any::<bool>(), 0..3), 0..20)) {
        let (scores, (labels, weights)): (Vec<_>, (Vec<_>, Vec<_>)) =
            rows.iter().map(|&(score, label, weight)| (score, (label, f64::from(weight)))).unzip();
        let (mut wins, mut pairs) = (0.0, 0.0);
        for a in rows.iter().filter(|row| row.1) {
            for b in rows.iter().filter(|row| !row.1) {
                wins += f64::from(a.2 * b.2) * (compare(a.0, b.0) + 1.0) / 2.0;
                pairs += f64::from(a.2 * b.2);
            }
        }
        let auc = Metrics::new(&scores, &labels, Some(&weights))?.auc();
        prop_assert_eq!(auc.is_some(), pairs > 0.0);
        prop_assert!(auc.is_none_or(|auc| (auc - wins / pairs).abs() < 1e-12));
    }

    #[test]
    fn rank_correlations_follow_from_pairs(points in vec((small(), small()), 2..30)) {
        let (x, y): (Vec<_>, Vec<_>) = points.into_iter().unzip();
        let signs = |v: &[f64]| Vec::from_iter(v.iter().flat_map(|&a| v.iter().map(move |&b| compare(a, b))));
        let ranks = |v: &[f64]| Vec::from_iter(signs(v).chunks(v.len()).map(|row| row.iter().sum()));
        for (found, expected) in [
            (kendall(&x, &y), pearson(&signs(&x), &signs(&y))),
            (spearman(&x, &y), pearson(&ranks(&x), &ranks(&y))),
        ] {
            prop_assert_eq!(found.is_some(), expected.is_some());
            prop_assert!(found.zip(expected).is_none_or(|(a, b)| (a - b).abs() < 1e-9));
        }
    }
}

#[test]
fn the_confusion_matrix_counts_weights_and_rejects_zero() {
    let (scores, labels) = ([1.0, 0.0, 2.0, -1.0], [true, true, false, false]);
    let confusion = Metrics::new(&scores, &labels, Some(&[3.0, 1.0, 2.0, 4.0]))
        .unwrap()
        .confusion();
    assert_eq!(
        (
            confusion.accuracy(),
            confusion.precision(),
            confusion.recall()
        ),
        (0.7, 0.6, 0.75)
    );
    assert_relative_eq!(confusion.f1(), 2.0 / 3.0);
    assert_relative_eq!(
        Metrics::new(&[0.0], &[true], None).unwrap().log_loss(),
        2f64.ln()
    );
    assert!(Metrics::new(&[f64::NAN], &[true], None).is_err());
}
