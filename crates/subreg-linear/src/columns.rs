//! A matrix by columns, for coordinate descent.

use subreg_core::Rows;

use crate::{bitmap::Bitmap, kernel::scatter, line::Line};

/// The rows in which each column is set.
pub(crate) enum Columns {
    /// Column `j` is `rows[bounds[j]..bounds[j + 1]]`.
    Lists {
        rows: Vec<u32>,
        bounds: Vec<u32>,
    },
    Bits(Bitmap),
}

impl Columns {
    pub(crate) fn new(matrix: &Rows) -> Self {
        if let Some(bitmap) = Bitmap::transposed_if_dense(matrix) {
            return Self::Bits(bitmap);
        }
        // A counting sort. The start of column `j` is its cursor, at `j + 1`, and so becomes its end.
        let mut bounds = vec![0u32; matrix.columns() + 2];
        scatter(matrix.indices(), 1, &mut bounds[2..]);
        (1..bounds.len()).for_each(|j| bounds[j] += bounds[j - 1]);
        let mut rows = vec![0; matrix.indices().len()];
        for (i, row) in (0..).zip(matrix.iter()) {
            for &j in row {
                let cursor = &mut bounds[j as usize + 1];
                rows[*cursor as usize] = i;
                *cursor += 1;
            }
        }
        Self::Lists { rows, bounds }
    }

    #[inline]
    pub(crate) fn get(&self, j: usize) -> Line<'_> {
        match self {
            Self::Lists { rows, bounds } => {
                Line::Sparse(&rows[bounds[j] as usize..bounds[j + 1] as usize])
            }
            Self::Bits(bitmap) => Line::Dense(bitmap.line(j)),
        }
    }
}
