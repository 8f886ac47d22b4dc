//! What a column's cells look like.

use hashbrown::HashSet;

use super::{most, names, symbols::clip};
use crate::value::{self, is_missing};

/// How many conditions an experiment, or points a scale, is likely to have at most.
pub(super) const FEW: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Empty,
    Labels,
    Numbers,
    /// 1, 2, 3 and so on down the rows.
    RowNumbers,
    Text,
}

/// A sample of one column.
pub(super) struct Profile<'a> {
    pub(super) kind: Kind,
    cells: Vec<&'a str>,
}

impl<'a> Profile<'a> {
    pub(super) fn new(cells: Vec<&'a str>, lines: &[usize]) -> Self {
        let kind = kind(&cells, lines);
        Self { kind, cells }
    }

    pub(super) fn numbers(&self) -> impl Iterator<Item = f64> {
        let numbers = self.cells.iter().filter_map(|cell| value::number(cell));
        numbers.filter_map(|number| number.value(Some('.')))
    }

    /// Whether the cells are empty, and too many to be examples of the empty string.
    pub(super) fn is_blank(&self) -> bool {
        self.kind == Kind::Empty && self.cells.len() > 2
    }

    pub(super) fn distinct(&self) -> usize {
        self.cells.iter().collect::<HashSet<_>>().len()
    }

    /// Whether the cells repeat a few values, as a condition or a part of speech does.
    pub(super) fn is_category(&self) -> bool {
        self.distinct() <= (self.cells.len() / 3).min(20)
    }

    /// Whether the cells are numbers with few tags, as `12`, `3b` and `filler_07` are. Strings of
    /// 0 and 1 are not.
    pub(super) fn are_ids(&self) -> bool {
        let is_digit = |c: char| c.is_ascii_digit();
        let cells = || self.cells.iter().map(|cell| clip(cell));
        let tags = || cells().map(|cell| cell.replace(is_digit, ""));
        self.mostly(|cell| clip(cell).contains(is_digit) && !clip(cell).contains([' ', ';']))
            && cells().any(|cell| cell.contains(|c| ('2'..='9').contains(&c)))
            && tags().collect::<HashSet<_>>().len() <= FEW
    }

    pub(super) fn are_stars(&self) -> bool {
        value::are_stars(&self.cells)
    }

    /// Whether the cells are letters that make no pair of labels, as `f` and `n` for genders do.
    pub(super) fn are_codes(&self) -> bool {
        let letters = || self.cells.iter().copied().filter(|cell| is_letter(cell));
        let yes = letters().find(|letter| value::label(letter) == Some(true));
        self.mostly(is_letter)
            && !yes.is_some_and(|yes| letters().all(|letter| value::are_paired(yes, letter)))
    }

    /// Whether the labels say what they judge, as `ungrammatical` and `*` do and `no` does not.
    pub(super) fn are_verdicts(&self) -> bool {
        (self.cells.iter()).any(|cell| *cell == "*" || names::verdict(cell).is_some())
    }

    /// Whether the cells are visibly symbols: joined by `;`, or short and spaced.
    pub(super) fn is_segmented(&self) -> bool {
        let cells = self.cells.iter().map(|cell| clip(cell));
        let words = cells.clone().flat_map(str::split_whitespace);
        let (count, letters) = words.fold((0, 0), |(n, sum), w| (n + 1, sum + w.chars().count()));
        let joined = cells.filter(|cell| cell.contains(';') && !cell.contains(' '));
        let rows = self.cells.len();
        joined.count() * 10 > rows || count * 10 > rows * 11 && letters * 2 < count * 5
    }

    pub(super) fn mostly(&self, test: impl Fn(&str) -> bool) -> bool {
        most(&self.cells, |cell| test(cell))
    }
}

/// A majority decides, so that a slip in one cell is reported there and does not change the column.
fn kind(cells: &[&str], lines: &[usize]) -> Kind {
    let filled: Vec<_> = cells.iter().filter(|cell| !is_missing(cell)).collect();
    let is_digit_string = |cell: &&&str| {
        cell.len() > 1 && cell.starts_with('0') && cell.bytes().all(|b| b.is_ascii_digit())
    };
    if cells.iter().all(|cell| cell.is_empty()) {
        Kind::Empty
    } else if filled.iter().any(is_digit_string) {
        Kind::Text
    } else if are_labels(cells) || value::are_stars(cells) {
        Kind::Labels
    } else if are_row_numbers(cells, lines) {
        Kind::RowNumbers
    } else if most(&filled, |cell| value::number(cell).is_some()) {
        Kind::Numbers
    } else {
        Kind::Text
    }
}

fn are_labels(cells: &[&str]) -> bool {
    let numbers = cells.iter().filter_map(|cell| value::number(cell));
    let numbers: Vec<_> = numbers.filter_map(|n| n.value(Some('.'))).collect();
    let has = |number| numbers.contains(&number);
    let others = numbers.iter().filter(|n| ![1.0, 0.0, -1.0].contains(n));
    // Counts are mostly ones too, and a scale may run from -1 through 0 to 1.
    let is_scale = match (has(0.0), has(-1.0)) {
        (true, true) => true,
        (false, false) => others.count() > 0,
        _ => others.clone().any(|n| n.fract() != 0.0),
    };
    // `N` for noun is not `N` for no.
    let is_code = cells
        .iter()
        .any(|cell| is_letter(cell) && value::label(cell).is_none())
        && most(cells, |cell| is_letter(cell));
    !is_scale && !is_code && most(cells, |cell| value::label(cell).is_some())
}

fn is_letter(cell: &str) -> bool {
    matches!(cell.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z'])
}

fn are_row_numbers(cells: &[&str], lines: &[usize]) -> bool {
    let numbers: Result<Vec<usize>, _> = cells.iter().map(|cell| cell.parse()).collect();
    numbers.is_ok_and(|numbers| {
        let mut steps = numbers.windows(2).zip(lines.windows(2));
        numbers.len() > 3 && steps.all(|(n, line)| n[0] < n[1] && n[1] - n[0] <= line[1] - line[0])
    })
}
