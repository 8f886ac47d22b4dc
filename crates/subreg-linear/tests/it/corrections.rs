//! The five statements of the paper that go wrong if taken literally. See `docs/theory.md`.

use std::collections::{BTreeSet, HashMap};

use subreg_classes::{Grammar, Pattern};
use subreg_core::{Alphabet, Families, Predicate, Rows, Word};
use subreg_linear::*;

use crate::support::{all_strings, corpus, features};

fn in_one_cell(class: &str, strings: [&str; 2]) -> bool {
    Cells::of(&features(class, &strings).1).len() == 1
}

#[test]
fn first_edges_are_observed_and_overlaps_counted() {
    // The same inner bigrams, so only the edges tell these apart.
    assert!(!in_one_cell("lt:2", ["aba", "bab"]));
    assert!(!in_one_cell("tsl:2:a b", ["cacbac", "cbcabc"]));
    assert!(in_one_cell("tsl:2:a b", ["cacbac", "aba"]));
    assert!(
        features("ltt:2:2", &["bbb"])
            .0
            .column("<b b> >= 2")
            .is_some()
    );
}

#[test]
fn second_direct_features_do_not_separate_the_testable_classes() {
    for k in 2..6 {
        let (short, long) = ("a".repeat(k - 1), "a".repeat(k));
        let strings = [short.clone(), long.clone() + "b", long, short + "b"];
        let labels = [true, true, false, false];
        for class in [format!("lt:{k}"), format!("pt:{k}"), format!("ltt:{k}:1")] {
            let (_, rows) = features(&class, &strings);
            let problem = Problem::new(&rows, &labels).unwrap();
            assert_eq!(MintermSeparator::fit(&problem).conflicts, [], "{class}");
            let Verdict::Inseparable(proof) = Separability::new().decide(&problem) else {
                panic!("{class}")
            };
            assert!(proof.terms().eq((0..4).map(|row| (row, "1".into()))));
        }
    }
}

#[test]
fn second_few_piecewise_testable_languages_are_separable() {
    let cells = Cells::of(&features("pt:2", &all_strings("ab", 6)).1);
    assert_eq!(cells.len(), 16);
    // A language is separable iff its complement is, so half of them settle the count.
    let separable = (0..1u32 << 15).filter(|language| {
        let labels: Vec<_> = (0..16).map(|cell| language >> cell & 1 == 1).collect();
        let verdict = Separability::new().decide(&Problem::new(cells.rows(), &labels).unwrap());
        assert_ne!(verdict, Verdict::Undecided);
        matches!(verdict, Verdict::Separable(_))
    });
    assert_eq!(2 * separable.count(), 7966);
}

#[test]
fn third_the_textbook_perceptron_exceeds_four_mistakes_a_cell() {
    let (_, rows) = features("lt:1", &["", "a", "b", "a", "ab"]);
    let cells = Cells::of(&rows);
    let image = cells.one_hot(&rows).unwrap();
    let problem = Problem::new(&image, &[false, true, false, true, false]).unwrap();
    let separator =
        MintermSeparator::fit(&Problem::new(&rows, problem.labels()).unwrap()).separator;
    assert_eq!(separator.accepted().len(), 1);

    let textbook = Perceptron::new().in_order().tie(Tie::Mistake).fit(&problem);
    let check = textbook
        .novikoff(&problem, &separator.over(&cells))
        .unwrap();
    assert_eq!((check.mistakes, check.bound, check.held), (5, 10.0, true));
    assert!(Perceptron::new().in_order().fit(&problem).mistakes <= 4);
}

/// The most mistakes over every order, by search over twice the weights, then twice the bias.
fn most_mistakes(
    state: Vec<i32>,
    p: usize,
    variant: (Bias, Tie),
    known: &mut HashMap<Vec<i32>, Vec<u32>>,
) -> Vec<u32> {
    if let Some(order) = known.get(&state) {
        return order.clone();
    }
    let (bias, mut longest) = (state.len() - 1, Vec::new());
    for cell in 0..bias {
        let (score, y) = (state[cell] + state[bias], if cell < p { 2 } else { -2 });
        if (score > 0) != (cell < p) || (score == 0 && variant.1 == Tie::Mistake) {
            let mut next = state.clone();
            next[cell] += y;
            next[bias] += if variant.0 == Bias::Learned { y } else { 0 };
            let order = [vec![cell as u32], most_mistakes(next, p, variant, known)].concat();
            longest = std::cmp::max_by_key(longest, order, Vec::len);
        }
    }
    known.insert(state, longest.clone());
    longest
}

