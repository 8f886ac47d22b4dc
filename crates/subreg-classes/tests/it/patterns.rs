use proptest::prelude::*;
use subreg_classes::Pattern;
use subreg_core::{Corpus, Predicate, Tokenizer};

use crate::strategies::*;

#[test]
fn the_evaluator_follows_the_notation() {
    let cases: &[(&str, &str, Option<&[usize]>)] = &[
        ("<n g t>", "length", Some(&[2, 3, 4])),
        ("<n t>", "length", None),
        ("<a a .. b>", "abaacb", Some(&[2, 3, 5])),
        ("<a .. a>", "a", None),
        ("<a .. b $>", "abb", Some(&[0, 2])),
        ("<^ a .. a $>", "a", None),
        ("<^ ^ a>", "ab", Some(&[0])),
        ("<^ .. b>", "ab", Some(&[1])),
        ("<^ $>", "", Some(&[])),
        ("[a i]<^ i a $>", "kitab", Some(&[1, 3])),
        ("[! h]<a a>", "aha", Some(&[0, 2])),
        ("<b b> >= 2", "bbb", Some(&[0, 1, 2])),
        ("<b b> >= 2", "bbab", None),
        ("<e> % 2 = 0", "x", Some(&[])),
        ("<e> % 2 = 0", "eee", None),
    ];
    for &(text, string, expected) in cases {
        let pattern: Pattern = text.parse().unwrap();
        let corpus = Corpus::parse([string], &Tokenizer::Characters).unwrap();
        let word = corpus.get(0).unwrap();
        let found = pattern.holds(word).then(|| pattern.locate(word));
        assert_eq!(found.as_deref(), expected, "{text} on {string}");
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn monitors_match_the_plain_evaluator(pattern in pattern(&["a", "b"]), corpus in words(&["a", "b"])) {
        let monitor = pattern.monitor().unwrap();
        for word in corpus.iter() {
            let state = word.texts().fold(0, |state, symbol| monitor.step(state, symbol));
            prop_assert_eq!(monitor.accepts(state), pattern.holds(word), "{}", word);
        }
    }
}
