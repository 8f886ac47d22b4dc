//! The training words as the learner sees them: distinct, weighted, and with rare symbols pooled.

use std::{cmp::Reverse, collections::BTreeMap, fmt};

use serde::{Deserialize, Serialize};
use subreg_classes::Tier;
use subreg_core::{Alphabet, Corpus, Dataset, Word};

use super::limits;
use crate::{
    Error,
    attested::sample::{attested_rows, attested_words},
};

/// What a word that occurs n times counts for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Frequencies {
    /// n.
    Raw,
    /// log₂(1 + n), so that a word which occurs once counts once.
    #[default]
    Log,
    /// 1.
    Types,
}

impl fmt::Display for Frequencies {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Raw => "raw counts",
            Self::Log => "log counts",
            Self::Types => "types",
        })
    }
}

/// The symbols, and the *units* that weights are indexed by. A unit is one symbol or, in a large
/// alphabet, a pool of rare ones.
#[derive(Clone, Debug)]
pub(super) struct Inventory {
    pub(super) alphabet: Alphabet,
    /// By symbol.
    pub(super) unit_of: Vec<usize>,
    /// By unit.
    pub(super) symbols_of: Vec<Vec<usize>>,
}

impl Inventory {
    pub(super) fn new(alphabet: Alphabet, unit_of: Vec<usize>) -> Self {
        let mut symbols_of = vec![Vec::new(); unit_of.iter().max().map_or(0, |last| last + 1)];
        for (symbol, &unit) in unit_of.iter().enumerate() {
            symbols_of[unit].push(symbol);
        }
        Self {
            alphabet,
            unit_of,
            symbols_of,
        }
    }

    /// Gives the `kept` commonest symbols a unit each, and pools others that are on the same tiers.
    fn pooling(alphabet: &Alphabet, counts: &[f64], kept: usize, tiers: &[&Tier]) -> Self {
        let mut by_count: Vec<_> = (0..counts.len()).collect();
        by_count.sort_by_key(|&symbol| Reverse(counts[symbol].to_bits()));
        let mut own = vec![None; counts.len()];
        for &symbol in by_count.iter().take(kept) {
            own[symbol] = Some(symbol);
        }
        let mut units = BTreeMap::new();
        let unit_of = alphabet.texts().zip(own).map(|(text, own)| {
            let on: Vec<_> = tiers.iter().map(|tier| tier.contains(text)).collect();
            let next = units.len();
            *units.entry((own, on)).or_insert(next)
        });
        Self::new(alphabet.clone(), unit_of.collect())
    }

    pub(super) fn units(&self) -> usize {
        self.symbols_of.len()
    }

    /// The texts of the symbols of `unit`.
    pub(super) fn texts(&self, unit: usize) -> impl Iterator<Item = &str> {
        let symbols = self.symbols_of[unit].iter();
        symbols.filter_map(|&id| self.alphabet.text(subreg_core::Symbol::new(id as u32)))
    }

    /// The unit of each symbol of `word`, or `None` for a symbol unseen in training.
    pub(super) fn read(&self, word: Word<'_>) -> impl Iterator<Item = Option<usize>> + Clone {
        let symbols = word.symbols().iter();
        symbols.map(|symbol| self.unit_of.get(symbol.index()).copied())
    }

    /// Whether each unit is on `tier`.
    pub(super) fn members(&self, tier: &Tier) -> Result<Vec<bool>, Error> {
        let on_tier = |unit| self.texts(unit).all(|text| tier.contains(text));
        let members: Vec<_> = (0..self.units()).map(on_tier).collect();
        if !members.contains(&true) {
            return Err(Error::Setting(format!(
                "no word has a symbol of the tier {tier}; put spaces between the tier's symbols"
            )));
        }
        Ok(members)
    }
}

pub(super) struct Lexicon {
    /// Distinct and sorted, so that the order of the rows leaves no trace.
    pub(super) words: Corpus,
    pub(super) weights: Vec<f64>,
    /// The weight of each symbol's occurrences.
    pub(super) counts: Vec<f64>,
    /// The weight of the words of each length.
    pub(super) lengths: Vec<f64>,
    pub(super) inventory: Inventory,
}

impl Lexicon {
    pub(super) fn new(
        data: &Dataset,
        frequencies: Frequencies,
        tiers: &[&Tier],
    ) -> Result<Self, Error> {
        limits::TIERS.check(tiers.len())?;
        let (words, counts) = distinct(data)?;
        let weights = weigh(counts, frequencies)?;
        let longest = words.iter().map(Word::len).max().unwrap_or(0);
        let mut lengths = vec![0.0; longest + 1];
        let mut counts = vec![0.0; words.alphabet().len()];
        for (word, weight) in words.iter().zip(&weights) {
            lengths[word.len()] += weight;
            for symbol in word.symbols() {
                counts[symbol.index()] += weight;
            }
        }
        // Bigrams over this many fit the budget, unless a word is very long indeed.
        let affordable = (limits::CHOSEN_STEPS.max / (longest + 1)).isqrt();
        let kept = affordable.clamp(63, limits::UNITS);
        Ok(Self {
            inventory: Inventory::pooling(words.alphabet(), &counts, kept, tiers),
            words,
            weights,
            counts,
            lengths,
        })
    }

    pub(super) fn longest(&self) -> usize {
        self.lengths.len() - 1
    }
}

/// Each attested word once, with the total weight of its rows.
fn distinct(data: &Dataset) -> Result<(Corpus, Vec<f64>), Error> {
    let words = attested_words(data)?;
    let weights = attested_rows(data).map(|row| data.weight(row));
    let mut rows: Vec<_> = words.iter().map(Word::symbols).zip(weights).collect();
    rows.sort_unstable_by(|a, b| a.0.cmp(b.0).then(a.1.total_cmp(&b.1)));
    let (mut distinct, mut counts) = (Corpus::new(words.alphabet().clone()), Vec::new());
    for repeats in rows.chunk_by(|a, b| a.0 == b.0) {
        distinct.push(repeats[0].0)?;
        counts.push(repeats.iter().map(|row| row.1).sum());
    }
    Ok((distinct, counts))
}

fn weigh(counts: Vec<f64>, frequencies: Frequencies) -> Result<Vec<f64>, Error> {
    // Counts that average less than 1 are shares, and the penalty would swamp them.
    let unit = (counts.iter().sum::<f64>() / counts.len() as f64).min(1.0);
    let weight = |count: f64| match frequencies {
        Frequencies::Raw => count / unit,
        Frequencies::Log => (count / unit).ln_1p() / std::f64::consts::LN_2,
        Frequencies::Types => 1.0,
    };
    let weights = counts.into_iter().map(|count| weight(count).max(1e-12));
    let weights: Vec<_> = weights.collect();
    if weights.iter().sum::<f64>() > 1e12 {
        let message = "the counts add up to more than 1e12; scale them down, or count types";
        return Err(Error::Setting(message.into()));
    }
    Ok(weights)
}
