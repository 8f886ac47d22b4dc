//! The column of row numbers that R and pandas write first, with no name.

use hashbrown::HashSet;

use super::{Row, most, names};
use crate::{Error, Role, value::is_value};

fn numbers(rows: &[Row<'_>]) -> Option<Vec<u32>> {
    rows.iter().map(|row| row.cell(0).parse().ok()).collect()
}

/// Whether the first cells of `rows` count up by one. A lone 0 and 1 may be labels.
pub(super) fn is_counting(rows: &[Row<'_>]) -> bool {
    numbers(rows).is_some_and(|numbers| {
        matches!(numbers[..], [_, .., (2..)]) && numbers.is_sorted_by(|a, b| a < b && b - a == 1)
    })
}

fn is_text(rows: &[Row<'_>], column: usize) -> bool {
    most(rows, |row| !is_value(row.cell(column)))
}

/// Whether `header` has an empty cell above the row numbers of `body`.
pub(super) fn is_unnamed(header: &Row<'_>, body: &[Row<'_>]) -> bool {
    header.cell(0).is_empty()
        && is_counting(body)
        && (1..header.cells.len()).any(|column| is_text(body, column))
}

/// Whether `header` has no cell for the row numbers of `body`, so that each name is one column to
/// the left of its own.
pub(super) fn is_omitted(header: &Row<'_>, body: &[Row<'_>]) -> bool {
    let width = header.cells.len();
    let role = |column| names::role(header.cell(column)).map(|name| name.0);
    let strings = || (0..width).filter(|&column| role(column) == Some(Role::String));
    // Rows keep their numbers when they are filtered or shuffled.
    let is_reordered = || {
        let distinct = numbers(body).map_or(0, |n| n.iter().collect::<HashSet<_>>().len());
        width > 1 && strings().next().is_some() && distinct == body.len() && distinct > 3
    };
    // It may be the last column that has no name.
    let is_aligned = || {
        let first = names::key(header.cell(0));
        let names_numbers = matches!(role(0), Some(Role::Count | Role::Rating))
            || matches!(&*first, "" | "id" | "no" | "nr" | "index" | "row" | "rank");
        names_numbers && is_text(body, 1)
            || strings().any(|column| is_text(body, column) && !is_text(body, column + 1))
    };
    body.iter().all(|row| row.cells.len() == width + 1)
        && most(body, |row| !row.cell(width).is_empty())
        && !header.filled().all(is_value)
        && (is_counting(body) || is_reordered())
        && !is_aligned()
}

/// Refuses numbered `rows`, divided at spaces, in which the strings have spaces too and no quotes.
pub(super) fn check_spaced(rows: &[Row<'_>]) -> Result<(), Error> {
    if let [header, body @ ..] = rows
        && header.cells.len() > 1
        && matches!(names::role(header.cell(0)), Some((Role::String, _)))
        && !names::may_head_ids(header.cell(0))
        && is_counting(body)
        && most(body, |row| row.cells.len() > header.cells.len())
    {
        let message = "the rows are numbered, and spaces do not show where their cells end; separate the cells with tabs, or pass --delimiter none if each line is a string";
        return Err(Error::malformed(message).at(body[0].line));
    }
    Ok(())
}
