//! Finding the tiers of a language from words that have no exceptions.
//!
//! Each position gets a *decoy*: a symbol that could as well have stood there, as far as the tiers
//! already found can tell. A gram that the decoys often complete, and the real symbols never do, is
//! a gap that chance does not explain. Erasing a symbol that is off the tier exposes the gaps at
//! more positions, and erasing one that is on it fills them, so the search climbs to the tier from
//! the whole alphabet.

use std::f64::consts::LN_2;

use hashbrown::HashMap;
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use subreg_classes::{Class, Sl, Tier, Tsl};
use subreg_core::{Corpus, Family, limits::Limit};

use crate::Error;

const SEARCH: Limit = Limit {
    max: 1 << 28,
    of: "grams to try in search of a tier (symbols to the power k + 1)",
    remedy: "name the tier, as in 'tsl:2:a e i', or use a smaller k",
};

const MOST_TIERS: usize = 8;
/// The prior probability that a gram is forbidden.
const GAP: f64 = 0.25;
/// The digit of `^` in a context, and of `$` after one. Symbols count from 1.
const EDGE: u32 = 0;

/// Whether each digit is on a tier.
type Members = Vec<bool>;

/// The tiers of `words`, of which there is at least one.
pub(super) fn find(words: &Corpus, k: usize) -> Result<Vec<Class>, Error> {
    let alphabet = words.alphabet();
    Sl::new(k).witness(alphabet)?;
    let base = alphabet.len() + 1;
    SEARCH.check(base.saturating_pow(k as u32 + 1))?;
    let mut text = Text::new(words, k);
    let mut found: Vec<Members> = Vec::new();
    while found.len() < MOST_TIERS {
        text.draw_decoys(&found);
        let (tier, evidence) = text.climb(vec![true; base]);
        // A further tier must beat the best that chance could offer among all subsets.
        let bar = (base + 10) as f64 * LN_2;
        if evidence <= if found.is_empty() { 0.0 } else { bar } {
            break;
        }
        found.push(tier);
    }
    if found.is_empty() {
        return Ok(vec![Sl::new(k).into()]);
    }
    let name = |members: &Members| {
        let texts = alphabet.texts().zip(&members[1..]);
        let listed = texts.filter_map(|(text, &on)| on.then_some(text));
        if members.contains(&false) {
            Tsl::new(k, Tier::new(listed)).into()
        } else {
            Sl::new(k).into()
        }
    };
    Ok(found.iter().map(name).collect())
}

struct Text {
    k: usize,
    base: usize,
    digits: Vec<u32>,
    decoys: Vec<u32>,
}

impl Text {
    fn new(words: &Corpus, k: usize) -> Self {
        let mut sorted: Vec<_> = words.iter().map(|word| word.symbols()).collect();
        sorted.sort_unstable();
        sorted.dedup();
        let mut digits = Vec::new();
        for word in sorted {
            digits.extend(word.iter().map(|symbol| symbol.index() as u32 + 1));
            digits.push(EDGE);
        }
        Self {
            k,
            base: words.alphabet().len() + 1,
            digits,
            decoys: Vec::new(),
        }
    }

    /// The context on `tier` before each position.
    fn contexts(&self, tier: &[bool]) -> impl Iterator<Item = usize> {
        let contexts = self.base.pow(self.k as u32 - 1);
        self.digits.iter().scan(0, move |context, &digit| {
            let before = *context;
            if digit == EDGE {
                *context = 0;
            } else if tier[digit as usize] {
                *context = (before * self.base + digit as usize) % contexts;
            }
            Some(before)
        })
    }

    fn draw_decoys(&mut self, known: &[Members]) {
        let mut strata = vec![0; self.digits.len()];
        for tier in known {
            let mut ids = HashMap::new();
            for (stratum, context) in strata.iter_mut().zip(self.contexts(tier)) {
                let next = ids.len();
                *stratum = *ids.entry((*stratum, context)).or_insert(next);
            }
        }
        let words = self.digits.split_inclusive(|&digit| digit == EDGE);
        let places = strata.iter().zip(words.flat_map(|word| 0..word.len()));
        let mut symbols = HashMap::<_, Vec<u32>>::new();
        let mut endings = HashMap::<_, (u32, u32)>::new();
        for (place, &digit) in places.clone().zip(&self.digits) {
            let (ends, visits) = endings.entry(place).or_default();
            (*ends, *visits) = (*ends + u32::from(digit == EDGE), *visits + 1);
            symbols
                .entry(place.0)
                .or_default()
                .extend((digit != EDGE).then_some(digit));
        }
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        let draw = |place: (&usize, usize)| {
            let (ends, visits) = endings[&place];
            let symbol = symbols[&place.0].choose(&mut rng).copied();
            symbol
                .filter(|_| !rng.random_ratio(ends, visits))
                .unwrap_or(EDGE)
        };
        self.decoys = places.map(draw).collect();
    }

    /// The log Bayes factor for `tier` having forbidden grams.
    fn evidence(&self, tier: &[bool]) -> f64 {
        let mut cells = vec![(false, 0u32); self.base.pow(self.k as u32)];
        for ((context, &digit), &decoy) in self.contexts(tier).zip(&self.digits).zip(&self.decoys) {
            cells[context * self.base + digit as usize].0 = true;
            cells[context * self.base + decoy as usize].1 += 1;
        }
        let rows = cells.chunks_exact(self.base);
        let cells = rows.flat_map(|row| row.iter().zip(tier).filter(|(_, on)| **on));
        let weigh = |(&(seen, decoys), _): (&(bool, u32), _)| match (seen, decoys) {
            (true, _) => (1.0 - GAP).ln(),
            (false, 0) => 0.0,
            (false, _) => {
                let nats = f64::from(decoys) * LN_2;
                nats + (GAP + (1.0 - GAP) * (-nats).exp()).ln()
            }
        };
        cells.map(weigh).sum()
    }

    /// Moves symbols on and off `tier`, the most promising first, while the evidence rises.
    fn climb(&self, mut tier: Members) -> (Members, f64) {
        let flipped = |tier: &Members, digit: usize| {
            let mut trial = tier.clone();
            trial[digit] ^= true;
            (self.evidence(&trial), digit)
        };
        let mut best = self.evidence(&tier);
        loop {
            let mut moves: Vec<_> = (1..self.base)
                .into_par_iter()
                .map(|d| flipped(&tier, d))
                .collect();
            moves.retain(|&(evidence, _)| evidence > best);
            if moves.is_empty() {
                return (tier, best);
            }
            moves.sort_by(|a, b| b.0.total_cmp(&a.0));
            for (_, digit) in moves {
                let (evidence, _) = flipped(&tier, digit);
                if evidence > best {
                    (best, tier[digit]) = (evidence, !tier[digit]);
                }
            }
        }
    }
}
