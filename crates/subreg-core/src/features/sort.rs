//! Sorting a row's columns, which a comparison sort would make the main cost of extraction.

/// Rows up to this long are sorted by counting, for each column, the smaller ones.
const RANKED: usize = 32;

pub(super) struct RowSorter {
    columns: usize,
    /// A bit for each column; all clear between rows.
    marks: Vec<u64>,
}

impl RowSorter {
    pub(super) fn new(columns: usize) -> Self {
        let marks = vec![0; columns.div_ceil(64)];
        Self { columns, marks }
    }

    /// Sorts `row` and removes its repeats.
    #[inline]
    pub(super) fn sort_distinct(&mut self, row: &mut Vec<u32>) {
        if row.len() * 256 >= self.columns && row.len() > RANKED / 4 {
            self.by_marking(row);
        } else if row.len() <= RANKED {
            by_ranking(row);
        } else {
            row.sort_unstable();
            row.dedup();
        }
    }

    fn by_marking(&mut self, row: &mut Vec<u32>) {
        for column in row.drain(..) {
            self.marks[column as usize / 64] |= 1 << (column % 64);
        }
        for (first, marks) in (0..).step_by(64).zip(&mut self.marks) {
            while *marks != 0 {
                row.push(first + marks.trailing_zeros());
                *marks &= *marks - 1;
            }
        }
    }
}

/// Quadratic, but without branches, and the inner loop is a few vector instructions.
fn by_ranking(row: &mut Vec<u32>) {
    const NONE: u32 = u32::MAX;
    // Signed, as baseline x86-64 has no unsigned vector comparison. The limit on features allows it.
    let mut lanes = [0i32; RANKED];
    for (lane, &column) in lanes.iter_mut().zip(&*row) {
        *lane = column as i32;
    }
    let mut ranks = [0u32; RANKED];
    for &column in &*row {
        for (rank, &lane) in ranks.iter_mut().zip(&lanes) {
            *rank += u32::from(lane > column as i32);
        }
    }
    // Equal columns share a rank, which leaves holes.
    let mut sorted = [NONE; RANKED];
    for (&rank, &column) in ranks.iter().zip(&*row) {
        sorted[rank as usize % RANKED] = column;
    }
    let len = row.len();
    row.copy_from_slice(&sorted[..len]);
    if row.iter().fold(false, |holes, &c| holes | (c == NONE)) {
        row.retain(|&column| column != NONE);
    }
}
