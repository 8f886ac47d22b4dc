//! Finding which predicates a corpus attests.

use std::{
    ops::Range,
    sync::atomic::{AtomicUsize, Ordering},
};

use hashbrown::HashSet;
use rayon::prelude::*;

use super::{SYMBOLS_PER_TASK, block::direct_size};
use crate::{Corpus, Error, Key, Witness, limits};

/// Each part keeps its own set of keys, so more parts would cost more memory than they save time.
const MAX_PARTS: usize = 4;

/// The keys that hold of some word, ascending.
pub(super) fn attested_keys(witness: &dyn Witness, corpus: &Corpus) -> Result<Vec<Key>, Error> {
    let entries = AtomicUsize::new(0);
    if corpus.symbols().len() < SYMBOLS_PER_TASK {
        return survey(witness, corpus, 0..corpus.len(), &entries);
    }
    let parts = rayon::current_num_threads().min(MAX_PARTS);
    let bound = |part: usize| corpus.len() * part / parts;
    let found: Result<Vec<_>, _> = (0..parts)
        .into_par_iter()
        .map(|part| survey(witness, corpus, bound(part)..bound(part + 1), &entries))
        .collect();
    let mut keys = found?.concat();
    // The stable sort merges the sorted runs.
    keys.sort();
    keys.dedup();
    Ok(keys)
}

fn survey(
    witness: &dyn Witness,
    corpus: &Corpus,
    rows: Range<usize>,
    entries: &AtomicUsize,
) -> Result<Vec<Key>, Error> {
    let mut scan = witness.scanner();
    let mut seen = vec![false; direct_size(witness).unwrap_or(0)];
    let mut others = HashSet::new();
    let mut keys = Vec::new();
    let mut uncounted = 0;
    for word in rows.filter_map(|row| corpus.get(row)) {
        keys.clear();
        scan(word, &mut keys)?;
        for &key in &keys {
            if key < seen.len() as Key {
                seen[key as usize] = true;
            } else {
                others.insert(key);
                limits::FEATURES.check(others.len())?;
            }
        }
        // Refuse a matrix that is too large before any of it is built.
        uncounted += keys.len();
        if uncounted > 1 << 20 {
            limits::ENTRIES.check(entries.fetch_add(uncounted, Ordering::Relaxed))?;
            uncounted = 0;
        }
    }
    let mut others: Vec<_> = others.into_iter().collect();
    others.sort_unstable();
    let direct = (0..)
        .zip(seen)
        .filter_map(|(key, seen)| seen.then_some(key));
    Ok(direct.chain(others).collect())
}
