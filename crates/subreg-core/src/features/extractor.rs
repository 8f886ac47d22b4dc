use std::fmt;

use super::{Block, FeatureMap, sort::RowSorter};
use crate::{Error, Key, Scanner, Word};

/// Turns one word at a time into its row of a [`FeatureMap`], reusing its buffers.
pub struct Extractor<'a> {
    map: &'a FeatureMap,
    scanners: Vec<Scanner<'a>>,
    keys: Vec<Key>,
    columns: Vec<u32>,
    sorter: RowSorter,
    name: String,
}

impl<'a> Extractor<'a> {
    pub(super) fn new(map: &'a FeatureMap) -> Self {
        Self {
            map,
            scanners: map.blocks.iter().map(|b| b.witness.scanner()).collect(),
            keys: Vec::with_capacity(1024),
            columns: Vec::with_capacity(1024),
            sorter: RowSorter::new(map.len()),
            name: String::with_capacity(256),
        }
    }

    /// The columns whose predicates hold of `word`, ascending. The word must be numbered by the
    /// map's alphabet or an extension of it, as [`Corpus::over`](crate::Corpus::over) ensures.
    pub fn row(&mut self, word: Word<'_>) -> Result<&[u32], Error> {
        self.extract(word, |_, _| {})?;
        Ok(&self.columns)
    }

    /// Like [`row`](Self::row), but `None` if a predicate with no column holds of `word`, which
    /// puts it in a cell that no training word is in.
    pub fn complete_row(&mut self, word: Word<'_>) -> Result<Option<&[u32]>, Error> {
        let (map, mut name) = (self.map, std::mem::take(&mut self.name));
        let mut complete = true;
        self.extract(word, |block, key| {
            // An earlier family may share the predicate and hold its column.
            if complete {
                name.clear();
                block.witness.write_name(key, &mut name);
                complete = map.column(&name).is_some();
            }
        })?;
        self.name = name;
        Ok(complete.then_some(&self.columns))
    }

    #[inline]
    fn extract(
        &mut self,
        word: Word<'_>,
        mut missing: impl FnMut(&Block, Key),
    ) -> Result<(), Error> {
        self.columns.clear();
        for (block, scan) in self.map.blocks.iter().zip(&mut self.scanners) {
            self.keys.clear();
            scan(word, &mut self.keys)?;
            for &key in &self.keys {
                match block.column(key) {
                    Some(column) => self.columns.push(column),
                    None => missing(block, key),
                }
            }
        }
        self.sorter.sort_distinct(&mut self.columns);
        Ok(())
    }
}

impl fmt::Debug for Extractor<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Extractor").finish_non_exhaustive()
    }
}
