//! Part of a matrix, by columns, for coordinate descent.

use subreg_core::Rows;

/// The rows in which each of some columns is set.
pub(crate) struct Columns {
    places: Vec<u32>,
    /// Column `k` is `places[starts[k]..ends[k]]`.
    starts: Vec<u32>,
    ends: Vec<u32>,
}

impl Columns {
    /// Transposes the `wanted` columns of the `selected` rows, numbering both by their place.
    /// `counts` has how often each column is set in the whole matrix.
    pub(crate) fn new(rows: &Rows, selected: &[u32], wanted: &[usize], counts: &[u32]) -> Self {
        const UNWANTED: u32 = u32::MAX;
        let mut cursors = vec![UNWANTED; rows.columns()];
        let mut size = 0;
        for &j in wanted {
            cursors[j] = size;
            size += counts[j];
        }
        let positions = |cursors: &[u32]| wanted.iter().map(|&j| cursors[j]).collect();
        let starts = positions(&cursors);
        // Unwanted entries all go to one spare place, which is quicker than a branch.
        let mut places = vec![0; size as usize + 1];
        let row = |i: u32| rows.get(i as usize).unwrap_or_default();
        for (place, &i) in selected.iter().enumerate() {
            if let Some(&ahead) = selected.get(place + crate::matrix::LOOKAHEAD) {
                crate::kernel::prefetch(row(ahead));
            }
            for &j in row(i) {
                let cursor = &mut cursors[j as usize];
                places[(*cursor).min(size) as usize] = place as u32;
                *cursor = cursor.saturating_add(1);
            }
        }
        Self {
            places,
            starts,
            ends: positions(&cursors),
        }
    }

    #[inline]
    pub(crate) fn get(&self, k: usize) -> &[u32] {
        &self.places[self.starts[k] as usize..self.ends[k] as usize]
    }
}
