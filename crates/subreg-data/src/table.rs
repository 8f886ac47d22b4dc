use std::{borrow::Cow, fmt};

use subreg_core::{Dataset, Tokenizer};

use crate::{
    Error, ErrorKind, Layout, Ratings, Reader, Role,
    encode::Encoder,
    infer::{self, columns::LABELS_OR_COUNTS, delimiter::abbadingo_size},
    rows::{Cells, Values},
    source::Sheet,
    syntax::{Record, Records, Syntax},
    value,
};

/// A file that a [`Reader`] has read: its data set, and where each row came from.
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
    pub(crate) fn read(reader: &Reader, name: &str, sheet: Sheet) -> Result<Self, Error> {
        let text = sheet.text;
        let syntax = reader.syntax(sheet.name.as_deref(), &text);
        let mut records = Records::new(&text, syntax, false).collect::<Result<Vec<_>, _>>()?;
        if syntax == Syntax::Abbadingo {
            check_abbadingo(&text, &records)?;
        }
        let mut layout = infer::layout(reader, &text, syntax, &mut records, false)?;
        layout.sheet = sheet.name;

        let mut encoder = Encoder::new(&layout.splitting, reader.alphabet());
        let mut values = Values::default();
        for record in &records {
            let mut read = || {
                let cells = Cells::new(&layout, record.of(&text))?;
                values.push(&layout, &cells)?;
                encoder.push(cells.get(Role::String))
            };
            read().map_err(|error| error.at(record.line()))?;
        }
        let mut corpus = encoder.finish()?;
        if reader.model.is_none() {
            corpus.sort_alphabet();
        }
        let tokenizer = match (&reader.model, &reader.segments) {
            (Some((tokenizer, _)), _) => tokenizer.clone(),
            (None, Some(segments)) => Tokenizer::LongestMatch(segments.clone()),
            (None, None) => Tokenizer::for_alphabet(corpus.alphabet()),
        };
        let mut dataset = Dataset::new(corpus, tokenizer);
        if let Some(column) = layout.columns.get(Role::Label) {
            let first = syntax.cells(records[0].of(&text)).nth(column);
            if layout.columns.labels_guessed
                && reader.model.is_none()
                && !values.labels.contains(&false)
                && first.is_some_and(|cell| value::number(&cell).is_some())
            {
                let column = layout.columns.describe(column);
                let cause = format!("column {column} is all 1, so it could be labels or counts");
                return Err(Error::ambiguous(cause, LABELS_OR_COUNTS));
            }
            dataset = dataset.with_labels(values.labels)?;
        }
        if !values.counts.is_empty() {
            dataset = dataset.with_weights(values.counts)?;
        }
        Ok(Self {
            name: name.into(),
            text,
            records,
            layout,
            dataset,
            ratings: values.ratings,
            subjects: values.subjects,
        })
    }

    /// The strings, with their labels, and with their counts as weights. Its alphabet is sorted
    /// and its tokenizer is the plainest that fits, so how the file was written leaves no trace.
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

/// Refuses an Abbadingo file that is cut short, or in which only some strings have labels.
fn check_abbadingo(text: &str, records: &[Record]) -> Result<(), Error> {
    let Some((first, rows)) = records.split_first() else {
        return Ok(());
    };
    if let Some(size) = abbadingo_size(first.of(text)).filter(|&size| size != rows.len()) {
        let found = rows.len();
        let message = format!(
            "{size} strings are promised but {found} follow; correct the number or restore the file"
        );
        return Err(Error::malformed(message).at(first.line()));
    }
    let with_label = |label| {
        rows.iter()
            .find(|row| row.of(text).trim_start().starts_with(label))
    };
    match (with_label("-1"), with_label("0")) {
        (Some(row), Some(_)) => {
            let message = "-1 marks a string with no label; label it or remove it";
            Err(Error::malformed(message).at(row.line()))
        }
        _ => Ok(()),
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, rows, layout) = (&self.name, self.records.len(), &self.layout);
        write!(f, "Table({name}: {rows} rows, {layout})")
    }
}
