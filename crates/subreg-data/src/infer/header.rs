//! Finding the header, and the titles above the data.

use std::cmp::Reverse;

use super::{
    Row,
    delimiter::DELIMITER_HINT,
    index, most, names,
    symbols::{SEGMENT_LETTERS, clip},
};
use crate::{
    Error, Reader, Role,
    value::{are_paired, is_missing, is_value},
};

/// How many rows of titles may stand above a table.
const TITLES: usize = 20;

/// The labels, other than verdicts, that are also names of columns.
const LABELS_OR_NAMES: [&str; 6] = ["positive", "pos", "n", "y", "t", "f"];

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

/// What tells a title or a header from a row of data.
struct Shape {
    /// How many cells are not empty.
    filled: usize,
    /// How many cells are names of columns that we know.
    names: usize,
    /// Whether there is a label or a number beside something else.
    has_value: bool,
    /// Whether an empty row follows, or this stands for one.
    is_set_apart: bool,
}

fn shapes(reader: &Reader, rows: &[Row<'_>]) -> Vec<Shape> {
    let shape = |(place, row): (usize, &Row<'_>)| {
        let below = &rows[place + 1..];
        // At the top of a word list, `subject` is a word.
        let is_word = |cell: &str| {
            row.cells.len() == 1
                && names::role(cell).is_some_and(|(role, _)| role != Role::String)
                && !most(below, |row| is_value(row.cell(0)))
        };
        let known = (row.filled()).filter(|cell| names::is_known(reader, cell) && !is_word(cell));
        // Such a word is a label if the column below goes on in the same way, unless it is the
        // first and stands beside a name, as in `word,grammatical`.
        let is_name = |column: usize, cell: &str| {
            let is_beside_name = || known.clone().any(|name| name != cell);
            let is_paired = |row: &Row<'_>| are_paired(cell, row.cell(column));
            let is_verdict = names::verdict(cell) == Some(true) && is_beside_name();
            (LABELS_OR_NAMES.contains(&&*names::key(cell)) || names::verdict(cell).is_some())
                && !rows[..place].iter().any(is_paired)
                && (is_verdict || !below.iter().any(is_paired))
                && (!below.is_empty() || is_beside_name())
        };
        let is_data = |column| is_value(row.cell(column)) && !is_name(column, row.cell(column));
        let has_value = row.cells.len() > 1 && (0..row.cells.len()).any(is_data);
        let is_counted = |cell: &&str| !(has_value && is_value(cell));
        Shape {
            filled: row.filled().count(),
            names: match place < TITLES {
                true => known.clone().filter(is_counted).count(),
                false => 0,
            },
            has_value,
            is_set_apart: is_gap(rows, place)
                || below.first().is_some_and(|next| next.line > row.line + 1),
        }
    };
    rows.iter().enumerate().map(shape).collect()
}

/// Whether the row at `place` is a `""` right below the first: some programs write that for the
/// empty row below a title, if the table has one column.
fn is_gap(rows: &[Row<'_>], place: usize) -> bool {
    place == 1 && rows[1].filled().next().is_none() && rows[1].line == rows[0].line + 1
}

pub(crate) fn find(reader: &Reader, rows: &[Row<'_>]) -> Top {
    let is_hint = |row: &Row<'_>| row.filled().eq([DELIMITER_HINT]);
    let hints = usize::from(rows.first().is_some_and(is_hint));
    let top = below_hint(reader, &rows[hints..]);
    Top {
        header: top.header.map(|place| hints + place),
        first_row: hints + top.first_row,
    }
}

fn below_hint(reader: &Reader, rows: &[Row<'_>]) -> Top {
    if reader.header == Some(false) || rows.is_empty() {
        return Top::after(0);
    }
    let shapes = shapes(reader, rows);
    if let Some(place) = below_list_titles(reader, rows, &shapes).or_else(|| by_name(&shapes)) {
        return Top::header(place);
    }
    if index::is_unnamed(&rows[0], &rows[1..]) || index::is_omitted(&rows[0], &rows[1..]) {
        return Top::header(0);
    }
    let titles =
        (1..TITLES.min(rows.len())).rfind(|&count| are_titles(reader, rows, &shapes, count));
    let titles = titles.unwrap_or(0);
    // Names that we do not know: the last row with no value in it, above rows that have them.
    let wordy = shapes[titles..].iter().take_while(|row| !row.has_value);
    let body = titles + wordy.take(TITLES).count();
    let is_header = body > titles
        && heads_values(&rows[body - 1], &rows[body..])
        && !is_spoiled_data(&rows[body - 1], &rows[body..])
        && (shapes[titles..body - 1].iter()).all(|row| row.filled < shapes[body - 1].filled);
    match reader.header {
        _ if is_header => Top::header(body - 1),
        Some(true) => Top::header(titles),
        _ => Top::after(titles),
    }
}

/// The place of a header that has a name which we know.
pub(crate) fn named(reader: &Reader, rows: &[Row<'_>]) -> Option<usize> {
    by_name(&shapes(reader, rows))
}

fn by_name(rows: &[Shape]) -> Option<usize> {
    let is_header = |&place: &usize| {
        let (above, row, below) = (&rows[..place], &rows[place], &rows[place + 1..]);
        // One name could be a word in the data, so the rows above it must not look like data.
        let tops_the_data = || {
            above.iter().all(|title| title.filled < row.filled)
                || above[place - 1].is_set_apart && (row.filled > 1 || place <= 2)
                || !above.iter().any(|title| title.has_value) && most(below, |r| r.has_value)
        };
        let spans_the_data = || row.filled > 1 || !most(below, |below| below.filled > 1);
        row.names > 1 || row.names == 1 && !row.has_value && spans_the_data() && tops_the_data()
    };
    let headers = (0..rows.len()).filter(is_header);
    headers.min_by_key(|&place| Reverse(rows[place].names))
}

/// The place of a list's header, if the rows above it are comments or headings and none below is.
fn below_list_titles(reader: &Reader, rows: &[Row<'_>], shapes: &[Shape]) -> Option<usize> {
    let is_header = |&place: &usize| {
        let body = &rows[place + 1..];
        let is_title = |(row, shape): (&Row<'_>, &Shape)| {
            let text = row.cell(0);
            let is_heading = || {
                text.starts_with(char::is_uppercase)
                    && has_long_word(text)
                    && !reader.can_spell(text)
                    && !body.iter().flat_map(Row::filled).any(has_long_word)
            };
            // `Word form` is itself the header.
            (shape.is_set_apart || names::role(text).is_none())
                && (is_comment(row) && !body.iter().any(is_comment) || is_heading())
        };
        shapes[place].names == 1
            && shapes[place..].iter().all(|row| row.filled <= 1)
            && rows[..place].iter().zip(shapes).all(is_title)
    };
    (1..TITLES.min(rows.len() - 1)).find(is_header)
}

/// Refuses a header such as `word,grammatical` if it would also pass for one of the rows in `body`.
pub(crate) fn check(header: &Row<'_>, body: &[Row<'_>]) -> Result<(), Error> {
    let is_label = |column: usize| {
        let cell = header.cell(column);
        // Far more often a name than the first label.
        !cell.eq_ignore_ascii_case("ok") && most(body, |row| are_paired(cell, row.cell(column)))
    };
    let is_row = |(string, label)| is_label(label) && is_spelled(header, body, string);
    if header.filled().count() == 2 && [(0, 1), (1, 0)].into_iter().any(is_row) {
        let cause = "this row could be the header or a labelled string".into();
        return Err(Error::ambiguous(cause, "--header or --no-header").at(header.line));
    }
    Ok(())
}

/// Whether `row` has no character in `column` that `body` lacks there.
fn is_spelled(row: &Row<'_>, body: &[Row<'_>], column: usize) -> bool {
    let is_below = |c| body.iter().any(|row| clip(row.cell(column)).contains(c));
    clip(row.cell(column)).chars().all(is_below)
}

fn is_comment(row: &Row<'_>) -> bool {
    row.cell(0).starts_with('#')
}

/// Whether `text` is several words, and not spaced segments.
fn has_long_word(text: &str) -> bool {
    let is_long = |word: &str| word.chars().count() > SEGMENT_LETTERS;
    text.contains(' ') && clip(text).split(' ').any(is_long)
}

/// Whether `row` has a word above a column of values, where a row of data would have a gap at most.
fn heads_values(row: &Row<'_>, body: &[Row<'_>]) -> bool {
    let heads = |column| most(body, |below| is_value(below.cell(column)));
    // `?` and `*?` are doubtful judgments.
    let is_word = |cell: &str| !is_missing(cell.trim_matches(['?', '*']));
    row.filled().count() > 1 && (0..row.cells.len()).any(|c| is_word(row.cell(c)) && heads(c))
}

/// Whether `row` is data with a slip in a value, such as `about 2` or `#DIV/0!`. Taken for a
/// header, it would be lost.
fn is_spoiled_data(row: &Row<'_>, body: &[Row<'_>]) -> bool {
    let below = |column: usize| body.iter().map(move |row| clip(row.cell(column)));
    let (values, texts): (Vec<_>, Vec<_>) = (0..row.cells.len())
        .filter(|&column| !row.cell(column).is_empty())
        .partition(|&column| most(body, |below| is_value(below.cell(column))));
    let is_slip = |&column: &usize| {
        let cell = row.cell(column);
        cell.contains(char::is_numeric)
            || cell.starts_with('#') && cell.ends_with(['!', '?'])
            || cell.eq_ignore_ascii_case("inf")
    };
    let is_spelled = |&column: &usize| is_spelled(row, body, column);
    let is_segmented = |&column: &usize| {
        let mut pieces = clip(row.cell(column)).split([' ', ';']);
        let is_below = |piece| below(column).any(|cell| cell.split([' ', ';']).any(|p| p == piece));
        pieces.clone().count() > 1 && pieces.all(is_below)
    };
    texts.iter().any(is_segmented)
        || !texts.is_empty() && texts.iter().all(is_spelled) && values.iter().any(is_slip)
}

/// Whether the first `count` rows are unlike the rest. It takes less to show that if they are
/// comments or have an empty row after them.
fn are_titles(reader: &Reader, rows: &[Row<'_>], shapes: &[Shape], count: usize) -> bool {
    let (titles, body) = rows.split_at(count);
    let cells = || body.iter().flat_map(Row::filled);
    let has_values = most(&shapes[count..], |row| row.has_value);
    let is_prose = |text: &str| {
        let is_new = |c| !cells().any(|cell| clip(cell).contains(c));
        text.len() < 500 && has_long_word(text) && text.chars().any(is_new)
    };
    let are_comments = titles.iter().all(is_comment) && !body.iter().any(is_comment);
    let are_marked = shapes[count - 1].is_set_apart || are_comments;
    let is_title = |(row, shape): (&Row<'_>, &Shape)| match are_marked {
        _ if shape.has_value => false,
        true if shape.filled == 0 => shape.is_set_apart && count == 2 && shapes[0].filled > 0,
        true if shape.filled == 1 && has_values => true,
        true => (shape.filled == 1 || is_comment(row)) && row.filled().any(is_prose),
        false if shape.filled > 1 => false,
        false if has_values => shape.names == 1 || row.filled().any(is_prose),
        false => {
            let is_heading = |text: &str| {
                text.starts_with(char::is_uppercase) && is_prose(text) && !reader.can_spell(text)
            };
            count == 1
                && body.len() > 2
                && row.filled().any(is_heading)
                && !cells().any(has_long_word)
        }
    };
    titles.iter().zip(shapes).all(is_title)
}
