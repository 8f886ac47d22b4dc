//! Made-up lexicons whose tiers are known.

use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use subreg_classes::Class;
use subreg_core::{Corpus, Dataset, Tokenizer};

const CONSONANTS: &str = "tksnlmrpʃdbghvj";
const VOWELS: &str = "aiäeouöy";

/// Two series of symbols, of which each word keeps to one or, if it `alternates`, changes each time.
#[derive(Clone, Copy)]
pub(crate) struct Process {
    series: [&'static str; 2],
    alternates: bool,
}

/// The vowels i and e are neutral.
pub(crate) const BACKNESS: Process = Process {
    series: ["aou", "äöy"],
    alternates: false,
};
pub(crate) const SIBILANTS: Process = Process {
    series: ["s", "ʃ"],
    alternates: false,
};
pub(crate) const LIQUIDS: Process = Process {
    series: ["l", "r"],
    alternates: true,
};

impl Process {
    fn apply(self, word: &mut [char]) {
        let series = self.series.map(|series| Vec::from_iter(series.chars()));
        let mut last = None;
        for symbol in word {
            let place = |side: usize| Some((side, series[side].iter().position(|s| s == symbol)?));
            if let Some((own, place)) = place(0).or(place(1)) {
                let side = last.map_or(own, |last| last ^ usize::from(self.alternates));
                (*symbol, last) = (series[side][place], Some(side));
            }
        }
    }
}

/// Words of two to four syllables. Each escapes each of `processes` at the rate `exceptions`.
pub(crate) fn words(
    count: usize,
    processes: &[Process],
    exceptions: f64,
    seed: u64,
) -> Vec<String> {
    // The first symbols are the commonest.
    let skewed = |symbols: &str| {
        let ranked = symbols.chars().zip(2..);
        Vec::from_iter(ranked.flat_map(|(symbol, rank)| vec![symbol; 60 / rank]))
    };
    let (consonants, vowels) = (skewed(CONSONANTS), skewed(VOWELS));
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let word = |_| {
        let mut word = Vec::new();
        for _ in 0..rng.random_range(2..=4) {
            let slots = [&consonants, &vowels, &consonants];
            for slot in &slots[..2 + usize::from(rng.random_bool(0.3))] {
                word.push(*slot.choose(&mut rng).unwrap());
            }
        }
        for process in processes {
            if !rng.random_bool(exceptions) {
                process.apply(&mut word);
            }
        }
        String::from_iter(word)
    };
    (0..count).map(word).collect()
}

/// Words of sixty syllables or so. With `exceptions`, one in seven escapes `process`.
pub(crate) fn long_words(count: usize, process: Process, exceptions: bool) -> Vec<String> {
    let parts = words(20 * count, &[], 0.0, 1);
    let join = |(row, parts): (usize, &[String])| {
        let mut word = Vec::from_iter(parts.concat().chars());
        if !exceptions || row % 7 > 0 {
            process.apply(&mut word);
        }
        String::from_iter(word)
    };
    parts.chunks(20).enumerate().map(join).collect()
}

pub(crate) fn corpus(words: impl IntoIterator<Item: AsRef<str>>) -> Corpus {
    Corpus::parse(words, &Tokenizer::Characters).unwrap()
}

pub(crate) fn dataset(words: impl IntoIterator<Item: AsRef<str>>) -> Dataset {
    Dataset::new(corpus(words), Tokenizer::Characters)
}

/// The symbols of each tier among `classes`, run together, in sorted order.
pub(crate) fn tiers(classes: &[Class]) -> Vec<String> {
    let tier = |class: &Class| match class {
        Class::Tsl(tsl) => Some(tsl.tier().listed().concat()),
        _ => None,
    };
    let mut tiers: Vec<_> = classes.iter().filter_map(tier).collect();
    tiers.sort();
    tiers
}

/// Every string of `length` over `alphabet`.
pub(crate) fn strings(alphabet: &str, length: usize) -> Vec<String> {
    (0..length).fold(vec![String::new()], |shorter, _| {
        let extend = |start| {
            alphabet
                .chars()
                .map(move |symbol| format!("{start}{symbol}"))
        };
        shorter.iter().flat_map(extend).collect()
    })
}

/// The `k`-grams of `word` on `tier`, or on all its symbols, padded with k − 1 markers.
pub(crate) fn grams(word: &str, k: usize, tier: Option<&str>) -> Vec<String> {
    let kept = word
        .chars()
        .filter(|&s| tier.is_none_or(|tier| tier.contains(s)));
    let padded = [vec!['^'; k - 1], kept.collect(), vec!['$'; k - 1]].concat();
    padded.windows(k).map(String::from_iter).collect()
}
