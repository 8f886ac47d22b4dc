mod read;

use std::{borrow::Cow, fmt};

use subreg_core::Dataset;

use crate::{Error, ErrorKind, Layout, Ratings, Role, syntax::Record};

/// A file that a [`Reader`](crate::Reader) has read: its data set, and where each row came from.
///
/// ```
/// use subreg_data::Reader;
///
/// let table = Reader::new().read_bytes("words.csv", "word,count\n\nk a t,12\n")?;
/// assert_eq!((table.line(0), table.text(0)), (Some(3), Some("k a t".into())));
/// assert_eq!(table.into_dataset().weights(), Some(&[12.0][..]));
/// # Ok::<(), subreg_data::Error>(())
/// ```
#[derive(Clone)]
pub struct Table {
    name: String,
    text: String,
    records: Vec<Record>,
    layout: Layout,
    dataset: Dataset,
    ratings: Vec<Option<f64>>,
    subjects: Vec<usize>,
}

impl Table {
    /// The strings, with their labels, and with their counts as weights. Its alphabet is sorted
    /// and its tokenizer is the plainest that fits, so how the file was written leaves no trace.
    /// Only a separator given to [`Reader::symbols`](crate::Reader::symbols) is kept.
    pub fn dataset(&self) -> &Dataset {
        &self.dataset
    }

    /// Keeps the [`dataset`](Self::dataset) and frees the rest.
    pub fn into_dataset(self) -> Dataset {
        self.dataset
    }

    /// How the file was read.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The file's name, as errors give it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The line of the file, counted from 1, on which the data set's `row` starts.
    pub fn line(&self, row: usize) -> Option<usize> {
        self.records.get(row).map(|record| record.line())
    }

    /// The string of `row`, as the file has it.
    pub fn text(&self, row: usize) -> Option<Cow<'_, str>> {
        let mut cells = self
            .layout
            .syntax
            .cells(self.records.get(row)?.of(&self.text));
        Some(cells.nth(self.layout.columns.string).unwrap_or_default())
    }

    /// Each row's rating, if the file has a column of them. A row may lack one.
    pub fn ratings(&self) -> Option<&[Option<f64>]> {
        Some(&self.ratings[..]).filter(|ratings| !ratings.is_empty())
    }

    /// Each row's subject, numbered from 0 in order of appearance, if the file has a column of them.
    pub fn subjects(&self) -> Option<&[usize]> {
        Some(&self.subjects[..]).filter(|subjects| !subjects.is_empty())
    }

    /// The mean rating of each distinct string. If there are subjects, each one's ratings are
    /// first made z-scores, since people use a scale differently.
    pub fn mean_ratings(&self) -> Result<Ratings, Error> {
        let missing = || Error::from(ErrorKind::NoColumn(Role::Rating)).in_file(&self.name);
        let ratings = self.ratings().ok_or_else(missing)?;
        Ok(Ratings::new(
            self.dataset.corpus(),
            ratings,
            self.subjects(),
        ))
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, rows, layout) = (&self.name, self.records.len(), &self.layout);
        write!(f, "Table({name}: {rows} rows, {layout})")
    }
}
