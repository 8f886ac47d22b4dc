use subreg_classes::Grammar;
use subreg_synth::{Error, Sampler};

use crate::oracle::*;

/// What each insertion, deletion and substitution makes of `text`.
fn edits(grammar: &Grammar, text: &str) -> Vec<String> {
    let mut edits = Vec::new();
    for (before, after) in (0..=text.len()).map(|at| text.split_at(at)) {
        let symbols = || grammar.alphabet().texts();
        edits.extend(symbols().map(|symbol| [before, symbol, after].concat()));
        if let Some(rest) = after.get(1..) {
            edits.extend(
                symbols()
                    .chain([""])
                    .map(|symbol| [before, symbol, rest].concat()),
            );
        }
    }
    edits
}

#[test]
fn pairs_are_uniform_over_every_string_and_edit() {
    // The last has so many states that its pairs are found by trial.
    for formula in [
        "!<a a> & !<b $>",
        "<a .. b>",
        "<a> % 2 = 0",
        "!<a b> & !(<c> >= 300)",
    ] {
        let (grammar, dfa) = language("a b c d", formula);
        let mut all = Vec::new();
        for text in all_strings(&grammar, true, 3) {
            let misses = edits(&grammar, &text)
                .into_iter()
                .filter(|edit| !accepts(&grammar, edit));
            all.extend(misses.map(|miss| vec![text.clone(), miss]));
        }
        let data = Sampler::new(&dfa, 1)
            .near_misses(40 * all.len(), 3..=3)
            .unwrap();
        assert!(
            data.labels()
                .unwrap()
                .chunks(2)
                .all(|pair| pair == [true, false])
        );
        assert_uniform(texts(data.corpus()).chunks(2).map(Vec::from).collect(), all);
    }
}

#[test]
fn a_seed_fixes_the_pairs_for_good() {
    let data = Sampler::new(&language("a b c", "!<a a>").1, 1).near_misses(2, 5..=9);
    assert_eq!(
        texts(data.unwrap().corpus()),
        ["bacbaccbb", "bacbaacbb", "cbacbbcc", "cbaacbbcc"]
    );
}

#[test]
fn pairs_that_do_not_exist_are_an_error() {
    let found = |formula| match Sampler::new(&language("a b", formula).1, 1)
        .distinct()
        .near_misses(20, 5..=9)
    {
        Err(Error::TooFewPairs { found, .. }) => found,
        other => panic!("{other:?}"),
    };
    assert_eq!([found("true"), found("false"), found("!<b>")], [0, 0, 5]);
}

#[test]
fn pairs_are_found_where_trial_finds_none() {
    let (_, dfa) = language("a b", "<a> & !(<b> >= 300)");
    let data = Sampler::new(&dfa, 1).near_misses(5, 100..=100).unwrap();
    let counts = texts(data.corpus())
        .into_iter()
        .map(|text| text.matches('a').count());
    assert!(counts.eq([1, 0].repeat(5)));
}
