use std::fmt;

use super::{FeatureMap, sort::RowSorter};
use crate::{Error, Key, Scanner, Word};

/// Turns one word at a time into its row of a [`FeatureMap`], reusing its buffers.
pub struct Extractor<'a> {
    map: &'a FeatureMap,
    scanners: Vec<Scanner<'a>>,
    keys: Vec<Key>,
    columns: Vec<u32>,
    sorter: RowSorter,
}

impl<'a> Extractor<'a> {
    pub(super) fn new(map: &'a FeatureMap) -> Self {
        Self {
            map,
            scanners: map.blocks.iter().map(|b| b.witness.scanner()).collect(),
            keys: Vec::with_capacity(1024),
            columns: Vec::with_capacity(1024),
            sorter: RowSorter::new(map.len()),
        }
    }

    /// The columns whose predicates hold of `word`, ascending. The word must be numbered by the
    /// map's alphabet or an extension of it, as [`Corpus::over`](crate::Corpus::over) ensures.
    pub fn row(&mut self, word: Word<'_>) -> Result<&[u32], Error> {
        self.columns.clear();
        for (block, scan) in self.map.blocks.iter().zip(&mut self.scanners) {
            self.keys.clear();
            scan(word, &mut self.keys)?;
            let columns = self.keys.iter().filter_map(|&key| block.column(key));
            self.columns.extend(columns);
        }
        self.sorter.sort_distinct(&mut self.columns);
        Ok(&self.columns)
    }
}

impl fmt::Debug for Extractor<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Extractor").finish_non_exhaustive()
    }
}
