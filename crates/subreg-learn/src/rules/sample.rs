//! Turns the user's rows into distinct strings, in the order in which the search takes them in.

use std::borrow::Cow;

use hashbrown::HashMap;
use rand::{SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use rayon::slice::ParallelSliceMut;
use subreg_core::{Dataset, Symbol};

use super::table::{Entry, Role, Table};
use crate::Error;

/// How many strings the search starts with, and by what factor each later stage has more.
const FIRST_STAGE: usize = 2048;
const GROWTH: usize = 8;

/// The most entries that one heavy string gets.
const MAX_COPIES: usize = 4;

pub(super) struct Sample<'a> {
    rows: Vec<Entry<'a>>,
    /// Every prefix is a random sample, as balanced as the labels allow. Outsize strings are last.
    distinct: Vec<Entry<'a>>,
    /// How many are not outsize.
    ordinary: usize,
}

impl<'a> Sample<'a> {
    pub(super) fn new(data: &'a Dataset, seed: u64) -> Result<Self, Error> {
        let labels = data.labels().ok_or(Error::NeedsLabels("rules"))?;
        let rows = data.corpus().iter().zip(labels).enumerate();
        let rows: Vec<_> = rows
            .filter(|&(row, _)| data.weight(row) > 0.0)
            .map(|(row, (word, &label))| Entry {
                word: Cow::Borrowed(word.symbols()),
                role: Role::of(label),
                row: Some(row),
            })
            .collect();
        let first = rows.first().ok_or(Error::NoStrings)?.role;
        if rows.iter().all(|entry| entry.role == first) {
            return Err(Error::OneLabel(first == Role::Positive));
        }

        let mut distinct = merged(&rows, data);
        distinct.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
        let lengths = |role| {
            let entries = distinct.iter().filter(move |entry| entry.role == role);
            length_limit(entries.map(|entry| entry.word.len()).collect())
        };
        let limit = lengths(Role::Positive).max(lengths(Role::Negative));
        let ordinary = distinct.iter().filter(|e| e.word.len() <= limit).count();
        let mut taken = [0usize; 2];
        distinct.sort_by_cached_key(|entry| {
            taken[entry.role as usize] += 1;
            (entry.word.len() > limit, taken[entry.role as usize])
        });
        Ok(Self {
            rows,
            distinct,
            ordinary,
        })
    }

    /// How many strings there are to learn from.
    pub(super) fn len(&self) -> usize {
        self.distinct.len()
    }

    /// How many of them are not outsize.
    pub(super) fn ordinary(&self) -> usize {
        self.ordinary
    }

    /// The sizes of the samples to search in turn. The last is all of them.
    pub(super) fn stages(&self) -> Vec<usize> {
        let sizes = std::iter::successors(Some(FIRST_STAGE), |size| size.checked_mul(GROWTH));
        let mut stages: Vec<_> = sizes.take_while(|size| 2 * size <= self.ordinary).collect();
        stages.extend([self.ordinary, self.len()]);
        stages.dedup();
        stages
    }

    pub(super) fn first(&self, strings: usize) -> Table<'a> {
        Table::new(self.distinct[..strings].to_vec())
    }

    /// The rows as they were given, for the report.
    pub(super) fn every_row(self) -> Table<'a> {
        Table::new(self.rows)
    }
}

/// The length past which a string would cost far more to scan than most of `lengths`.
pub(super) fn length_limit(mut lengths: Vec<usize>) -> usize {
    let at = lengths.len() * 3 / 4;
    let typical = match lengths.is_empty() {
        true => 0,
        false => *lengths.select_nth_unstable(at).1,
    };
    (4 * typical).max(64)
}

/// Each string with the label that has more weight, and not at all if neither has.
///
/// Repeats show that a label is no slip, but not that a rule is general. So a string gets one
/// entry, and one more each time that its weight is four times the median.
fn merged<'a>(rows: &[Entry<'a>], data: &Dataset) -> Vec<Entry<'a>> {
    let mut balances = HashMap::<&[Symbol], (&Entry<'a>, f64)>::with_capacity(rows.len());
    for entry in rows {
        let weight = entry.row.map_or(0.0, |row| data.weight(row));
        let sign = if entry.role == Role::Positive {
            1.0
        } else {
            -1.0
        };
        balances.entry(&entry.word).or_insert((entry, 0.0)).1 += sign * weight;
    }
    let mut strings = Vec::from_iter(balances.into_values().filter(|&(_, net)| net.abs() > 0.0));
    if strings.is_empty() {
        return Vec::new();
    }
    let middle = strings.len() / 2;
    let by_weight = |a: &(_, f64), b: &(_, f64)| a.1.abs().total_cmp(&b.1.abs());
    let median = strings.select_nth_unstable_by(middle, by_weight).1.1.abs();
    // So that neither the order of the rows nor that of the hash table leaves a trace.
    strings.par_sort_unstable_by(|a, b| a.0.word.cmp(&b.0.word));
    let entries = strings.into_iter().flat_map(|(entry, net)| {
        let extra = ((net.abs() / median).log2() / 2.0) as usize;
        let entry = Entry {
            role: Role::of(net > 0.0),
            ..entry.clone()
        };
        std::iter::repeat_n(entry, 1 + extra.min(MAX_COPIES - 1))
    });
    entries.collect()
}