#[test]
fn third_each_worst_case_is_exact() {
    for bias in [Bias::Learned, Bias::Fixed, Bias::None] {
        for tie in [Tie::Rejects, Tie::Mistake] {
            let perceptron = Perceptron::new()
                .in_order()
                .max_epochs(1)
                .bias(bias)
                .tie(tie);
            for (p, q) in (0..5).flat_map(|p| (0..5).map(move |q| (p, q))) {
                let start = [vec![0; p + q], vec![-i32::from(bias == Bias::Fixed)]].concat();
                let order = most_mistakes(start, p, (bias, tie), &mut HashMap::new());
                let bounds = perceptron.minterm_bounds(p as u32, q as u32);
                assert_eq!(
                    bounds.worst_case,
                    order.len() as u64,
                    "{bias:?} {tie:?} {p} {q}"
                );
                assert!(bounds.worst_case <= bounds.novikoff);

                let rows = Rows::from_lists(p + q, order.chunks(1)).unwrap();
                let labels: Vec<_> = order.iter().map(|&cell| cell < p as u32).collect();
                if let Ok(problem) = Problem::new(&rows, &labels) {
                    assert_eq!(perceptron.fit(&problem).mistakes, bounds.worst_case);
                }
            }
        }
    }
}

struct LengthDivisibleBy(usize);

impl Predicate for LengthDivisibleBy {
    fn name(&self) -> String {
        format!("length divisible by {}", self.0)
    }

    fn holds(&self, word: Word<'_>) -> bool {
        word.len().is_multiple_of(self.0)
    }
}

#[test]
fn fourth_a_large_modulus_need_not_split_a_cell() {
    let corpus = corpus(&all_strings("a", 30));
    let rows = truth_vectors([&LengthDivisibleBy(3)], &corpus).unwrap();
    let conflicts = |m: usize| {
        let labels: Vec<_> = corpus.iter().map(|word| word.len() % m == 0).collect();
        MintermSeparator::fit(&Problem::new(&rows, &labels).unwrap())
            .conflicts
            .len()
    };
    assert_eq!(
        conflicts(3),
        0,
        "3 > 2¹, and yet one predicate decides the language"
    );

    let predicates = Families::new().with_predicate(LengthDivisibleBy(3));
    let split = SplitCell::find(&predicates, corpus.alphabet(), 3).unwrap();
    assert_eq!((split.modulus(), split.outside().len()), (2, 1));
    assert!(conflicts(split.modulus()) > 0);

    assert_eq!(
        SplitCell::find(&predicates, corpus.alphabet(), 1),
        Err(Error::LengthBudget(1))
    );
    assert_eq!(
        SplitCell::find(&predicates, &Alphabet::new(), 9),
        Err(Error::EmptyAlphabet)
    );
}

#[test]
fn fifth_at_most_one_final_c_is_always_true() {
    let strings = all_strings("abc", 5);
    let corpus = corpus(&strings);
    let twice: Pattern = "<c $> >= 2".parse().unwrap();
    assert!(corpus.iter().all(|word| !twice.holds(word)));

    let meant: Grammar = "alphabet: a b c\n !<c $>".parse().unwrap();
    let (separator, atoms) = MintermSeparator::from_formula(meant.formula()).unwrap();
    let rows = truth_vectors(atoms, &corpus).unwrap();
    let rejected = strings
        .iter()
        .zip(rows.iter())
        .filter(|(_, row)| !separator.accepts(row));
    let final_c: BTreeSet<_> = strings.iter().filter(|s| s.ends_with('c')).collect();
    assert_eq!(
        rejected.map(|(string, _)| string).collect::<BTreeSet<_>>(),
        final_c
    );
}
