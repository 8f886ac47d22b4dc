//! Reading a whole file.

use subreg_core::{Alphabet, Dataset, Tokenizer};

use super::Table;
use crate::{
    Column, Error, ErrorKind, Layout, Reader, Role, Symbols,
    encode::Encoder,
    infer::{self, Row, delimiter::abbadingo_size},
    look_alike::look_alike,
    rows::{Cells, Values},
    source::Sheet,
    syntax::{Record, Records, Syntax},
    value,
};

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
        drop_total(&mut layout, &text, &mut records);

        let alphabet = match &reader.model {
            Some((_, alphabet)) => alphabet.clone(),
            None => likely_alphabet(&layout, &text, &records),
        };
        let mut encoder = Encoder::new(&layout.splitting, alphabet);
        encoder.reserve(records.len(), text.len());
        let mut values = Values::default();
        for record in &records {
            let mut read = || {
                let cells = Cells::new(&layout, &text, *record)?;
                values.push(&layout, &cells)?;
                if cells.get(Role::String).is_empty() {
                    check_empty(reader, &layout, &cells, &Row::new(&text, *record, syntax))?;
                }
                encoder.push(cells.get(Role::String))
            };
            read().map_err(|error| error.at(record.line()))?;
        }
        if layout.columns.labels_starred && !values.labels.contains(&false) {
            layout.columns.drop_labels();
            values.labels.clear();
        }
        layout.weightless = values.counts.iter().filter(|&&count| count == 0.0).count();
        let spaced = encoder.spaced;
        let mut corpus = encoder.finish()?;
        note_gaps(&mut layout, &records, spaced, &values.ratings);
        if reader.model.is_none() {
            corpus.sort_alphabet();
        }
        let tokenizer = match (&reader.model, reader.symbols, &reader.segments) {
            (Some((tokenizer, _)), ..) => tokenizer.clone(),
            (_, Some(Symbols::Separator(separator)), _) => Tokenizer::Separator(separator),
            (.., Some(segments)) => Tokenizer::LongestMatch(segments.clone()),
            _ => Tokenizer::for_alphabet(corpus.alphabet()),
        };
        let mut dataset = Dataset::new(corpus, tokenizer);
        if !values.labels.is_empty() {
            dataset = dataset.with_labels(values.labels)?;
        }
        if !values.counts.is_empty() {
            dataset = dataset.with_weights(values.counts)?;
        }
        let table = Self {
            name: name.into(),
            text,
            records,
            layout,
            dataset,
            ratings: values.ratings,
            subjects: values.subjects,
        };
        if reader.column(Role::Count).is_none() {
            table.check_counts()?;
        }
        if reader.model.is_none() {
            table.check_labels()?;
            (reader.segments.iter()).try_for_each(|segments| table.check_segments(segments))?;
        }
        Ok(table)
    }

    /// Refuses a column that was taken for labels and turned out to be all ones.
    fn check_labels(&self) -> Result<(), Error> {
        let columns = &self.layout.columns;
        if let (Some(column), Some(labels)) = (columns.get(Role::Label), self.dataset.labels())
            && columns.labels_guessed
            && !labels.contains(&false)
            && let first = Row::new(&self.text, self.records[0], self.layout.syntax)
            && value::number(first.cell(column)).is_some()
        {
            let column = columns.describe(column);
            let cause = format!("column {column} is all 1, so it could be labels or counts");
            return Err(Error::ambiguous(
                cause,
                "--label-column or --count-column (a column, or none)",
            ));
        }
        Ok(())
    }

    /// Refuses counts that would silence labelled rows: a made-up word has a frequency of 0.
    fn check_counts(&self) -> Result<(), Error> {
        let (columns, rows) = (&self.layout.columns, self.layout.weightless);
        if let (Some(column), Some(counts)) = (columns.get(Role::Count), self.dataset.weights())
            && self.dataset.labels().is_some()
            && !columns.is_stated(columns.string)
            && let Some(row) = counts.iter().position(|&count| count == 0.0)
        {
            let column = columns.describe(column);
            let cause = format!(
                "column {column} is 0 in {rows} of the labelled rows, so as counts it would leave them out"
            );
            let flags = "--count-column (none to keep every row, or the column)";
            return Err(Error::ambiguous(cause, flags).at(self.records[row].line()));
        }
        Ok(())
    }

    fn check_segments(&self, segments: &Alphabet) -> Result<(), Error> {
        let corpus = self.dataset.corpus();
        let is_missing = |text: &str| segments.get(text).is_none();
        if !corpus.alphabet().texts().any(is_missing) {
            return Ok(());
        }
        let missing = corpus.alphabet().texts().filter(|text| is_missing(text));
        let error = Error::from(ErrorKind::MissingSegments(look_alike(missing, segments)));
        let row = corpus.iter().position(|word| word.texts().any(is_missing));
        Err(error.at(row.and_then(|row| self.line(row)).unwrap_or(1)))
    }
}

