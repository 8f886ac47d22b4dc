//! Finding what separates the cells of a row.

use hashbrown::HashSet;

use super::{Row, head, header, index, most, names, symbols::SEGMENT_LETTERS};
use crate::{
    Delimiter, Reader,
    syntax::Syntax,
    value::{are_stars, is_value, number},
};

/// The delimiters that are looked for, in order of precedence.
pub(crate) const DELIMITERS: [u8; 4] = [b'\t', b';', b',', b'|'];

/// What starts the line with which Excel is told the delimiter.
pub(crate) const DELIMITER_HINT: &str = "sep=";

pub(crate) fn find(reader: &Reader, text: &str) -> Syntax {
    let lines = head(text, Syntax::List);
    let lines: Vec<&str> = lines.iter().map(|row| row.cell(0)).collect();
    // As R writes a table: one space between cells, and quotes round those that have more.
    let is_numbered = || {
        let rows = head(text, Syntax::Delimited(b' '));
        (rows.split_first()).is_some_and(|(header, body)| index::is_omitted(header, body))
    };
    match reader.delimiter {
        Some(Delimiter::NONE) => return Syntax::List,
        None | Some(Delimiter::SPACE) if is_abbadingo(&lines) => return Syntax::Abbadingo,
        Some(Delimiter::SPACE) if is_numbered() => return Syntax::Delimited(b' '),
        Some(Delimiter::SPACE) => {
            let (separator, cells) = (b' ', 1);
            return beside_symbols(reader, &lines, b' ')
                .unwrap_or(Syntax::Trailing { separator, cells });
        }
        Some(Delimiter(Some(delimiter))) => return Syntax::Delimited(delimiter),
        None => {}
    }
    let hint = text.strip_prefix(DELIMITER_HINT).map(str::as_bytes);
    if let Some(&[delimiter, b'\r' | b'\n', ..]) = hint
        && DELIMITERS.contains(&delimiter)
    {
        return Syntax::Delimited(delimiter);
    }
    let tables = DELIMITERS.map(|delimiter| (delimiter, head(text, Syntax::Delimited(delimiter))));
    let below_header = |delimiter, rows: &[Row<'_>]| {
        unquoted_symbols(reader, &lines, delimiter, rows).unwrap_or(Syntax::Delimited(delimiter))
    };
    // The header that we write. `string:;` is one name, whatever else the mark could be.
    let is_ours =
        |row: &Row<'_>| row.cell(0) == "string" || names::stated_symbols(row.cell(0)).is_some();
    match tables
        .iter()
        .find(|(_, rows)| rows.first().is_some_and(is_ours))
    {
        Some((_, rows)) if rows[0].cells.len() == 1 => return Syntax::List,
        Some((delimiter, rows)) => return below_header(*delimiter, rows),
        None => {}
    }
    let is_named = |rows: &[Row<'_>]| {
        header::named(reader, rows).is_some_and(|place| rows[place].cells.len() > 1)
    };
    if let Some((delimiter, rows)) = tables.iter().find(|(_, rows)| is_named(rows)) {
        return below_header(*delimiter, rows);
    }
    if let Some((delimiter, _)) = tables.iter().find(|(d, rows)| is_table(reader, *d, rows)) {
        return Syntax::Delimited(*delimiter);
    }
    if is_numbered() {
        return Syntax::Delimited(b' ');
    }
    let mut separators = [b';', b',', b' '].into_iter();
    (separators.find_map(|separator| beside_symbols(reader, &lines, separator)))
        .unwrap_or(Syntax::List)
}

