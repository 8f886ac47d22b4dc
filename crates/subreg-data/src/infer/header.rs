//! Finding the header, and the titles above the data.

use super::{Row, most, names};
use crate::{
    Reader,
    value::{is_missing, is_value},
};

/// How many rows of titles may stand above a table.
const TITLES: usize = 20;

/// The top of a file. Rows before the data, but for the header, are titles.
pub(crate) struct Top {
    pub(crate) header: Option<usize>,
    pub(crate) first_row: usize,
}

impl Top {
    pub(crate) fn after(titles: usize) -> Self {
        Self {
            header: None,
            first_row: titles,
        }
    }

    fn header(place: usize) -> Self {
        Self {
            header: Some(place),
            first_row: place + 1,
        }
    }
}

pub(crate) fn find(reader: &Reader, rows: &[Row<'_>]) -> Top {
    if reader.header == Some(false) || rows.is_empty() {
        return Top::after(0);
    }
    if let Some(place) = named(reader, rows) {
        return Top::header(place);
    }
    let titles = (0..TITLES.min(rows.len() - 1)).rfind(|&last| are_titles(rows, last));
    let titles = titles.map_or(0, |last| last + 1);
    // Names that are not known: the last row with no value in it, above rows that have them.
    let wordy = rows[titles..].iter().take_while(|row| !has_value(row));
    let body = titles + wordy.take(TITLES).count();
    if body > titles
        && most(&rows[body..], has_value)
        && heads_values(&rows[body - 1], &rows[body..])
        && (rows[titles..body - 1].iter()).all(|row| row.filled().count() == 1)
    {
        return Top::header(body - 1);
    }
    match reader.header {
        Some(true) => Top::header(titles),
        _ => Top::after(titles),
    }
}

/// The place of a row that has a known column name and no value, with only titles above it.
pub(crate) fn named(reader: &Reader, rows: &[Row<'_>]) -> Option<usize> {
    let is_header = |place: usize| {
        let (row, above) = (&rows[place], &rows[..place]);
        let is_narrower = |title: &Row<'_>| title.filled().count() < row.filled().count();
        let is_table = row.filled().count() > 1;
        let known = row.filled().filter(|cell| names::is_known(reader, cell));
        let known = known.count();
        known > 0
            && (known > 1 || !has_value(row))
            && (is_table
                || !most(&rows[place + 1..], |row| row.filled().count() > 1)
                || place == 0 && row.cells.len() == 1)
            && (known > 1
                || above.iter().all(is_narrower)
                || is_set_apart(rows, place - 1) && (is_table || place <= 2)
                || !above.iter().any(has_value) && most(&rows[place + 1..], has_value))
    };
    let headers = (0..rows.len().min(TITLES)).filter(|&place| is_header(place));
    // A title may have a column's name in it; the header has more.
    let known = |place: usize| rows[place].filled().filter(|c| names::is_known(reader, c));
    headers.min_by_key(|&place| std::cmp::Reverse(known(place).count()))
}

/// A lone `n` or `y` is more often a column's name than a label.
fn has_value(row: &Row<'_>) -> bool {
    row.filled().count() > 1 && row.filled().any(is_value) && !is_named_by_letter(row)
}

fn is_named_by_letter(row: &Row<'_>) -> bool {
    let mut values = row.filled().filter(|cell| is_value(cell));
    values.all(|cell| matches!(cell, "n" | "N" | "y" | "Y" | "f"))
        && row.filled().any(|cell| names::role(cell).is_some())
}

/// Whether `row` has a word above a column of values, where a row of data would have a gap at most.
fn heads_values(row: &Row<'_>, body: &[Row<'_>]) -> bool {
    let heads = |column| most(body, |below| is_value(below.cell(column)));
    (0..row.cells.len()).any(|column| !is_missing(row.cell(column)) && heads(column))
        && row.filled().count() > 1
}

fn is_set_apart(rows: &[Row<'_>], place: usize) -> bool {
    rows[place + 1].line > rows[place].line + 1
}

/// Whether the rows up to `last` are lone cells, unlike the rows below, and either are comments or
/// have an empty row after them.
fn are_titles(rows: &[Row<'_>], last: usize) -> bool {
    let (titles, body) = rows.split_at(last + 1);
    let is_comment = |row: &Row<'_>| row.cell(0).starts_with('#');
    let is_prose = |text: &str| {
        let is_new = |c| !(body.iter().flat_map(Row::filled)).any(|cell| cell.contains(c));
        text.len() < 500
            && text.contains(' ')
            && text.split(' ').any(|word| word.chars().count() > 3)
            && text.chars().any(is_new)
    };
    let is_title = |row: &Row<'_>| match row.filled().count() {
        1 => most(body, has_value) || row.filled().all(is_prose),
        _ => is_comment(row) && !has_value(row),
    };
    (is_set_apart(rows, last) || titles.iter().all(is_comment) && !body.iter().any(is_comment))
        && titles.iter().all(is_title)
}
