//! The columns of one family, and the way from a key to its column.

use std::{hash::BuildHasher, ops::Range, sync::Arc};

use hashbrown::{DefaultHashBuilder, HashTable};

use super::Keys;
use crate::{Family, Key, Witness};

/// Up to this many keys index a bitmap directly. Its untouched pages cost nothing.
const DIRECT_KEYS: usize = 1 << 25;

/// So do this many for each column: the bitmap takes more memory than hashing, but far less time.
const KEYS_PER_COLUMN: usize = 160;

/// Up to this many keys, a table of their columns fits the cache.
const TABLE_KEYS: usize = 1 << 17;

/// In place of a column: the key has none.
const MISSING: u32 = u32::MAX;

/// The size of a table that every key of `witness` indexes, if that is small, or no more than
/// `affordable`.
pub(super) fn direct_size(witness: &dyn Witness, affordable: usize) -> Option<usize> {
    let bound = u32::try_from(witness.key_bound()).ok()? as usize;
    (bound <= DIRECT_KEYS.max(affordable)).then_some(bound)
}

#[derive(Debug)]
pub(super) struct Block {
    pub(super) family: Arc<dyn Family>,
    pub(super) witness: Arc<dyn Witness>,
    /// Ascending. Key `i` has column `first + i`.
    keys: Keys,
    first: usize,
    index: Index,
}

#[derive(Debug)]
enum Index {
    /// The column of each key, or [`MISSING`].
    Table(Vec<u32>),
    /// For each 32 keys, a bit for each that has a column, and the first of those columns. It stays
    /// in the cache where a table of columns would not.
    Bitmap(Vec<[u32; 2]>),
    /// Places in `keys`, which is a quarter of the memory of a map that holds the keys again.
    Hashed(HashTable<u32>, DefaultHashBuilder),
}

impl Block {
    pub(super) fn new(
        family: Arc<dyn Family>,
        witness: Arc<dyn Witness>,
        keys: Keys,
        first: usize,
    ) -> Self {
        let fits = |&size: &usize| keys.last().is_none_or(|last| last < size as Key);
        let size = direct_size(&*witness, keys.len().saturating_mul(KEYS_PER_COLUMN)).filter(fits);
        let index = if let Some(size @ ..=TABLE_KEYS) = size {
            let mut table = vec![MISSING; size];
            for (column, key) in (first as u32..).zip(keys.iter()) {
                table[key as usize] = column;
            }
            Index::Table(table)
        } else if let Some(size) = size {
            let mut table = vec![[0; 2]; size.div_ceil(32)];
            for (place, key) in keys.iter().enumerate().rev() {
                let entry = &mut table[key as usize / 32];
                *entry = [entry[0] | 1 << (key % 32), (first + place) as u32];
            }
            Index::Bitmap(table)
        } else {
            let hasher = DefaultHashBuilder::default();
            let hash = |&place: &u32| hasher.hash_one(keys.get(place as usize));
            let mut table = HashTable::with_capacity(keys.len());
            for place in 0..keys.len() as u32 {
                table.insert_unique(hash(&place), place, hash);
            }
            Index::Hashed(table, hasher)
        };
        Self {
            family,
            witness,
            keys,
            first,
            index,
        }
    }

    pub(super) fn filter(&self, mut keep: impl FnMut(usize) -> bool, first: usize) -> Self {
        let keys = self.columns().filter(|&c| keep(c)).map(|c| self.key(c));
        Self::new(
            self.family.clone(),
            self.witness.clone(),
            keys.collect(),
            first,
        )
    }

    pub(super) fn columns(&self) -> Range<usize> {
        self.first..self.first + self.keys.len()
    }

    pub(super) fn key(&self, column: usize) -> Key {
        self.keys.get(column - self.first)
    }

    pub(super) fn named(&self, name: &str) -> Option<usize> {
        Some(self.column(self.witness.find(name)?)? as usize)
    }

    #[inline(always)]
    pub(super) fn column(&self, key: Key) -> Option<u32> {
        let column = match &self.index {
            Index::Table(table) => *table.get(usize::try_from(key).ok()?)?,
            Index::Bitmap(table) => look_up(table, key.try_into().ok()?),
            Index::Hashed(table, hasher) => {
                let is_it = |&place: &u32| self.keys.get(place as usize) == key;
                self.first as u32 + table.find(hasher.hash_one(key), is_it)?
            }
        };
        (column != MISSING).then_some(column)
    }

    /// Replaces the keys from `start` on with their columns, and drops those that have none.
    #[inline(always)]
    pub(super) fn to_columns(&self, keys: &mut Vec<u32>, start: usize) {
        let fresh = &mut keys[start..];
        let highest = match &self.index {
            Index::Table(table) => {
                replace(fresh, |key| *table.get(key as usize).unwrap_or(&MISSING))
            }
            Index::Bitmap(table) => replace(fresh, |key| look_up(table, key)),
            Index::Hashed(..) => replace(fresh, |key| self.column(key.into()).unwrap_or(MISSING)),
        };
        if highest == MISSING {
            keys.retain(|&column| column != MISSING);
        }
    }
}

/// Replaces each of `keys` with its `column`, and returns the highest.
#[inline(always)]
fn replace(keys: &mut [u32], column: impl Fn(u32) -> u32) -> u32 {
    keys.iter_mut().fold(0, |highest, key| {
        *key = column(*key);
        highest.max(*key)
    })
}

#[inline(always)]
fn look_up(table: &[[u32; 2]], key: u32) -> u32 {
    let [bits, first] = table.get(key as usize / 32).copied().unwrap_or_default();
    let up_to_key = bits << (31 - key % 32);
    if up_to_key >> 31 == 1 {
        first + up_to_key.count_ones() - 1
    } else {
        MISSING
    }
}
