use std::collections::BTreeMap;

use proptest::prelude::*;
use subreg_automata::{DEFAULT_BUDGET, Dfa, LanguageClass};
use subreg_classes::{Class, Lt, Pt};
use subreg_core::{Corpus, Family};

use crate::strategies::*;

/// Whether two of `words` have one truth vector and different labels.
fn splits(dfa: &Dfa, family: &dyn Family, words: &Corpus) -> bool {
    let witness = family.witness(dfa.alphabet()).unwrap();
    let mut labels = BTreeMap::new();
    words.iter().any(|word| {
        let label = dfa.accepts(word);
        labels.insert(witness.truth_vector(word).unwrap(), label) == Some(!label)
    })
}

/// Whether the language splits a cell, with the pair checked if it does.
pub(crate) fn is_split(dfa: &Dfa, family: &dyn Family) -> bool {
    let Some(pair) = dfa.split_cell(family, DEFAULT_BUDGET).unwrap() else {
        return false;
    };
    let mut words = Corpus::new(dfa.alphabet().clone());
    pair.iter()
        .for_each(|texts| words.push_texts(texts).unwrap());
    assert!(dfa.accepts_texts(&pair[0]) && splits(dfa, family, &words));
    true
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_split_is_found_whenever_enumeration_has_one(
        dfa in dfa(),
        class in prop::sample::select(&["lt:1", "lt:2", "pt:1", "pt:2", "ltt:1:2", "ltt:2:1", "tsl:2:a b"][..]),
    ) {
        let class: Class = class.parse().unwrap();
        prop_assert!(is_split(&dfa, &class) || !splits(&dfa, &class, &strings(dfa.alphabet(), 6)));
    }

    #[test]
    fn a_strict_language_is_a_union_of_cells_at_its_k(dfa in dfa()) {
        let k = |class| dfa.forbidden(class, DEFAULT_BUDGET).unwrap().map(|f| f.k());
        prop_assert!(k(LanguageClass::Sl).is_none_or(|k| !is_split(&dfa, &Lt::new(k))));
        prop_assert!(k(LanguageClass::Sp).is_none_or(|k| !is_split(&dfa, &Pt::new(k))));
    }
}

#[test]
fn only_the_predicates_that_matter_are_run() {
    let symbols = Vec::from_iter(('a'..='z').map(String::from)).join(" ");
    let dfa = language(&symbols, "(<a b c> | <x y z>) & !(<q q q> & <^ e>)");
    assert!(!is_split(&dfa, &Lt::new(3)));
    assert!(is_split(&dfa, &Lt::new(2)));
}
