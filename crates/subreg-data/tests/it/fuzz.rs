//! No input makes a parser panic, and the fast paths agree with the tokenizer.
//! Set `PROPTEST_CASES` for a longer run.

use proptest::{collection::vec, prelude::*, sample::select};
use subreg_core::{Alphabet, Corpus, Tokenizer};
use subreg_data::{
    Delimiter, Reader, Symbols,
    morphology::{Lexicon, Protocol},
};

const PIECES: [&str; 49] = [
    "sep=;\n",
    "*",
    "(a)",
    "Some title",
    "a;b;",
    "\n",
    "\n",
    "\n",
    "\r",
    "\r\n",
    "\t",
    "\t",
    ",",
    ",",
    ";",
    " ",
    " ",
    "\"",
    "\"\"",
    "'",
    "|",
    "a",
    "ʃ",
    "t͡",
    "\u{301}",
    "\u{a0}",
    "\u{feff}",
    "0",
    "1",
    "2",
    "-1",
    "1.200",
    ".",
    "+",
    "-",
    "word",
    "label",
    "count",
    "rating",
    "subject",
    "true",
    "total",
    "NA",
    "# a note",
    "2 2\n",
    "word,segmentation\n",
    "<un<",
    ">ly>",
    "unkindness",
];

fn files() -> impl Strategy<Value = String> {
    vec(select(&PIECES[..]), 0..24).prop_map(|pieces| pieces.concat())
}

fn readers() -> impl Strategy<Value = Reader> {
    let model = |symbols: [&str; 2]| {
        let alphabet = Alphabet::from_symbols(symbols).unwrap();
        Reader::new().for_model(&Tokenizer::for_alphabet(&alphabet), &alphabet)
    };
    select(vec![
        Reader::new(),
        Reader::new().header(true),
        Reader::new().header(false).string_column(2),
        Reader::new().delimiter(Delimiter::SPACE),
        Reader::new().symbols(Symbols::Separator('ʃ')),
        model(["a", "1"]),
        model(["a", "word"]),
    ])
}

fn read_every_way(reader: &Reader, file: &str, cut: usize) {
    use std::io::Read;

    let table = reader.read_bytes("f", file);
    let (first, rest) = file.as_bytes().split_at(cut % (file.len() + 1));
    if let Ok(batches) = reader.stream_from("f", first.chain(rest)) {
        batches.for_each(drop);
    }
    if let Ok(table) = table {
        let rows = 0..table.dataset().len();
        assert!(rows.clone().all(|row| table.text(row).is_some()));
        assert!(rows.map(|row| table.line(row)).is_sorted_by(|a, b| a < b));
        assert!(!table.layout().to_string().contains('\n'));
        assert!(
            table
                .mean_ratings()
                .iter()
                .flat_map(|r| r.means())
                .all(|x| x.is_finite())
        );
    }
    let _ = reader.read_feature_table_bytes("f", file);
    let _ = Lexicon::read_bytes(reader, "f", file).and_then(|words| Protocol::new().apply(&words));
}

proptest! {
    #![proptest_config(crate::seeded(5000))]

    #[test]
    fn nothing_panics(reader in readers(), file in files(), cut: usize) {
        read_every_way(&reader, &file, cut);
    }

    #[test]
    fn a_string_splits_alike_whatever_came_before(
        strings in vec("[ab ;,ʃx\u{301}\u{361}]{0,7}", 1..6),
    ) {
        let alphabet = Alphabet::from_symbols(["a", "b", "ʃ", "á"]).unwrap();
        let reader = Reader::new().for_model(&Tokenizer::Characters, &alphabet);
        let alone = strings.iter().flat_map(|text| crate::words(&reader.parse(&[text]).unwrap()));
        let together = crate::words(&reader.parse(&[&strings[..]; 3].concat()).unwrap());
        prop_assert_eq!(&together[2 * strings.len()..], alone.collect::<Vec<_>>());
    }

    #[test]
    fn the_reader_splits_as_the_tokenizer_does(
        strings in vec("([ab ;ʃéᵊ中Ͱकि가\u{11a8}\u{301}\u{361}\u{a0}]|abababab){0,9}", 0..6),
        symbols in select(vec![Symbols::Characters, Symbols::Spaces, Symbols::Separator(';'), Symbols::Separator('ʃ')]),
    ) {
        // The tables learn from a string once its symbols are known, and answer the time after.
        let strings = [&strings[..]; 3].concat();
        let corpus = Reader::new().symbols(symbols).parse(&strings).unwrap();
        prop_assert_eq!(corpus, Corpus::parse(&strings, &symbols.into()).unwrap());
    }
}

proptest! {
    #![proptest_config(crate::seeded(20))]

    /// So few letters that most endings pass for affixes.
    #[test]
    fn the_segmenter_takes_only_what_a_word_has(words in vec("[aʃİ]{0,7}", 500..1500)) {
        for (word, affixes) in Lexicon::from_words(&words).iter() {
            let word = word.to_lowercase();
            let prefixes = affixes.iter().filter_map(|affix| affix.strip_suffix('-'));
            prop_assert!(affixes.len() < word.chars().count().max(1));
            prop_assert!(prefixes.take(1).all(|prefix| word.starts_with(prefix)));
        }
    }
}
