//! Enumeration, and the chi-squared test.

use std::collections::BTreeMap;

use subreg_automata::{DEFAULT_BUDGET, Dfa};
use subreg_classes::Grammar;
use subreg_core::{Corpus, Tokenizer};

/// A grammar over one-letter `symbols`, and its automaton.
pub(crate) fn language(symbols: &str, formula: &str) -> (Grammar, Dfa) {
    let grammar: Grammar = format!("alphabet: {symbols}\n{formula}").parse().unwrap();
    let dfa = Dfa::compile(grammar.alphabet(), grammar.formula(), DEFAULT_BUDGET).unwrap();
    (grammar, dfa)
}

pub(crate) fn accepts(grammar: &Grammar, text: &str) -> bool {
    let corpus = Corpus::parse([text], &Tokenizer::Characters).unwrap();
    grammar.accepts(corpus.get(0).unwrap())
}

pub(crate) fn texts(corpus: &Corpus) -> Vec<String> {
    corpus.iter().map(|word| word.texts().collect()).collect()
}

/// Every string of this `length` and `label`, in order.
pub(crate) fn all_strings(grammar: &Grammar, label: bool, length: usize) -> Vec<String> {
    let longer = |s: &String| Vec::from_iter(grammar.alphabet().texts().map(|x| format!("{s}{x}")));
    let mut all = (0..length).fold(vec![String::new()], |all, _| {
        all.iter().flat_map(longer).collect()
    });
    all.retain(|text| accepts(grammar, text) == label);
    all
}

pub(crate) fn tally<T: Ord>(items: impl IntoIterator<Item = T>) -> BTreeMap<T, usize> {
    let mut counts = BTreeMap::new();
    items
        .into_iter()
        .for_each(|item| *counts.entry(item).or_default() += 1);
    counts
}

/// Fails unless `sample` looks like independent uniform draws from `population`, at p = 0.001 on
/// either side.
pub(crate) fn assert_uniform<T: Ord>(sample: Vec<T>, population: Vec<T>) {
    let scale = sample.len() as f64 / population.len() as f64;
    let (observed, weights) = (tally(sample), tally(population));
    assert!(observed.keys().eq(weights.keys()));
    let terms = observed
        .values()
        .zip(weights.values())
        .map(|(&seen, &weight)| {
            let expected = weight as f64 * scale;
            (seen as f64 - expected).powi(2) / expected
        });
    // Wilson and Hilferty: the cube root of the mean term is close to normal.
    let freedom = (weights.len() - 1) as f64;
    let variance = 2.0 / (9.0 * freedom);
    let z = ((terms.sum::<f64>() / freedom).cbrt() - 1.0 + variance) / variance.sqrt();
    assert!(z.abs() < 3.09, "z = {z}");
}
