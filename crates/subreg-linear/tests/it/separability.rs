//! Each verdict carries its own proof, which these tests check without the crate's help.

use num_bigint::BigInt;
use proptest::{collection::vec, prelude::*};
use subreg_core::Rows;
use subreg_linear::{Problem, Separability, Verdict};

use crate::support::{margins, planted, seeded};

fn separable(rows: &Rows, labels: &[bool]) -> bool {
    match Separability::new().decide(&Problem::new(rows, labels).unwrap()) {
        Verdict::Separable(model) => {
            assert!(
                model
                    .weights()
                    .iter()
                    .all(|w| w.fract() == 0.0 && w.abs() < 1e12)
            );
            assert!(
                margins(&model, rows, labels)
                    .iter()
                    .all(|&margin| margin >= 1.0)
            );
            true
        }
        Verdict::Inseparable(proof) => {
            let mut sums = vec![BigInt::ZERO; rows.columns() + 1];
            for (row, weight) in proof.terms() {
                let weight: BigInt = weight.parse().unwrap();
                assert!(weight > BigInt::ZERO);
                for &column in rows
                    .get(row)
                    .unwrap()
                    .iter()
                    .chain([&(rows.columns() as u32)])
                {
                    sums[column as usize] += &weight * if labels[row] { 1 } else { -1 };
                }
            }
            assert!(sums.iter().all(|sum| *sum == BigInt::ZERO));
            assert!((2..=rows.columns() + 2).contains(&proof.terms().len()));
            false
        }
        Verdict::Undecided => panic!("undecided"),
    }
}

fn cube(n: u32) -> Rows {
    let row = |bits: u32| Vec::from_iter((0..n).filter(|j| bits >> j & 1 == 1));
    Rows::from_lists(n as usize, (0..1 << n).map(row)).unwrap()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn small_problems_are_decided(examples in vec((vec(0..12u32, 0..8), any::<bool>()), 1..30)) {
        let (lists, labels): (Vec<_>, Vec<_>) = examples.into_iter().unzip();
        separable(&Rows::from_lists(12, lists)?, &labels);
    }
}

#[test]
fn there_are_104_threshold_functions_of_three_variables() {
    let labels = |function: u32| Vec::from_iter((0..8).map(|row| function >> row & 1 == 1));
    assert_eq!(
        (0..256)
            .filter(|&f| separable(&cube(3), &labels(f)))
            .count(),
        104
    );
}

#[test]
fn a_decision_list_is_separated_although_its_weights_are_exponential() {
    let rows = cube(13);
    let labels: Vec<_> = rows
        .iter()
        .map(|row| row.last().is_some_and(|j| j % 2 == 0))
        .collect();
    assert!(separable(&rows, &labels));
}

#[test]
fn random_labels_need_long_weights() {
    let (rows, labels) = planted(700, 200, 20, 0.5);
    assert!(!separable(&rows, &labels));
    let (rows, labels) = planted(700, 200, 20, 0.0);
    assert!(separable(&rows, &labels));
}

#[test]
fn a_spent_budget_is_undecided() {
    let (rows, labels) = planted(700, 200, 20, 0.5);
    let verdict = Separability::new()
        .budget(100_000)
        .decide(&Problem::new(&rows, &labels).unwrap());
    assert_eq!(verdict, Verdict::Undecided);
}

#[test]
fn a_certificate_is_for_its_own_rows() {
    let (rows, xor) = (cube(2), [false, true, true, false]);
    let Verdict::Inseparable(proof) =
        Separability::new().decide(&Problem::new(&rows, &xor).unwrap())
    else {
        panic!()
    };
    assert!(!proof.verify(&Problem::new(&rows, &[false, true, true, true]).unwrap()));
    let three = Problem::weighted(&rows, &xor, Some(&[1.0, 1.0, 1.0, 0.0])).unwrap();
    assert!(!proof.verify(&three));
    assert!(matches!(
        Separability::new().decide(&three),
        Verdict::Separable(_)
    ));
}
