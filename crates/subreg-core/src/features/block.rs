//! The columns of one family, and the way from a key to its column.

use std::{hash::BuildHasher, ops::Range, sync::Arc};

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::{Family, Key, Witness};

/// Up to this many keys index a table directly. Its untouched pages cost nothing.
const DIRECT_KEYS: Key = 1 << 22;

/// The size of a table that every key of `witness` indexes, if that is small enough.
pub(super) fn direct_size(witness: &dyn Witness) -> Option<usize> {
    let bound = witness.key_bound();
    (bound <= DIRECT_KEYS).then_some(bound as usize)
}

#[derive(Debug)]
pub(super) struct Block {
    pub(super) family: Arc<dyn Family>,
    pub(super) witness: Arc<dyn Witness>,
    /// Ascending. Key `i` has column `first + i`.
    keys: Vec<Key>,
    first: usize,
    index: Index,
}

#[derive(Debug)]
enum Index {
    /// By key: one more than its place in `keys`, or 0.
    Direct(Vec<u32>),
    /// Places in `keys`, which is a quarter of the memory of a map that holds the keys again.
    Hashed(HashTable<u32>, DefaultHashBuilder),
}

impl Block {
    pub(super) fn new(
        family: Arc<dyn Family>,
        witness: Arc<dyn Witness>,
        keys: Vec<Key>,
        first: usize,
    ) -> Self {
        let fits = |&size: &usize| keys.last().is_none_or(|&last| last < size as Key);
        let index = if let Some(size) = direct_size(&*witness).filter(fits) {
            let mut table = vec![0; size];
            for (place, &key) in (1..).zip(&keys) {
                table[key as usize] = place;
            }
            Index::Direct(table)
        } else {
            let hasher = DefaultHashBuilder::default();
            let hash = |&place: &u32| hasher.hash_one(keys[place as usize]);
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
        self.keys[column - self.first]
    }

    #[inline]
    pub(super) fn column(&self, key: Key) -> Option<u32> {
        let place = match &self.index {
            Index::Direct(table) => table.get(usize::try_from(key).ok()?)?.checked_sub(1)?,
            Index::Hashed(table, hasher) => {
                *table.find(hasher.hash_one(key), |&i| self.keys[i as usize] == key)?
            }
        };
        Some(self.first as u32 + place)
    }
}
