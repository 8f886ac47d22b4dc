//! Labelled rows, checked once and shared by every learner.

use std::sync::OnceLock;

use hashbrown::HashMap;
use subreg_core::Rows;

use crate::{
    Error,
    error::{require_indexable, require_labels},
    merge::Merged,
};

/// What a learner is given: rows, a label for each, and how many times each counts.
///
/// It borrows the matrix. If many rows are repeats, the first solver to run merges them into
/// weights and later ones reuse that, so fit all your models to one `Problem`.
///
/// ```
/// use subreg_core::Rows;
/// use subreg_linear::Problem;
///
/// let rows = Rows::from_lists(2, [[0], [1]])?;
/// let problem = Problem::weighted(&rows, &[true, false], Some(&[3.0, 0.5]))?;
/// assert_eq!(problem.weight(0), 3.0);
/// assert!(Problem::new(&rows, &[true]).is_err());
/// # Ok::<(), subreg_linear::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Problem<'a> {
    examples: Examples<'a>,
    merged: OnceLock<Option<Merged>>,
}

impl<'a> Problem<'a> {
    /// Rows that count once each.
    pub fn new(rows: &'a Rows, labels: &'a [bool]) -> Result<Self, Error> {
        Self::weighted(rows, labels, None)
    }

    /// Rows that count as often as `weights` say, if given. A row of weight 0 is as good as absent.
    pub fn weighted(
        rows: &'a Rows,
        labels: &'a [bool],
        weights: Option<&'a [f64]>,
    ) -> Result<Self, Error> {
        require_indexable(rows.columns())?;
        require_labels(rows.len(), labels, weights)?;
        let examples = Examples {
            rows,
            labels,
            weights,
        };
        examples.present().next().ok_or(Error::Empty)?;
        Ok(Self {
            examples,
            merged: OnceLock::new(),
        })
    }

    /// The matrix, as given.
    pub fn rows(&self) -> &'a Rows {
        self.examples.rows
    }

    /// The label of each row.
    pub fn labels(&self) -> &'a [bool] {
        self.examples.labels
    }

    /// How many times `row` counts.
    pub fn weight(&self, row: usize) -> f64 {
        self.examples.weight(row)
    }

    /// The examples as given.
    pub(crate) fn examples(&self) -> Examples<'a> {
        self.examples
    }

    /// The same examples in fewer rows, where that pays.
    pub(crate) fn merged(&self) -> Examples<'_> {
        let merged = self
            .merged
            .get_or_init(|| Merged::if_worthwhile(self.examples));
        merged.as_ref().map_or(self.examples, Merged::examples)
    }
}

/// Valid rows, labels and weights: a problem's own, or their merged form.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Examples<'a> {
    pub(crate) rows: &'a Rows,
    pub(crate) labels: &'a [bool],
    pub(crate) weights: Option<&'a [f64]>,
}

impl<'a> Examples<'a> {
    #[inline]
    pub(crate) fn len(self) -> usize {
        self.labels.len()
    }

    #[inline]
    pub(crate) fn columns(self) -> usize {
        self.rows.columns()
    }

    #[inline]
    pub(crate) fn row(self, i: usize) -> &'a [u32] {
        self.rows.get(i).unwrap_or_default()
    }

    /// The label as ±1.
    #[inline]
    pub(crate) fn sign(self, i: usize) -> f64 {
        sign(self.labels[i])
    }

    #[inline]
    pub(crate) fn weight(self, i: usize) -> f64 {
        weight(self.weights, i)
    }

    /// The rows whose weight is above 0.
    pub(crate) fn present(self) -> impl Iterator<Item = usize> + Clone {
        (0..self.len()).filter(move |&i| self.weight(i) > 0.0)
    }

    /// The weight of the rejected and of the accepted examples.
    pub(crate) fn label_weights(self) -> [f64; 2] {
        let mut totals = [0.0; 2];
        for (i, &label) in self.labels.iter().enumerate() {
            totals[usize::from(label)] += self.weight(i);
        }
        totals
    }

    /// A tally for each cell, in the order of their first rows.
    pub(crate) fn tallies(self) -> Vec<Tally> {
        let (mut tallies, mut places) = (Vec::new(), HashMap::new());
        for i in self.present() {
            let place = *places.entry(self.row(i)).or_insert_with(|| {
                tallies.push(Tally::default());
                tallies.len() - 1
            });
            tallies[place].firsts[usize::from(self.labels[i])].get_or_insert(i);
            tallies[place].balance += self.sign(i) * self.weight(i);
        }
        tallies
    }
}

/// The examples that share one row.
#[derive(Default)]
pub(crate) struct Tally {
    /// The first rejected and the first accepted one.
    pub(crate) firsts: [Option<usize>; 2],
    /// The weight of the accepted less that of the rejected.
    pub(crate) balance: f64,
}

/// A label as ±1.
#[inline]
pub(crate) fn sign(label: bool) -> f64 {
    f64::from(2 * i8::from(label) - 1)
}

/// The weight of row `i`, which is 1 where there are no weights.
#[inline]
pub(crate) fn weight(weights: Option<&[f64]>, i: usize) -> f64 {
    weights.and_then(|w| w.get(i)).map_or(1.0, |&w| w)
}
