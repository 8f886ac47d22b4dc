use std::collections::BTreeSet;

use hashbrown::HashSet;
use rand::{Rng, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::{Lexicon, Sequences, sequences::Example};
use crate::{Error, Split};

/// How a [`Lexicon`] becomes labelled [`Sequences`].
///
/// Each word with affixes gives a positive row and one negative. Half the time, where there are
/// two affixes, two are swapped; otherwise one is replaced by any other. Words are split 70/15/15.
/// The [module](super) has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Protocol {
    keep_attested: bool,
    distinct: bool,
    seed: u64,
}

impl Protocol {
    /// A row for each word, and no negative that is some word's real sequence.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets whether to keep negatives that are some word's real sequence, as the paper's protocol
    /// does. They contradict the positives, and so cap the accuracy.
    pub fn keep_attested(self, keep_attested: bool) -> Self {
        Self {
            keep_attested,
            ..self
        }
    }

    /// Sets whether to keep just one row for each distinct sequence, so that no test sequence is
    /// seen in training and the test measures generalisation.
    pub fn distinct(self, distinct: bool) -> Self {
        Self { distinct, ..self }
    }

    /// Sets the seed, which is 0 at first.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Makes the negatives and the split. The lexicon must have two different affixes.
    pub fn apply(&self, lexicon: &Lexicon) -> Result<Sequences, Error> {
        let mut words: Vec<_> = lexicon.iter().filter(|word| !word.1.is_empty()).collect();
        let inventory: BTreeSet<_> = words.iter().flat_map(|word| word.1).collect();
        let inventory: Vec<_> = inventory.into_iter().collect();
        if inventory.len() < 2 {
            return Err(Error::malformed(format!(
                "fewer than two affixes were found with {}; give more words, or a column named segmentation with entries such as <un<(kind)>ness>",
                lexicon.segmentation()
            )));
        }
        let affixed = words.len();
        let attested: HashSet<_> = words.iter().map(|word| word.1).collect();
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        words.shuffle(&mut rng);
        if self.distinct {
            let mut seen = HashSet::new();
            words.retain(|word| seen.insert(word.1));
        }
        let (mut examples, mut negatives, mut attested_negatives) = (Vec::new(), HashSet::new(), 0);
        for (word, affixes) in words {
            examples.push(Example::new(word, affixes, true));
            let negative = perturb(affixes, &inventory, &mut rng);
            let is_attested = attested.contains(&negative[..]);
            attested_negatives += usize::from(is_attested);
            if (self.keep_attested || !is_attested)
                && (!self.distinct || negatives.insert(negative.clone()))
            {
                examples.push(Example::new(word, &negative, false));
            }
        }
        examples.shuffle(&mut rng);
        let split = Split::new([0.7, 0.15, 0.15])?.seed(rng.random());
        let parts = split.grouped(examples.iter().map(|row| row.word.to_lowercase()));
        Ok(Sequences {
            parts: parts.map(|rows| rows.iter().map(|&row| examples[row].clone()).collect()),
            words: affixed,
            affixes: inventory.len(),
            sequences: attested.len(),
            attested_negatives,
        })
    }
}

/// A sequence that differs from `affixes` by one swap or one replacement.
fn perturb(affixes: &[String], inventory: &[&String], rng: &mut impl Rng) -> Vec<String> {
    let mut changed = affixes.to_vec();
    let place = rng.random_range(0..affixes.len());
    if affixes.len() > 1 && rng.random() {
        changed.swap(
            place,
            (place + rng.random_range(1..affixes.len())) % affixes.len(),
        );
    }
    while changed == affixes {
        changed[place].clone_from(inventory[rng.random_range(0..inventory.len())]);
    }
    changed
}
