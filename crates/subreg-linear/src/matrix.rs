//! Passes over the rows, in parallel, with results that do not depend on the threads.

use std::ops::Range;

use rayon::prelude::*;
use subreg_core::Rows;

use crate::{
    bitmap::{self, Bitmap},
    kernel,
};

/// The fewest entries that pay for handing work to another thread.
pub(crate) const TASK: usize = 1 << 18;

/// A task has its own sums, one for each column, so it needs this many entries for each.
const ENTRIES_PER_COLUMN: usize = 12;

/// Rows are reordered only within blocks of this many, which the cache can hold.
const NEIGHBOURS: usize = 1024;

/// How many rows ahead of its use a row is fetched.
pub(crate) const LOOKAHEAD: usize = 8;

/// A matrix in the layout that suits its density, cut into tasks by its size alone.
///
/// Passes use single precision, which keeps twice the columns in the cache. Their vectors have a
/// place for each column and a last one for the bias, a column that is set in every row.
pub(crate) struct Matrix<'a> {
    rows: &'a Rows,
    bitmap: Option<Bitmap>,
    tasks: Vec<Task>,
}

/// Consecutive rows that one thread takes.
pub(crate) struct Task {
    pub(crate) rows: Range<usize>,
    /// The same rows, with neighbours of one length brought together. The processor then
    /// foresees where each loop ends.
    order: Vec<u32>,
}

/// Some rows of a task, in its order, each with a value.
pub(crate) type Selection<T> = Vec<(u32, T)>;

/// One row of a [`Matrix`], without the bias.
#[derive(Clone, Copy)]
pub(crate) enum Row<'a> {
    Sparse(&'a [u32]),
    Dense(&'a [u64]),
}

impl Row<'_> {
    #[inline(always)]
    pub(crate) fn gather(self, values: &[f32]) -> f32 {
        match self {
            Self::Sparse(row) => kernel::gather(row, values),
            Self::Dense(row) => bitmap::gather(row, values),
        }
    }

    #[inline(always)]
    pub(crate) fn scatter(self, amount: f32, values: &mut [f32]) {
        match self {
            Self::Sparse(row) => kernel::scatter(row, amount, values),
            Self::Dense(row) => bitmap::scatter(row, amount, values),
        }
    }

    #[inline(always)]
    pub(crate) fn prefetch(self) {
        match self {
            Self::Sparse(row) => kernel::prefetch(row),
            Self::Dense(row) => kernel::prefetch(row),
        }
    }
}

impl Task {
    /// The rows that `pick` gives a value.
    pub(crate) fn select<T>(&self, pick: impl Fn(usize) -> Option<T>) -> Selection<T> {
        let mut selection = Vec::with_capacity(self.order.len());
        selection.extend(
            self.order
                .iter()
                .filter_map(|&i| Some((i, pick(i as usize)?))),
        );
        selection
    }
}

impl<'a> Matrix<'a> {
    pub(crate) fn new(rows: &'a Rows) -> Self {
        let work = rows.indices().len() + 4 * rows.len();
        let most = work / TASK.max(ENTRIES_PER_COLUMN * rows.columns());
        // A power of two is shared evenly among the usual numbers of threads.
        let count = 1 << most.max(1).ilog2();
        let bitmap = Bitmap::if_dense(rows);
        let task = |t: usize| {
            let range = rows.len() * t / count..rows.len() * (t + 1) / count;
            let mut order: Vec<_> = range.clone().map(|i| i as u32).collect();
            if bitmap.is_none() {
                order
                    .chunks_mut(NEIGHBOURS)
                    .for_each(|block| group_by_length(block, rows));
            }
            Task { rows: range, order }
        };
        let tasks = (0..count).map(task).collect();
        Self {
            rows,
            bitmap,
            tasks,
        }
    }