/// Refuses a blank that nothing in its `row` shows to be an example of the empty string.
#[cold]
fn check_empty(
    reader: &Reader,
    layout: &Layout,
    cells: &Cells<'_>,
    row: &Row<'_>,
) -> Result<(), Error> {
    let vouches = |role| !cells.get(role).is_empty() || reader.column(role) == Some(&Column::None);
    let is_meant = [Role::Label, Role::Count, Role::Rating]
        .into_iter()
        .any(vouches)
        || row.filled().next().is_none()
        || layout.syntax == Syntax::Abbadingo
        || layout.columns.is_stated(layout.columns.string);
    let message = "the row has no string; fill it in or remove the row (the empty string needs a label or a count)";
    is_meant
        .then_some(())
        .ok_or_else(|| Error::malformed(message))
}

/// The sorted symbols of the first rows. Usually they are all that there are, and then the corpus
/// need not be renumbered.
fn likely_alphabet(layout: &Layout, text: &str, records: &[Record]) -> Alphabet {
    let mut encoder = Encoder::new(&layout.splitting, Alphabet::new());
    let mut first = records.iter().take(records.len().min(4096) / 16);
    let read = first
        .try_for_each(|record| encoder.push(Cells::new(layout, text, *record)?.get(Role::String)));
    // An error is met again, and reported with its line.
    let mut corpus = read.and_then(|()| encoder.finish()).unwrap_or_default();
    corpus.sort_alphabet();
    corpus.alphabet().clone()
}

/// Leaves out a last row that only adds up a column of numbers.
fn drop_total(layout: &mut Layout, text: &str, records: &mut Vec<Record>) {
    let [rows @ .., last] = &records[..] else {
        return;
    };
    let row = |record: &Record| Row::new(text, *record, layout.syntax);
    let last = row(last);
    let adds_up = |role| {
        let column = layout.columns.get(role)?;
        let number = |row: &Row<'_>| value::number(row.cell(column))?.value(layout.decimal);
        let total = number(&last)?;
        let sum: f64 = rows.iter().filter_map(|record| number(&row(record))).sum();
        Some((sum - total).abs() <= 1e-9 * total.abs())
    };
    let mut roles = [Role::Count, Role::Rating, Role::Label].into_iter();
    let label = layout
        .columns
        .get(Role::Label)
        .map(|column| last.cell(column));
    if rows.len() > 1
        && label.and_then(value::label).is_none()
        && !layout.columns.is_stated(layout.columns.string)
        && last.filled().any(infer::names::is_total)
        && roles.any(|role| adds_up(role) == Some(true))
    {
        layout.skipped.push(infer::skipped(&last));
        records.pop();
    }
}

/// Adds to the layout what was passed over on the way.
fn note_gaps(layout: &mut Layout, records: &[Record], spaced: usize, ratings: &[Option<f64>]) {
    let empty = match (layout.syntax, records) {
        (Syntax::List, [first, .., last]) => {
            (last.line() + 1 - first.line()).saturating_sub(records.len())
        }
        _ => 0,
    };
    let unrated = ratings.iter().filter(|rating| rating.is_none()).count();
    for (count, before, noun, after) in [
        (
            empty,
            "",
            "empty line",
            " (the empty string is written \"\")",
        ),
        (spaced, "the spaces inside ", "string", ""),
        (unrated, "", "missing rating", ""),
    ] {
        if count > 0 {
            let plural = if count > 1 { "s" } else { "" };
            (layout.skipped).push(format!("{before}{count} {noun}{plural}{after}"));
        }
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
