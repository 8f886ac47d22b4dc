//! Counting the grams of a candidate tier, as the real symbols and the decoys complete them.

use std::{f64::consts::LN_2, hint::select_unpredictable};

use subreg_core::{Corpus, Symbol, limits::Limit};

use crate::Error;

const CELLS: Limit = Limit {
    max: 1 << 24,
    of: "grams to count in search of a tier",
    remedy: "name the tier, as in 'tsl:2:a e i', or use a smaller k",
};

/// The digit of `^` in a context, and of `$` after one. Symbols count from 1.
pub(super) const EDGE: u32 = 0;
/// The prior probability that a gram is forbidden.
const GAP: f64 = 0.25;
/// Set in a cell if a real symbol completes its gram. The other bits count the decoys that do.
const SEEN: u32 = 1 << 31;
/// The fewest decoys for which a gap is checked against all the words.
const TELLING: u32 = 6;

/// The digits of `word`, and then its end.
pub(super) fn digits(word: &[Symbol]) -> impl Iterator<Item = u32> {
    let symbols = word.iter().map(|symbol| symbol.index() as u32 + 1);
    symbols.chain([EDGE])
}

pub(super) struct Grams {
    /// Bits in a digit.
    bits: u32,
    /// By gram: its digits side by side. All are 0 between uses.
    cells: Vec<u32>,
    /// The cells that are not 0.
    touched: Vec<usize>,
}

impl Grams {
    pub(super) fn new(digits: usize, k: usize) -> Result<Self, Error> {
        let base = digits.next_power_of_two();
        let cells = base.saturating_pow(k as u32);
        CELLS.check(cells)?;
        Ok(Self {
            bits: base.ilog2(),
            cells: vec![0; cells],
            touched: Vec::new(),
        })
    }

    /// Moves `context`, the cell of a gram that ends in 0, past `digit`. Returns what it was.
    #[inline]
    pub(super) fn advance(&self, context: &mut usize, digit: u32, tier: &[bool]) -> usize {
        let mask = select_unpredictable(digit == EDGE, 0, self.cells.len() - 1);
        let shifted = (*context | digit as usize) << self.bits & mask;
        let next = select_unpredictable(tier[digit as usize], shifted, *context);
        std::mem::replace(context, next)
    }

    /// The log Bayes factor for `tier` having forbidden grams. If a gram is allowed, each of its
    /// occurrences is as likely to be a real symbol's as a decoy's.
    pub(super) fn evidence(&mut self, text: &[(u32, u32)], tier: &[bool]) -> f64 {
        let (mut seen, mut nats) = (0, 0.0);
        self.count(text, tier, |_, cell| {
            if cell & SEEN == 0 {
                let surprise = f64::from(cell) * LN_2;
                nats += surprise + (GAP + (1.0 - GAP) * (-surprise).exp()).ln();
            } else {
                seen += 1;
            }
        });
        nats + f64::from(seen) * (1.0 - GAP).ln()
    }

    /// The tier of just the symbols of the clearest gap among every second symbol. Where syllables
    /// keep a tier's symbols apart, the whole alphabet shows no trace of it.
    pub(super) fn distant_gap(&mut self, text: &[(u32, u32)], digits: usize) -> Vec<bool> {
        let mut halves = Vec::new();
        for word in text.split(|&(digit, _)| digit == EDGE) {
            for parity in 0..2 {
                halves.extend(word.iter().skip(parity).step_by(2).chain([&(EDGE, EDGE)]));
            }
        }
        let (mut clearest, base) = ((0, 0), 1 << self.bits);
        self.count(&halves, &vec![true; digits], |gram, cell| {
            if cell & SEEN == 0 && gram % base != EDGE as usize {
                clearest = clearest.max((cell, gram));
            }
        });
        let (mut tier, mut gram) = (vec![false; digits], clearest.1);
        tier[EDGE as usize] = true;
        while gram > 0 {
            tier[gram % base] = true;
            gram /= base;
        }
        tier
    }

    /// For each clear gap that `text` has on `tier`, one of `words` that fills it, if any does.
    pub(super) fn fillers<'a>(
        &mut self,
        text: &[(u32, u32)],
        tier: &[bool],
        words: &'a Corpus,
    ) -> Vec<&'a [Symbol]> {
        let mut gaps = vec![false; self.cells.len()];
        self.count(text, tier, |gram, cell| {
            gaps[gram] = (TELLING..SEEN).contains(&cell)
        });
        let mut fills = |word: &&[Symbol]| {
            let mut context = 0;
            digits(word).fold(false, |filled, digit| {
                let gram = self.advance(&mut context, digit, tier) | digit as usize;
                filled | std::mem::take(&mut gaps[gram])
            })
        };
        words
            .iter()
            .map(|word| word.symbols())
            .filter(&mut fills)
            .collect()
    }

    /// Calls `visit` with each gram of `tier` that `text` completes, and its cell.
    fn count(&mut self, text: &[(u32, u32)], tier: &[bool], mut visit: impl FnMut(usize, u32)) {
        let mut context = 0;
        for &(digit, decoy) in text {
            let row = self.advance(&mut context, digit, tier);
            *self.touch(row | digit as usize) |= SEEN;
            *self.touch(row | decoy as usize) += 1;
        }
        for gram in self.touched.drain(..) {
            let cell = std::mem::take(&mut self.cells[gram]);
            if tier[gram % (1 << self.bits)] {
                visit(gram, cell);
            }
        }
    }

    #[inline]
    fn touch(&mut self, gram: usize) -> &mut u32 {
        let cell = &mut self.cells[gram];
        if *cell == 0 {
            self.touched.push(gram);
        }
        cell
    }
}
