//! Finding which predicates a corpus attests.

use std::{
    ops::Range,
    sync::atomic::{AtomicUsize, Ordering},
};

use hashbrown::HashSet;
use rayon::prelude::*;

use super::{SYMBOLS_PER_TASK, block::direct_size};
use crate::{Corpus, Error, Key, Scanner, Witness, limits};

/// Each part keeps its own set of keys, so more parts would cost more memory than they save time.
const MAX_PARTS: usize = 4;

/// The keys that hold of some word, ascending.
pub(super) fn attested_keys(witness: &dyn Witness, corpus: &Corpus) -> Result<Vec<Key>, Error> {
    let entries = AtomicUsize::new(0);
    let survey = |rows| match witness.narrow_scanner() {
        Some(scan) => survey(witness, scan, corpus, rows, &entries),
        None => survey(witness, witness.scanner(), corpus, rows, &entries),
    };
    if corpus.symbols().len() < SYMBOLS_PER_TASK {
        return survey(0..corpus.len());
    }
    let parts = rayon::current_num_threads().min(MAX_PARTS);
    let bound = |part: usize| corpus.len() * part / parts;
    let found: Result<Vec<_>, _> = (0..parts)
        .into_par_iter()
        .map(|part| survey(bound(part)..bound(part + 1)))
        .collect();
    let mut keys = found?.concat();
    // The stable sort merges the sorted runs.
    keys.sort();
    keys.dedup();
    Ok(keys)
}

fn survey<K: Copy + Into<Key>>(
    witness: &dyn Witness,
    mut scan: Scanner<'_, K>,
    corpus: &Corpus,
    rows: Range<usize>,
    entries: &AtomicUsize,
) -> Result<Vec<Key>, Error> {
    let mut seen = vec![0u64; direct_size(witness).unwrap_or(0).div_ceil(64)];
    let mut others = HashSet::new();
    let mut keys = Vec::new();
    let mut uncounted = 0;
    for word in rows.filter_map(|row| corpus.get(row)) {
        keys.clear();
        scan(word, &mut keys)?;
        for key in keys.iter().map(|&key| key.into()) {
            if key / 64 < seen.len() as Key {
                seen[key as usize / 64] |= 1 << (key % 64);
            } else {
                others.insert(key);
                limits::FEATURES.check(others.len())?;
            }
        }
        // Refuse a matrix that is too large before any of it is built.
        uncounted += keys.len();
        if uncounted > (1 << 17).max(16 * seen.len()) {
            limits::ENTRIES.check(entries.fetch_add(uncounted, Ordering::Relaxed))?;
            uncounted = 0;
            if seen
                .iter()
                .map(|bits| Key::from(bits.count_ones()))
                .sum::<Key>()
                == witness.size()
            {
                break;
            }
        }
    }
    let mut others: Vec<_> = others.into_iter().collect();
    others.sort_unstable();
    let mut attested = Vec::new();
    for (first, mut bits) in (0..).step_by(64).zip(seen) {
        while bits != 0 {
            attested.push(first + Key::from(bits.trailing_zeros()));
            bits &= bits - 1;
        }
    }
    attested.extend(others);
    Ok(attested)
}
