//! Splitting into a model's symbols.

use subreg_core::{Alphabet, Tokenizer};
use subreg_data::{Reader, Role};

use crate::words;

fn reader(symbols: &[&str]) -> Reader {
    let alphabet = Alphabet::from_symbols(symbols).unwrap();
    Reader::new().for_model(&Tokenizer::for_alphabet(&alphabet), &alphabet)
}

#[test]
fn a_string_splits_alike_however_it_is_written() {
    let (letters, phones) = (&["a", "t", "ʃ", "é"][..], &["a", "t", "tʃ", "a:"][..]);
    let affixes = &["un", "ness", "in", "ly"][..];
    for (symbols, spellings, expected) in [
        (
            letters,
            &["taʃé", "t a ʃ e\u{301}", "t;a;ʃ;é", "ta ʃé"][..],
            "t|a|ʃ|é",
        ),
        (letters, &["tʃ a", "tʃ;a"], "t|ʃ|a"),
        (letters, &["txa", "t x a"], "t|x|a"),
        (letters, &["t zh a"], "t|zh|a"),
        (letters, &["ta;at"], "t|a|;|a|t"),
        (
            phones,
            &["tʃa:ta", "tʃ a: t a", "tʃ; a:; t; a"],
            "tʃ|a:|t|a",
        ),
        (phones, &["tʃaq", "tʃ a q"], "tʃ|a|q"),
        (phones, &["t at"], "t|at"),
        (affixes, &["unness", "un ness", "un;ness"], "un|ness"),
        (affixes, &["ing"], "ing"),
        (&["New York", "in"], &["in;New York"], "in|New York"),
        (&["a", ";"], &["a;a", "a ; a"], "a|;|a"),
    ] {
        for text in spellings {
            assert_eq!(
                words(&reader(symbols).parse(&[text]).unwrap()),
                [expected],
                "{text}"
            );
        }
    }
}

#[test]
fn a_lone_new_symbol_in_a_spaced_file_stays_whole() {
    let table = reader(&["N", "G", "SH"])
        .read_bytes("f", "NG\nSH N\n")
        .unwrap();
    let corpus = table.dataset().corpus();
    assert_eq!(words(corpus), ["NG", "SH|N"]);
    assert!(corpus.alphabet().texts().eq(["N", "G", "SH", "NG"]));
}

#[test]
fn a_model_settles_what_a_file_leaves_open() {
    let table = reader(&["a", "b"])
        .read_bytes("f", "cat,ab,1\ndog,ba,1\n")
        .unwrap();
    assert_eq!(table.layout().column(Role::String), Some(2));
    assert_eq!(table.dataset().labels(), Some(&[true, true][..]));
    let table = reader(&["a", "b"]).read_bytes("f", "ab,3\nba,5\n").unwrap();
    assert_eq!(table.layout().column(Role::Rating), Some(2));
    let table = reader(&["a", "1"]).read_bytes("f", "a 1\n").unwrap();
    assert_eq!(words(table.dataset().corpus()), ["a|1"]);
}
