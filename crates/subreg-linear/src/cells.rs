//! Truth vectors, and the cells that they name.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashSet, HashTable};
use subreg_core::{Corpus, Predicate, Rows};

use crate::Error;

/// The truth vector of each word: the places in `predicates` of those that hold of it.
///
/// This asks every predicate about every word. For whole families, use a
/// [`FeatureMap`](subreg_core::FeatureMap).
pub fn truth_vectors<'a, P: Predicate + ?Sized + 'a>(
    predicates: impl IntoIterator<Item = &'a P>,
    corpus: &Corpus,
) -> Result<Rows, Error> {
    let predicates: Vec<_> = predicates.into_iter().collect();
    let rows = corpus.iter().map(|word| {
        let holding = (0..).zip(&predicates).filter(|(_, p)| p.holds(word));
        holding.map(|(place, _)| place).collect::<Vec<u32>>()
    });
    Ok(Rows::from_lists(predicates.len(), rows)?)
}

/// A set of cells, each keyed by its truth vector and numbered in lexicographic order.
///
/// It is the minterm map without the places that nothing reaches, so it serves any number of
/// predicates.
///
/// ```
/// use subreg_core::Rows;
/// use subreg_linear::Cells;
///
/// let rows = Rows::from_lists(1000, [[7, 999], [3, 4], [7, 999]])?;
/// let cells = Cells::of(&rows);
/// assert_eq!((cells.find(&[7, 999]), cells.find(&[7])), (Some(1), None));
/// assert_eq!(cells.one_hot(&rows)?, Rows::from_lists(2, [[1], [0], [1]])?);
/// # Ok::<(), subreg_linear::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Cells {
    rows: Rows,
    places: HashTable<usize>,
    hasher: DefaultHashBuilder,
}

impl Cells {
    /// The distinct rows of a matrix.
    pub fn of(rows: &Rows) -> Self {
        Self::among(rows, 0..rows.len())
    }

    /// The distinct rows among the `chosen`.
    pub(crate) fn among(rows: &Rows, chosen: impl Iterator<Item = usize>) -> Self {
        let mut seen = HashSet::new();
        let mut firsts: Vec<_> = chosen.filter(|&i| seen.insert(rows.get(i))).collect();
        drop(seen);
        firsts.sort_unstable_by_key(|&i| rows.get(i));
        let (rows, hasher) = (rows.select(firsts), DefaultHashBuilder::default());
        let hash = |&place: &usize| hasher.hash_one(rows.get(place));
        let mut places = HashTable::with_capacity(rows.len());
        for place in 0..rows.len() {
            places.insert_unique(hash(&place), place, hash);
        }
        Self {
            rows,
            places,
            hasher,
        }
    }

    /// The truth vector of each cell, in order. [`of`](Self::of) rebuilds the set from them.
    pub fn rows(&self) -> &Rows {
        &self.rows
    }

    /// How many cells there are.
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The number of the cell of `row`, whose columns must ascend. It does not allocate.
    #[inline]
    pub fn find(&self, row: &[u32]) -> Option<usize> {
        let is_it = |&place: &usize| self.rows.get(place) == Some(row);
        self.places
            .find(self.hasher.hash_one(Some(row)), is_it)
            .copied()
    }

    /// The minterm map Φ, with a column for each cell. A row in none of them becomes empty.
    pub fn one_hot(&self, rows: &Rows) -> Result<Rows, Error> {
        let mut image = Rows::new(self.len());
        for row in rows.iter() {
            image.push(self.find(row).map(|cell| cell as u32).as_slice())?;
        }
        Ok(image)
    }
}

impl PartialEq for Cells {
    fn eq(&self, other: &Self) -> bool {
        self.rows == other.rows
    }
}

impl Eq for Cells {}