    #[inline(always)]
    pub(crate) fn row(&self, i: usize) -> Row<'_> {
        match &self.bitmap {
            Some(bitmap) => Row::Dense(bitmap.row(i)),
            None => Row::Sparse(self.rows.get(i).unwrap_or_default()),
        }
    }

    /// A vector that a [`Row`] can read and write.
    pub(crate) fn zeros(&self) -> Vec<f32> {
        vec![0.0; self.rows.columns().next_multiple_of(bitmap::WORD)]
    }

    /// The weights and the bias of `parameters`, for a [`Row`] to read.
    pub(crate) fn narrow(&self, parameters: &[f64]) -> (Vec<f32>, f32) {
        let (weights, bias) = parameters.split_at(self.rows.columns());
        let mut narrow = self.zeros();
        narrow
            .iter_mut()
            .zip(weights)
            .for_each(|(n, &w)| *n = w as f32);
        (narrow, bias[0] as f32)
    }

    /// What `work` makes of each task, in order.
    pub(crate) fn map<T: Send>(&self, work: impl Fn(&Task) -> T + Sync) -> Vec<T> {
        run(&self.tasks, &work)
    }

    /// The score of each row under `parameters`.
    pub(crate) fn scores(&self, parameters: &[f64]) -> Vec<f32> {
        let (weights, bias) = self.narrow(parameters);
        let score_task = |task: &Task| {
            let mut scores = vec![0.0; task.rows.len()];
            for (place, &i) in task.order.iter().enumerate() {
                if let Some(&ahead) = task.order.get(place + LOOKAHEAD) {
                    self.row(ahead as usize).prefetch();
                }
                scores[i as usize - task.rows.start] = self.row(i as usize).gather(&weights) + bias;
            }
            scores
        };
        self.map(score_task).concat()
    }

    /// The sum of the selected rows, each times the `amount` that follows from it and its value.
    pub(crate) fn sum<T: Copy + Sync>(
        &self,
        selections: &[Selection<T>],
        amount: impl Fn(Row<'_>, T) -> f32 + Sync,
    ) -> Vec<f64> {
        let sum_task = |selection: &Selection<T>| {
            let (mut sums, mut bias) = (self.zeros(), 0.0);
            for (place, &(i, value)) in selection.iter().enumerate() {
                if let Some(&(ahead, _)) = selection.get(place + LOOKAHEAD) {
                    self.row(ahead as usize).prefetch();
                }
                let row = self.row(i as usize);
                let amount = amount(row, value);
                row.scatter(amount, &mut sums);
                bias += f64::from(amount);
            }
            (sums, bias)
        };
        let columns = self.rows.columns();
        let mut total = vec![0.0; columns + 1];
        // A few tasks at a time, so that their sums are never all held.
        for (sums, bias) in selections
            .chunks(64)
            .flat_map(|batch| run(batch, &sum_task))
        {
            total[..columns]
                .iter_mut()
                .zip(sums)
                .for_each(|(t, s)| *t += f64::from(s));
            total[columns] += bias;
        }
        total
    }
}

/// A counting sort. Long rows stay as they are: beside them, a missed branch is nothing.
fn group_by_length(block: &mut [u32], rows: &Rows) {
    const LONG: usize = 127;
    let first = block[0];
    let range = first..first + block.len() as u32;
    let length = |i: u32| rows.get(i as usize).map_or(0, <[u32]>::len).min(LONG);
    let mut starts = [0; LONG + 2];
    range.clone().for_each(|i| starts[length(i) + 1] += 1);
    (1..starts.len()).for_each(|l| starts[l] += starts[l - 1]);
    for i in range {
        let start = &mut starts[length(i)];
        block[*start] = i;
        *start += 1;
    }
}

/// A single task stays on this thread, so a small problem never starts the pool.
pub(crate) fn run<S: Sync, T: Send>(tasks: &[S], work: &(impl Fn(&S) -> T + Sync)) -> Vec<T> {
    match tasks {
        [only] => vec![work(only)],
        _ => tasks.par_iter().map(work).collect(),
    }
}
