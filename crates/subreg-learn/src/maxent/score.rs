//! The three scores of a word, and the thresholds that turn them into labels.

use std::f64::consts::LN_2;

use subreg_core::{Corpus, Word};

use super::{
    lexicon::Lexicon,
    model::{Phonotactics, Table},
};
use crate::Error;

/// The share of the training words that may fall below a threshold.
const REJECTED: f64 = 0.05;

/// A way to grade a word. Each is finite, and shifted by a constant so that a word is accepted if
/// and only if it scores above 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Score {
    /// The log-probability, less a threshold that 95% of the training words exceed.
    #[default]
    Total,
    /// The log-probability for each symbol, the end of the word counting as one, less a threshold
    /// that 95% of the training words exceed. Use it to compare words of different lengths.
    PerSymbol,
    /// How well the symbols on each tier go together: the sum of the negative centred weights of
    /// their grams or, if there are none, the least weight. The threshold is −ln 2, a gram half as
    /// common as chance would have it. A model without tiers uses its local grams.
    Tier,
}

/// What a symbol unseen in training costs: enough that any known symbol would do better.
#[derive(Clone, Copy, Debug)]
pub(super) struct Unseen {
    /// The weight of each local gram that spans it.
    gram: f64,
    /// In place of its emission.
    symbol: f64,
    /// In place of a centred weight.
    pub(super) centred: f64,
}

fn least(values: &[f64]) -> f64 {
    values.iter().fold(0.0, |least, value| value.min(least))
}

impl Unseen {
    pub(super) fn new(tables: &[Table], emissions: &[f64], tokens: f64) -> Self {
        // A known symbol would also change up to k grams of each tier that it is on.
        let spread = |table: &Table| {
            let greatest = table
                .weights
                .iter()
                .fold(0.0, |max, weight| weight.max(max));
            table.layer.k as f64 * (greatest - least(&table.weights))
        };
        let worst = |table: &Table| table.layer.k as f64 * least(&table.centred);
        let novelty = (tokens + 3.0).ln();
        Self {
            gram: least(&tables[0].weights),
            symbol: least(emissions) - novelty - tables[1..].iter().map(spread).sum::<f64>(),
            centred: tables.iter().map(worst).sum::<f64>() - novelty,
        }
    }
}

/// Scores words one at a time, with no allocation. See [`Phonotactics::scorer`].
#[derive(Clone, Copy, Debug)]
pub struct PhonotacticScorer<'a> {
    model: &'a Phonotactics,
    kind: Score,
}

impl PhonotacticScorer<'_> {
    /// The score of `word`, which must be numbered by the model's alphabet or an extension of it,
    /// as [`Corpus::over`] ensures. A word with a symbol unseen in training scores lower than it
    /// would with any known symbol in that place.
    pub fn score(&self, word: Word<'_>) -> f64 {
        let model = self.model;
        let score = match self.kind {
            Score::Total => model.log_probability(word),
            Score::PerSymbol => model.log_probability(word) / (word.len() + 1) as f64,
            Score::Tier => model.harmony(word),
        };
        score - self.threshold()
    }

    /// What is subtracted from each score.
    pub fn threshold(&self) -> f64 {
        match self.kind {
            Score::Total => self.model.saved.thresholds[0],
            Score::PerSymbol => self.model.saved.thresholds[1],
            Score::Tier => -LN_2,
        }
    }
}

impl Phonotactics {
    /// A scorer of one word at a time.
    pub fn scorer(&self, kind: Score) -> PhonotacticScorer<'_> {
        PhonotacticScorer { model: self, kind }
    }

    /// The score of each of `words`, whatever their alphabet.
    pub fn scores(&self, words: &Corpus, kind: Score) -> Result<Vec<f64>, Error> {
        let (words, scorer) = (words.over(self.alphabet())?, self.scorer(kind));
        Ok(words.iter().map(|word| scorer.score(word)).collect())
    }

    /// The natural logarithm of the probability of `word`, which is numbered as for a
    /// [`PhonotacticScorer`].
    ///
    /// The normaliser is exact up to 64 symbols past the longest training word, and extrapolated
    /// from there.
    pub fn log_probability(&self, word: Word<'_>) -> f64 {
        let mut total = self.lengths.offset(word.len());
        for symbol in word.symbols() {
            total += self
                .emissions
                .get(symbol.index())
                .unwrap_or(&self.unseen.symbol);
        }
        for (i, table) in self.tables.iter().enumerate() {
            table
                .layer
                .walk(self.inventory.read(word), i == 0, |cell, _| {
                    total += cell.map_or(self.unseen.gram, |cell| table.weights[cell]);
                });
        }
        total
    }

    fn harmony(&self, word: Word<'_>) -> f64 {
        let unseen = self.inventory.read(word).filter(Option::is_none).count();
        let (mut faults, mut lowest) = (unseen as f64 * self.unseen.centred, None::<f64>);
        let has_tiers = self.tables.len() > 1;
        for table in &self.tables[usize::from(has_tiers)..] {
            // Which symbol comes first or last on a tier is no matter of harmony.
            let counts = |&cell: &usize| !has_tiers || table.layer.is_interior(cell);
            table
                .layer
                .walk(self.inventory.read(word), !has_tiers, |cell, _| {
                    if let Some(weight) = cell.filter(counts).map(|cell| table.centred[cell]) {
                        faults += weight.min(0.0);
                        lowest = Some(lowest.map_or(weight, |lowest| lowest.min(weight)));
                    }
                });
        }
        if faults < 0.0 {
            faults
        } else {
            lowest.unwrap_or(0.0)
        }
    }

    /// Sets the thresholds from the training words.
    pub(super) fn calibrated(mut self, lexicon: &Lexicon) -> Self {
        let words = lexicon.words.iter();
        let mut totals: Vec<_> = words
            .clone()
            .map(|word| self.log_probability(word))
            .collect();
        let means = totals
            .iter()
            .zip(words)
            .map(|(total, word)| total / (word.len() + 1) as f64);
        let mut means: Vec<_> = means.collect();
        self.saved.thresholds = [&mut totals, &mut means].map(|scores| {
            let rank = (REJECTED * scores.len() as f64) as usize;
            // Words that tie with this one, to the solver's tolerance, are accepted with it.
            *scores.select_nth_unstable_by(rank, f64::total_cmp).1 - 0.01
        });
        self
    }
}
