//! Invented languages of the kind that a phonologist has: short words of IPA syllables, some
//! segments far commoner than others, and a few well-known processes.

use anyhow::{Result, ensure};
use rand::{
    Rng,
    seq::{IndexedRandom, SliceRandom},
};
use subreg::automata::Dfa;
use subreg::base::{Dataset, Tokenizer};
use subreg::classes::Grammar;

const VOWELS: [&str; 6] = ["a", "o", "æ", "ø", "i", "e"];
const CONSONANTS: [&str; 14] = [
    "p", "t", "k", "b", "d", "ɡ", "m", "n", "ŋ", "s", "ʃ", "t͡ʃ", "l", "r",
];

const PROCESSES: [&str; 10] = [
    // Backness harmony, to which i and e are neutral.
    "!((<a> | <o>) & (<æ> | <ø>))",
    // Rounding spreads to the right, unless i blocks it.
    "![a o æ ø i]<o a> & ![a o æ ø i]<ø æ>",
    // Sibilant harmony, in both directions and in one.
    "!<s .. ʃ> & !<ʃ .. s>",
    "!<s .. ʃ> & !<s .. t͡ʃ>",
    // Liquid dissimilation.
    "![l r]<l l> & ![l r]<r r>",
    // Final devoicing.
    "!<b $> & !<d $> & !<ɡ $>",
    // A nasal takes the place of a following stop.
    "!<n p> & !<n k> & !<m t> & !<m k>",
    // No initial velar nasal, and no coronal stop before i.
    "!<^ ŋ>",
    "!<t i> & !<d i>",
    // At most one voiced stop.
    "![b d ɡ]<b d> & ![b d ɡ]<d b> & !(<b> >= 2) & !(<d> >= 2)",
];

/// The vowels and the consonants, each from the commonest down.
pub(super) struct Phonology([Vec<&'static str>; 2]);

impl Phonology {
    pub(super) fn new(rng: &mut impl Rng) -> Self {
        let mut classes = [VOWELS.to_vec(), CONSONANTS.to_vec()];
        classes.iter_mut().for_each(|class| class.shuffle(rng));
        Self(classes)
    }

    /// One to three of the processes.
    pub(super) fn grammar(&self, rng: &mut impl Rng) -> Result<Grammar> {
        let count = rng.random_range(1..=3);
        let lines: Vec<_> = PROCESSES.choose_multiple(rng, count).copied().collect();
        Ok(format!(
            "alphabet: {}\n{}",
            self.0.concat().join(" "),
            lines.join("\n")
        )
        .parse()?)
    }

    /// As many good words as bad. In `pairs`, each bad word is a good one with a segment changed.
    pub(super) fn words(
        &self,
        dfa: &Dfa,
        rows: usize,
        pairs: bool,
        rng: &mut impl Rng,
    ) -> Result<Dataset> {
        let mut words = Vec::new();
        for _ in 0..rows * 5000 {
            if words.len() >= rows {
                break;
            }
            let shape = shape(rng);
            let good: Vec<_> = shape
                .iter()
                .map(|&class| self.segment(class, rng))
                .collect();
            let bad = if pairs {
                let (mut bad, at) = (good.clone(), rng.random_range(0..good.len()));
                bad[at] = self.segment(shape[at], rng);
                bad
            } else {
                self::shape(rng)
                    .iter()
                    .map(|&class| self.segment(class, rng))
                    .collect()
            };
            if dfa.accepts_texts(&good) && !dfa.accepts_texts(&bad) {
                words.extend([(good.join(" "), true), (bad.join(" "), false)]);
            }
        }
        ensure!(words.len() >= rows, "bad words are too rare");
        Ok(Dataset::labelled(words, Tokenizer::Spaces)?)
    }

    fn segment(&self, class: usize, rng: &mut impl Rng) -> &'static str {
        let class = &self.0[class];
        class[(rng.random::<f64>().powf(1.7) * class.len() as f64) as usize]
    }
}

/// One to four syllables of the form (C)V(C), with 0 for a vowel and 1 for a consonant.
fn shape(rng: &mut impl Rng) -> Vec<usize> {
    let syllables = (0..rng.random_range(1..=4)).flat_map(|_| {
        [
            rng.random_bool(0.9).then_some(1),
            Some(0),
            rng.random_bool(0.35).then_some(1),
        ]
    });
    syllables.flatten().collect()
}
