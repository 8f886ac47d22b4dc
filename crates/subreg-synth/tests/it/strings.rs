use subreg_core::{Dataset, Tokenizer};
use subreg_synth::{Error, Sampler, flip_labels, limits, suite};

use crate::oracle::*;

#[test]
fn strings_are_uniform_over_the_full_enumeration() {
    // The last two accept too few strings for trial to find.
    for formula in [
        "!<a a> & !<b .. a>",
        "<a b> % 2 = 1 | <^ d>",
        "<a> >= 4",
        "<a b .. c d>",
    ] {
        let (grammar, dfa) = language("a b c d", formula);
        for label in [true, false] {
            let all = all_strings(&grammar, label, 5);
            let sample = Sampler::new(&dfa, 1).strings(label, 40 * all.len(), 5..=5);
            assert_uniform(texts(&sample.unwrap()), all);
        }
    }
}

#[test]
fn strings_are_uniform_where_they_are_one_in_ten_to_the_twenty() {
    // Of 4^80 strings, 80 · 2^79 have a single `a` and no `b`. It is as likely in any place.
    let (_, dfa) = language("a b c d", "<a> & !(<a> >= 2) & !<b>");
    let sample = texts(
        &Sampler::new(&dfa, 1)
            .strings(true, 16_000, 80..=80)
            .unwrap(),
    );
    let places = sample.iter().map(|text| text.find('a').unwrap());
    assert_uniform(places.collect(), (0..80).collect());
}

#[test]
fn the_symbols_of_a_long_string_are_independent() {
    let (grammar, dfa) = language("a b c", "true");
    let sample = texts(&Sampler::new(&dfa, 1).strings(true, 2000, 69..=69).unwrap());
    let thirds = |text: &str| Vec::from_iter((0..23).map(|n| (n, text[3 * n..][..3].to_owned())));
    let all = |n| {
        all_strings(&grammar, true, 3)
            .into_iter()
            .map(move |text| (n, text))
    };
    assert_uniform(
        sample.iter().flat_map(|text| thirds(text)).collect(),
        (0..23).flat_map(all).collect(),
    );
}

#[test]
fn distinct_strings_over_a_large_alphabet_are_told_apart() {
    let symbols = Vec::from_iter((0..300).map(|n| format!("w{n}")));
    let (_, dfa) = language(&symbols.join(" "), "true");
    let all = Sampler::new(&dfa, 1)
        .distinct()
        .strings(true, 301, 0..=1)
        .unwrap();
    assert_eq!(tally(texts(&all)).len(), 301);
}

#[test]
fn a_balanced_set_is_spread_over_the_lengths_that_have_strings() {
    let (grammar, dfa) = language("a", "<a> % 3 = 0");
    let data = Sampler::new(&dfa, 1).balanced(48, 1..=6).unwrap();
    let lengths = tally(data.corpus().iter().map(|word| word.len()));
    assert_eq!(Vec::from_iter(lengths.into_values()), [6, 6, 12, 6, 6, 12]);
    let labels = data.labels().unwrap();
    assert!(
        data.corpus()
            .iter()
            .map(|word| grammar.accepts(word))
            .eq(labels.iter().copied())
    );
    assert!(labels[..24].contains(&true) && labels[..24].contains(&false));
}

#[test]
fn distinct_strings_can_be_drawn_to_the_last_one() {
    let (grammar, dfa) = language("a b", "!<a a>");
    let mut all: Vec<_> = (0..=9)
        .flat_map(|n| all_strings(&grammar, true, n))
        .collect();
    let mut sampler = Sampler::new(&dfa, 1).distinct();
    let mut drawn = texts(&sampler.strings(true, 100, 0..=9).unwrap());

    let left = all.len() - 100;
    let error = sampler.strings(true, left + 1, 0..=9).unwrap_err();
    assert!(matches!(error, Error::TooFewStrings { available, .. } if available == left));
    drawn.extend(texts(&sampler.strings(true, left, 0..=9).unwrap()));
    drawn.sort();
    all.sort();
    assert_eq!(drawn, all);
}

#[test]
fn an_impossible_request_is_an_error() {
    let (_, dfa) = language("a b", "<a b a>");
    let error = |count, lengths| Sampler::new(&dfa, 1).balanced(count, lengths).unwrap_err();
    let message = "no string of length 0 to 2 is accepted; ask for other lengths";
    assert_eq!(error(2, 0..=2).to_string(), message);
    assert!(matches!(
        error(2, std::ops::RangeInclusive::new(9, 5)),
        Error::NoString { .. }
    ));
    let limit = |limit| Error::Core(subreg_core::Error::Limit(limit));
    assert_eq!(
        error(usize::MAX, 3..=9),
        limit(&subreg_core::limits::SAMPLE)
    );
    assert_eq!(error(2, 3..=9_000_000), limit(&limits::COUNTS));
    assert_eq!(
        error(2, 3..=usize::MAX),
        limit(&subreg_core::limits::WORD_LENGTH)
    );
}

#[test]
fn a_seed_fixes_the_strings_for_good() {
    let (_, dfa) = language("a b c", "!<a a>");
    let draw = |seed| {
        texts(
            Sampler::new(&dfa, seed)
                .balanced(3, 6..=60)
                .unwrap()
                .corpus(),
        )
    };
    assert_eq!(
        draw(1),
        [
            "cccbcabbbccbabacbccbabbcb",
            "cbbccacccbccbaacba",
            "cbbcbbbcbabacbababbcbccccbacbccbcacababccacbbbcbccbcbabcca"
        ]
    );
    assert_ne!(draw(1), draw(2));
}

#[test]
fn a_suite_has_six_disjoint_sets() {
    let (grammar, dfa) = language("a b", "!<a a> & !<b b b>");
    let sets = suite(&dfa, 301, 1).unwrap();
    for (name, data) in &sets {
        let lengths = if name.starts_with("TestL") {
            31..=50
        } else {
            20..=29
        };
        let labels = data.labels().unwrap();
        assert_eq!(tally(labels), [(&false, 150), (&true, 151)].into());
        for (word, &label) in data.corpus().iter().zip(labels) {
            assert_eq!(grammar.accepts(word), label);
            assert!(lengths.contains(&word.len()) || !label && name.ends_with('A'));
        }
    }
    assert_eq!(
        tally(sets.iter().flat_map(|set| texts(set.1.corpus()))).len(),
        6 * 301
    );
}

#[test]
fn noise_flips_its_share_of_the_labels() {
    let data = Dataset::labelled([("a", true); 50], Tokenizer::Characters).unwrap();
    let flipped = |share, seed| {
        let noisy = flip_labels(&data, share, seed).unwrap();
        Vec::from_iter((0..50).filter(|&row| !noisy.labels().unwrap()[row]))
    };
    assert_eq!(
        [0.0, 0.2, 1.0].map(|share| flipped(share, 1).len()),
        [0, 10, 50]
    );
    assert_uniform(
        (0..2000).flat_map(|seed| flipped(0.02, seed)).collect(),
        (0..50).collect(),
    );
    assert_eq!(flip_labels(&data, 20.0, 1).unwrap_err(), Error::Share(20.0));
}
