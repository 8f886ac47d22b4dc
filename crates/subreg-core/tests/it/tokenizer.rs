use proptest::{collection::vec, prelude::*, sample::select};
use subreg_core::{Alphabet, Corpus, Error, Tokenizer, limits};

const PIECES: &[&str] = &[
    "a", "e", "é", "\u{301}", "\u{361}", "ʃ", " ", ";", "語", "가", "\u{11a8}", "🇫", "\u{200d}",
    "ः",
];

proptest! {
    #![proptest_config(crate::seeded())]

    /// `split` starts from an empty alphabet, so it never takes the path for known characters.
    #[test]
    fn a_word_splits_the_same_whatever_came_before(texts in vec(vec(select(PIECES), 0..6), 40)) {
        let texts: Vec<_> = texts.iter().map(|pieces| pieces.concat()).collect();
        let inventory = Alphabet::from_symbols(["ae", "aeé", "ʃ"]).unwrap();
        for tokenizer in [Tokenizer::Characters, Tokenizer::LongestMatch(inventory)] {
            let corpus = Corpus::parse(&texts, &tokenizer).unwrap();
            for (word, text) in corpus.iter().zip(&texts) {
                prop_assert_eq!(word.texts().collect::<Vec<_>>(), tokenizer.split(text).unwrap());
            }
        }
    }

    #[test]
    fn the_plainest_tokenizer_reads_its_own_writing(
        word in vec(select(&["a", "t͡ʃ", "t͡", "\u{301}", "ness", "a b", ";", "é"][..]), 0..5),
    ) {
        let tokenizer = Tokenizer::for_alphabet(&Alphabet::from_symbols(&word).unwrap());
        prop_assert_eq!(tokenizer.split(&tokenizer.join(word.clone())).unwrap(), word);
    }
}

#[test]
fn accents_compose_and_case_is_kept() {
    let corpus = Corpus::parse(["éE", "e\u{301}E"], &Tokenizer::Characters).unwrap();
    assert!(corpus.alphabet().texts().eq(["E", "é"]));
    assert_eq!(
        corpus.get(0).unwrap().symbols(),
        corpus.get(1).unwrap().symbols()
    );
}

#[test]
fn a_refused_word_leaves_the_corpus_whole() {
    let mut corpus = Corpus::parse(["a"], &Tokenizer::Characters).unwrap();
    let before = corpus.clone();
    let long = "a".repeat(limits::WORD_LENGTH.max + 1);
    let refused = corpus.push_str(&long, &Tokenizer::Characters);
    assert_eq!(refused, Err(Error::Limit(&limits::WORD_LENGTH)));
    assert_eq!(corpus, before);
}
