//! The margins and bounds, for random languages of all six families.

use approx::assert_relative_eq;
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
};
use subreg_classes::{Class, Grammar};
use subreg_core::{Alphabet, Families, Rows};
use subreg_linear::*;

use crate::support::{all_strings, corpus, features, margins, planted, seeded};

const STRICT: [&str; 3] = ["sl:2", "sp:2", "tsl:2:a b"];
const ALL: [&str; 6] = ["sl:2", "sp:2", "tsl:2:a b", "lt:2", "pt:3", "ltt:2:2"];

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_union_of_cells_is_separated_within_the_bounds(
        strings in vec("[abc]{0,7}", 1..60),
        coins in vec(any::<bool>(), 60),
        bias in select(&[Bias::Learned, Bias::Fixed, Bias::None]),
        tie in select(&[Tie::Rejects, Tie::Mistake]),
        seed: u64,
    ) {
        for class in ALL {
            let (_, rows) = features(class, &strings);
            let cells = Cells::of(&rows);
            let labels: Vec<_> = rows.iter().map(|row| coins[cells.find(row).unwrap()]).collect();
            let fit = MintermSeparator::fit(&Problem::new(&rows, &labels)?);
            prop_assert_eq!((fit.cells, fit.conflicts.len()), (cells.len(), 0));
            let (image, model) = (cells.one_hot(&rows)?, fit.separator.over(&cells));
            prop_assert!(margins(&model, &image, &labels).iter().all(|&margin| margin == 0.5));
            let p = coins[..cells.len()].iter().filter(|&&coin| coin).count();
            let geometric = (p > 0).then(|| 0.5 / (p as f64).sqrt());
            prop_assert_eq!(fit.separator.geometric_margin(), geometric);

            let problem = Problem::new(&image, &labels)?;
            let perceptron = Perceptron::new().bias(bias).tie(tie).seed(seed);
            let run = perceptron.fit(&problem);
            let bounds = perceptron.minterm_bounds(p as u32, (cells.len() - p) as u32);
            prop_assert_eq!(run.outcome, Outcome::Separated);
            prop_assert!(run.mistakes <= bounds.worst_case);
            prop_assert!(run.check(&problem)?.is_some_and(|check| check.held));
            let signs = model.weights().iter().map(|w| 2.0 * w - 1.0).collect();
            let textbook = if bias == Bias::None { LinearModel::new(signs, 0.0)? } else { model };
            let check = run.novikoff(&problem, &textbook)?;
            prop_assert!(check.held && check.bound <= bounds.novikoff as f64);
        }
    }

    #[test]
    fn a_forbidden_set_is_learned_from_direct_features(
        strings in vec("[abc]{1,7}", 1..60),
        picks in vec(any::<Index>(), 1..4),
        tie in select(&[Tie::Rejects, Tie::Mistake]),
    ) {
        for class in STRICT {
            let (map, rows) = features(class, &strings);
            let forbidden: Vec<_> = picks.iter().map(|pick| pick.index(map.len()) as u32).collect();
            let allowed = |row: &[u32]| row.iter().all(|column| !forbidden.contains(column));
            let labels: Vec<_> = rows.iter().map(allowed).collect();
            let problem = Problem::new(&rows, &labels)?;
            let run = Perceptron::new().tie(tie).fit(&problem);
            let check = run.novikoff(&problem, &LinearModel::forbidding(map.len(), &forbidden)?)?;
            let most_true = rows.iter().map(<[u32]>::len).max().unwrap();
            let bound = direct_mistake_bound(most_true as u32, forbidden.len() as u32);
            prop_assert!(check.held && check.bound <= bound as f64);
            prop_assert_eq!(run.outcome, Outcome::Separated);
        }
    }
}

#[test]
fn each_family_has_a_cell_that_a_modulus_splits() {
    let alphabet = Alphabet::from_symbols(["a", "b", "c"]).unwrap();
    for class in ALL {
        let families = Families::new().with(class.parse::<Class>().unwrap());
        let split = SplitCell::find(&families, &alphabet, 100).unwrap();
        let strings =
            [split.inside(), split.outside()].map(|word| word.texts().collect::<String>());
        assert!(
            strings
                .iter()
                .map(|s| s.len() % split.modulus() == 0)
                .eq([true, false])
        );
        assert_eq!(Cells::of(&features(class, &strings).1).len(), 1, "{class}");
    }
}

#[test]
fn a_grammar_is_a_halfspace_over_the_dense_map() {
    let grammar: Grammar = "alphabet: a b\n <a a> | !<b .. a>\n !<a a> | <b> >= 2"
        .parse()
        .unwrap();
    let (separator, atoms) = MintermSeparator::from_formula(grammar.formula()).unwrap();
    let corpus = corpus(&all_strings("ab", 6));
    let image = dense_minterms(&truth_vectors(atoms, &corpus).unwrap()).unwrap();
    let labels: Vec<_> = corpus.iter().map(|word| grammar.accepts(word)).collect();
    assert_eq!(image.columns(), 8);
    assert_eq!(
        margins(&separator.dense().unwrap(), &image, &labels),
        [0.5; 127]
    );
    assert!(dense_minterms(&Rows::new(DENSE_PREDICATES.max + 1)).is_err());
}

#[test]
fn a_split_cell_takes_its_weightier_label() {
    let rows = Rows::from_lists(3, [[0], [0], [0], [1], [1], [2]]).unwrap();
    let (labels, weights) = (
        [false, false, true, true, false, true],
        [1.0, 1.0, 3.0, 1.0, 1.0, 0.0],
    );
    let fit = MintermSeparator::fit(&Problem::weighted(&rows, &labels, Some(&weights)).unwrap());
    assert!(fit.separator.accepted().rows().iter().eq([[0]]));
    assert_eq!((fit.cells, fit.conflicts), (2, vec![(2, 0), (3, 4)]));
}

#[test]
fn inseparable_rows_have_no_novikoff_bound() {
    let (rows, labels) = planted(200, 10, 3, 0.3);
    let problem = Problem::new(&rows, &labels).unwrap();
    let run = Perceptron::new().fit(&problem);
    assert_ne!(run.outcome, Outcome::Separated);
    assert_eq!(run.check(&problem), Ok(None));
    assert!(matches!(
        run.novikoff(&problem, &run.model),
        Err(Error::NotSeparator(_))
    ));
}

#[test]
fn the_generalisation_bounds_cover_the_test_error() {
    let (rows, labels) = planted(40_000, 8, 3, 0.05);
    let (train, test) = (rows.select(0..20_000), rows.select(20_000..40_000));
    let problem = Problem::new(&train, &labels[..20_000]).unwrap();
    let model = Logistic::new().fit(&problem).unwrap().model;
    let wrong = margins(&model, &test, &labels[20_000..])
        .into_iter()
        .filter(|&m| m < 0.0);
    let error = wrong.count() as f64 / 20_000.0;
    let bounds = Generalisation::of(&model, &problem, 8, 0.05).unwrap();
    assert!(error < bounds.vc_bound && error < bounds.margin_bound && bounds.margin_bound < 0.6);
    // √(18 ln(20000e/9) / 20000) + √(ln 20 / 40000)
    assert_relative_eq!(
        bounds.vc_bound - bounds.training_error,
        0.097_173,
        epsilon = 1e-5
    );
    assert_eq!(
        Generalisation::of(&model, &problem, u128::MAX, 0.05)
            .unwrap()
            .vc_bound,
        1.0
    );
}
