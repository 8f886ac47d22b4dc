//! Tries every substring that recurs.
//!
//! The beam builds a pattern from parts that each say something. In long strings every part of a
//! rare substring is everywhere, and in a large alphabet the beam cannot try every symbol.

use subreg_core::Symbol;

use super::{
    code::Code,
    contrast::{Contrast, slice_of},
    probe::{Link, Probe},
    table::Table,
};

const LONGEST: usize = 12;
/// A substring that is in fewer strings is not tried, nor is any that contains it.
const FEWEST: usize = 4;

/// The place where an occurrence ends, and the symbol that comes next.
struct Occurrence {
    next: Symbol,
    lane: u32,
    end: u32,
}

struct Walk<'a> {
    contrast: &'a Contrast,
    code: &'a Code<'a>,
    words: Vec<&'a [Symbol]>,
    found: Vec<(f64, Probe)>,
}

/// Up to `most` substrings that save more bits than they cost, the best first.
pub(super) fn substrings(
    contrast: &Contrast,
    table: &Table<'_>,
    code: &Code<'_>,
    most: usize,
) -> Vec<Probe> {
    let words: Vec<_> = contrast.entries(table).map(|entry| &*entry.word).collect();
    let places = words.iter().zip(0..).flat_map(|(word, lane)| {
        let symbols = word.iter().zip(0..);
        symbols.map(move |(&next, end)| Occurrence { next, lane, end })
    });
    let mut places: Vec<_> = places.collect();
    let mut walk = Walk {
        contrast,
        code,
        words,
        found: Vec::new(),
    };
    walk.extend(&mut Vec::new(), &mut places);
    walk.found.sort_by(|a, b| b.0.total_cmp(&a.0));
    let best = walk.found.into_iter().take(most);
    best.map(|(_, probe)| probe).collect()
}

impl Walk<'_> {
    /// Scores each substring that starts with `prefix`, given the `occurrences` of that.
    fn extend(&mut self, prefix: &mut Vec<Symbol>, occurrences: &mut [Occurrence]) {
        occurrences.sort_unstable_by_key(|occurrence| occurrence.next);
        for group in occurrences.chunk_by_mut(|a, b| a.next == b.next) {
            let column = slice_of(group.iter().map(|occurrence| occurrence.lane as usize));
            let strings: u32 = column.iter().map(|word| word.count_ones()).sum();
            if (strings as usize) < FEWEST || group[0].next == Symbol::END {
                continue;
            }
            prefix.push(group[0].next);
            self.score(prefix, &column);
            if prefix.len() < LONGEST {
                for Occurrence { next, lane, end } in group.iter_mut() {
                    *end += 1;
                    let word = self.words[*lane as usize];
                    *next = word.get(*end as usize).copied().unwrap_or(Symbol::END);
                }
                self.extend(prefix, group);
            }
            prefix.pop();
        }
    }

    fn score(&mut self, substring: &[Symbol], column: &[u64]) {
        let gain = self.contrast.gain(column);
        // A symbol costs more than a bit, so most substrings need no pricing.
        if gain > substring.len() as f64 {
            let probe = Probe::chain(substring.iter().copied(), Link::Next);
            let score = gain - self.code.probe(&probe);
            self.found.extend((score > 0.0).then_some((score, probe)));
        }
    }
}
