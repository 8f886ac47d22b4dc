use std::collections::BTreeSet;

use proptest::prelude::*;
use subreg_classes::{Class, Error, Language, Lt, Ltt, Sl, Sp, Tsl};
use subreg_core::{
    Alphabet, Corpus, Error as CoreError, Families, Family, FeatureMap, Tokenizer, TruthVector,
    limits,
};

use crate::strategies::*;

fn check_against_evaluator(class: &Class, symbols: &[&str], corpus: &Corpus) {
    let witness = class.witness(&alphabet(symbols)).unwrap();
    let universe: Vec<_> = witness
        .keys()
        .map(|k| (k, witness.predicate(k).unwrap()))
        .collect();
    assert_eq!(universe.len() as u128, witness.size());
    for (key, predicate) in &universe {
        let mut name = String::new();
        witness.write_name(*key, &mut name);
        assert_eq!(name, predicate.name());
        assert_eq!(witness.find(&name), Some(*key));
        assert!(*key < witness.key_bound());
    }
    // One scanner for all the words, so that what it keeps between them is tested too.
    let mut scan = witness.scanner();
    for word in corpus.iter() {
        let mut keys = Vec::new();
        scan(word, &mut keys).unwrap();
        let plain = universe
            .iter()
            .filter(|(_, p)| p.holds(word))
            .map(|&(key, _)| key);
        assert_eq!(
            BTreeSet::from_iter(keys),
            plain.collect(),
            "{class} on {word}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn scanners_match_the_plain_evaluator(class in class(PLAIN, 4), corpus in words(PLAIN)) {
        check_against_evaluator(&class, PLAIN, &corpus);
    }

    #[test]
    fn hostile_symbols_change_nothing(class in class(HOSTILE, 2), corpus in words(HOSTILE)) {
        check_against_evaluator(&class, HOSTILE, &corpus);
        prop_assert_eq!(class.to_string().parse(), Ok(class));
    }

    #[test]
    fn narrow_scanners_match_the_wide_on_long_words(
        class in class(PLAIN, 4),
        strings in proptest::collection::vec("[a-c]{0,90}d?[a-c]{0,9}", 1..5),
    ) {
        let (alphabet, corpus) = (alphabet(PLAIN), Corpus::parse(strings, &Tokenizer::Characters)?);
        let witness = class.witness(&alphabet)?;
        if let Some(mut scan) = witness.narrow_scanner() {
            for word in corpus.over(&alphabet)?.iter() {
                let mut keys = Vec::new();
                scan(word, &mut keys)?;
                let truth: TruthVector = keys.into_iter().map(u128::from).collect();
                prop_assert_eq!(truth, witness.truth_vector(word)?);
            }
        }
    }

    #[test]
    fn rows_list_each_true_predicate_once(
        classes in proptest::collection::vec(class(PLAIN, 3), 1..4),
        train in words(PLAIN),
        test in words(&["c", "d", "a"]),
    ) {
        let families = classes.into_iter().collect();
        let map = FeatureMap::fit(&families, &train).unwrap();
        prop_assert_eq!(map.names().collect::<BTreeSet<_>>().len(), map.len());

        let all = FeatureMap::side_by_side(&families, &train).unwrap();
        let names: Vec<_> = all.names().collect();
        let first = |column: usize| names.iter().position(|name| *name == names[column]).unwrap();
        let repeats = (0..all.len()).map(|c| (c, first(c))).filter(|(c, first)| c != first);
        prop_assert_eq!(all.repeats(), repeats.collect::<Vec<_>>());
        for (word, row) in test.iter().zip(map.rows(&test).unwrap().iter()) {
            let holds = |&column: &u32| map.predicate(column as usize).unwrap().holds(word);
            prop_assert_eq!(row, (0..map.len() as u32).filter(holds).collect::<Vec<_>>());
        }
    }
}

fn size(family: impl Family, symbols: usize) -> u128 {
    let alphabet = Alphabet::from_symbols((0..symbols).map(|i| i.to_string())).unwrap();
    family.witness(&alphabet).unwrap().size()
}

#[test]
fn universe_sizes_follow_the_formulas() {
    let g = |k: u32, s: u128| (1..=k).map(|l| s.pow(l)).sum::<u128>();
    let n = |k: u32, s: u128| u128::from(k - 1) + (1..=k).map(|l| g(l, s)).sum::<u128>();
    for (k, s) in [(1, 0), (1, 5), (2, 1), (2, 26), (3, 4), (6, 64)] {
        let (len, symbols) = (k as usize, s as usize);
        assert_eq!(size(Sl::new(len), symbols), n(k, s));
        assert_eq!(size(Sp::new(len), symbols), g(k, s));
        let counts = (1..=k).map(|l| n(l, s)).sum::<u128>() + 2 * g(k, s);
        assert_eq!(size(Ltt::new(len, 3), symbols), counts);
    }
}

#[test]
fn all_tiers_are_offered_under_a_budget() {
    let abc = alphabet(PLAIN);
    let families = Tsl::all_tiers(2, &abc, 56).unwrap();
    let sizes = families
        .iter()
        .map(|family| family.witness(&abc).unwrap().size());
    assert_eq!(sizes.sum::<u128>(), 1 + 3 * 4 + 3 * 9 + 16);
    assert!(matches!(
        Tsl::all_tiers(2, &abc, 55),
        Err(Error::TierBudget { .. })
    ));
}

#[test]
fn huge_universes_cost_only_what_is_attested() {
    let words: Vec<_> = (0..100_000).map(|i| format!("w{i}")).collect();
    let corpus = Corpus::parse(words.chunks(10).map(|w| w.join(" ")), &Tokenizer::Spaces).unwrap();
    let families = Families::new().with(Sl::new(6)).with(Ltt::new(2, 2));
    let map = FeatureMap::fit(&families, &corpus).unwrap();
    assert_eq!(map.len(), 10_000 * (15 + 10 + 11));
    let rows = map.rows(&corpus).unwrap();
    assert!(rows.iter().all(|row| row.len() == 36));
    let column = map.column("<w0 w1 w2 w3 w4 w5>").unwrap();
    assert!(rows.get(0).unwrap().contains(&(column as u32)));
    assert!(Sl::new(8).witness(corpus.alphabet()).is_err());
}

#[test]
fn too_many_subsequences_are_refused() {
    let corpus = Corpus::parse(["abcdefghijklmnop".repeat(100)], &Tokenizer::Characters).unwrap();
    let refused = FeatureMap::fit(&Families::new().with(Sp::new(8)), &corpus).unwrap_err();
    assert_eq!(refused, CoreError::Limit(&limits::SUBSEQUENCES));
}

#[test]
fn a_language_uses_only_its_own_predicates() {
    let abc = alphabet(PLAIN);
    assert!(Language::satisfying(&Lt::new(2), &abc, "<a b> | <a .. b>").is_err());
    assert!(Language::forbidding(&Sl::new(2), &abc, ["<a b c>"]).is_err());
}

#[test]
fn bad_class_names_are_errors() {
    for name in [
        "",
        "sl",
        "sl:0",
        "sl:99",
        "sl:2:3",
        "ltt:2:0",
        "ltt:1:1:<a b>",
        "tsl:2",
        "x:2",
    ] {
        assert!(name.parse::<Class>().is_err(), "{name}");
    }
}