/// Finds rows such as `a;b;1` below a header such as `word;label`.
fn unquoted_symbols(
    reader: &Reader,
    lines: &[&str],
    delimiter: u8,
    rows: &[Row<'_>],
) -> Option<Syntax> {
    let (header, body) = rows.split_first().filter(|_| delimiter == b';')?;
    let width = header.cells.len();
    let is_wider = most(body, |row| row.filled().count() > width);
    beside_symbols(reader, lines, delimiter).filter(|syntax| match syntax {
        Syntax::Trailing { cells, .. } | Syntax::Leading { cells, .. } => {
            is_wider && cells + 1 == width
        }
        _ => false,
    })
}

/// Whether `delimiter`, which made `rows`, separates columns and not symbols.
fn is_table(reader: &Reader, delimiter: u8, rows: &[Row<'_>]) -> bool {
    if !most(rows, |row| row.cells.len() > 1) {
        return false;
    }
    let width = rows.last().map_or(0, |row| row.cells.len());
    let is_even = rows.iter().all(|row| row.cells.len() == width);
    let is_string = |row: &Row<'_>| row.filled().all(|cell| reader.knows_symbol(cell));
    let has_values = |column| {
        let cells: Vec<_> = rows.iter().map(|row| row.cell(column)).collect();
        most(&cells, |cell| is_column_value(cell)) || are_stars(&cells)
    };
    let has_text = most(rows, |row| !row.filled().all(is_value));
    // `a;b;1` and `a;1` end in labels, but share no column of them.
    let is_last_value = |row: &Row<'_>| row.filled().last().is_some_and(is_column_value);
    let widths: HashSet<_> = rows.iter().map(|row| row.cells.len()).collect();
    let is_ragged = !is_even && rows.iter().all(is_last_value)
        || widths.len() > 2
            && rows
                .iter()
                .all(|row| is_column_value(row.cell(0)) && !has_long_cell(row));
    match delimiter {
        b'\t' => true,
        _ if rows.iter().all(|row| row.filled().count() <= 1) => true,
        _ if rows.iter().all(is_string) || is_ragged => false,
        b',' if is_even => true,
        _ => (is_even || has_text) && (0..width.min(64)).any(has_values),
    }
}

/// Whether a cell after the first is too long to be a segment.
fn has_long_cell(row: &Row<'_>) -> bool {
    let mut cells = row.cells.iter().skip(1);
    cells.any(|cell| cell.chars().nth(SEGMENT_LETTERS).is_some())
}

/// A lone `t` or `n` is a label only where a delimiter is beyond doubt.
fn is_column_value(cell: &str) -> bool {
    !matches!(cell.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z']) && is_value(cell)
}

/// Finds lines such as `a b b a 1` or `12 a b b a`, which end or start in values that are never
/// symbols.
fn beside_symbols(reader: &Reader, lines: &[&str], separator: u8) -> Option<Syntax> {
    // The first line may be a header.
    let lines = &lines[usize::from(lines.len() > 2)..];
    let mark = char::from(separator);
    let from_end: Vec<_> = lines.iter().map(|line| words(line.rsplit(mark))).collect();
    if let Some(cells) = count_values(reader, &from_end) {
        return Some(Syntax::Trailing { separator, cells });
    }
    let from_start: Vec<_> = lines.iter().map(|line| words(line.split(mark))).collect();
    count_values(reader, &from_start).map(|cells| Syntax::Leading { separator, cells })
}

fn words<'a>(pieces: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let words = pieces.map(str::trim).filter(|word| !word.is_empty());
    words.take(256).collect()
}

/// How many cells come before the symbols in `lines`, if any do.
fn count_values(reader: &Reader, lines: &[Vec<&str>]) -> Option<usize> {
    let is_cell = |word: &&str| is_column_value(word) && !reader.knows_symbol(word);
    let has_values = |place: usize| most(lines, |words| words.get(place).is_some_and(is_cell));
    let has_more_than = |cells| most(lines, |words| words.len() > cells);
    let are_pairs = lines.iter().all(|words| words.len() <= 2)
        && has_more_than(1)
        && (has_values(0) || has_values(1))
        && lines.iter().flatten().any(|word| word.chars().count() > 1);
    let are_apart = |&cells: &usize| {
        let symbols: HashSet<_> = lines.iter().flat_map(|w| w.iter().skip(cells)).collect();
        let has_numbers = symbols.iter().any(|symbol| number(symbol).is_some());
        let mut values = lines.iter().flat_map(|words| words.iter().take(cells));
        has_more_than(cells)
            && values.all(|v| !(symbols.contains(v) || has_numbers && number(v).is_some()))
    };
    let columns = (0..3).take_while(|&place| has_values(place)).count();
    (are_pairs.then_some(1)).or_else(|| (1..=columns).rev().find(are_apart))
}

/// The number of strings that the first line of an Abbadingo file promises.
pub(crate) fn abbadingo_size(line: &str) -> Option<usize> {
    let mut numbers = line.split_whitespace().map(str::parse::<usize>);
    match (numbers.next()?, numbers.next()?, numbers.next()) {
        (Ok(strings @ 1..), Ok(1..), None) => Some(strings),
        _ => None,
    }
}

/// Whether a row's stated length is the number of its symbols.
pub(crate) fn has_length(length: &str, symbols: &str) -> bool {
    length.parse() == Ok(symbols.split_whitespace().count())
}

fn is_abbadingo(lines: &[&str]) -> bool {
    let is_row = |line: &&str| {
        let mut cells = Syntax::Abbadingo.cells(line);
        let mut next = || cells.next().unwrap_or_default();
        matches!(&*next(), "1" | "0" | "-1" | "?") && has_length(&next(), &next())
    };
    lines.split_first().is_some_and(|(first, rows)| {
        abbadingo_size(first).is_some_and(|size| 2 * size > rows.len()) && most(rows, is_row)
    })
}
