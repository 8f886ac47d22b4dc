//! Working out how a file is laid out. `docs/data-files.md` states the rules, a module a rule.

pub(crate) mod columns;
pub(crate) mod delimiter;
pub(crate) mod header;
mod index;
pub(crate) mod names;
mod profile;
pub(crate) mod symbols;

use std::borrow::Cow;

use crate::{
    Error, ErrorKind, Layout, Reader, Role, Symbols,
    error::quote,
    limits::COLUMNS,
    syntax::{Record, Records, Syntax},
    value::{self, Number},
};

/// How many rows from the top show the delimiter and the header.
pub(crate) const HEAD: usize = 100;
/// How many rows, from all over the file, show the columns and the symbols.
const SAMPLE: usize = 1000;

/// A record, divided into cells.
pub(crate) struct Row<'a> {
    pub(crate) line: usize,
    pub(crate) cells: Vec<Cow<'a, str>>,
}

impl<'a> Row<'a> {
    pub(crate) fn new(text: &'a str, record: Record, syntax: Syntax) -> Self {
        let cells = syntax.cells(record.of(text)).take(COLUMNS.max + 1);
        Self {
            line: record.line(),
            cells: cells.collect(),
        }
    }

    /// The cell in `column`, which is empty if the row ends before it.
    pub(crate) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell)
    }

    /// The cells that are not empty.
    pub(crate) fn filled(&self) -> impl Iterator<Item = &str> + Clone {
        let cells = self.cells.iter().map(|cell| &**cell);
        cells.filter(|cell| !cell.is_empty())
    }
}

/// The first rows of `text`.
pub(crate) fn head(text: &str, syntax: Syntax) -> Vec<Row<'_>> {
    let records = Records::new(text, syntax, false).map_while(Result::ok);
    let rows = records.map(|record| Row::new(text, record, syntax));
    rows.take(HEAD).collect()
}

/// Whether `test` holds of more than half of `items`.
pub(crate) fn most<T>(items: &[T], test: impl Fn(&T) -> bool) -> bool {
    // Half the items failing settles it, which spares a wide table much of its sampling.
    let half = items.len().div_ceil(2);
    items.iter().filter(|item| !test(item)).take(half).count() < half
}

/// The places of an even sample of `len` rows.
pub(crate) fn sample(len: usize) -> impl Iterator<Item = usize> {
    // Steps vary, so that rows which alternate in kind are all seen.
    let step = len.div_ceil(SAMPLE).max(1);
    let places = (0..len).step_by(step).enumerate();
    places.map(move |(n, start)| (start + n % step).min(len - 1))
}

/// The layout of `text`. Removes from `records` those that are not data. With `strings_only`,
/// nothing that is unclear about the other columns is an error.
pub(crate) fn layout(
    reader: &Reader,
    text: &str,
    syntax: Syntax,
    records: &mut Vec<Record>,
    strings_only: bool,
) -> Result<Layout, Error> {
    if reader.delimiter.is_none() && !matches!(syntax, Syntax::Delimited(_)) {
        index::check_spaced(&head(text, Syntax::Delimited(b' ')))?;
    }
    let mut head = head(text, syntax);
    let top = match syntax {
        Syntax::Abbadingo => header::Top::after(1),
        _ => header::find(reader, &head),
    };
    records.drain(..top.first_row.min(records.len()));
    let rows: Vec<_> = sample(records.len())
        .map(|place| Row::new(text, records[place], syntax))
        .collect();
    if rows.is_empty() {
        return Err(ErrorKind::Empty.into());
    }
    if let Some(place) = top.header
        && index::is_omitted(&head[place], &head[place + 1..])
    {
        head[place].cells.insert(0, "".into());
    }
    let header = top.header.map(|place| &head[place]);
    if let (Some(header), None) = (header, reader.header) {
        header::check(header, &rows)?;
    }
    let columns = match syntax {
        Syntax::Abbadingo => columns::Columns::abbadingo(reader, &rows),
        _ => columns::assign(reader, header, &rows, strings_only)?,
    };
    let mut strings: Vec<_> = rows.iter().map(|row| row.cell(columns.string)).collect();
    if strings.len() > 1 && strings.last().is_some_and(|last| names::is_total(last)) {
        strings.pop();
    }
    let name = header.map_or("", |header| header.cell(columns.string));
    let is_spaced = || strings.iter().any(|text| text.contains(' '));
    let stated = match syntax {
        Syntax::Abbadingo => Some(Symbols::Spaces),
        // Lone affixes would look like unspaced words.
        _ if names::key(name) == "affixseq" && reader.model.is_none() && !is_spaced() => {
            Some(Symbols::Separator(';'))
        }
        _ => names::stated_symbols(name),
    };
    let titles = &head[..top.header.unwrap_or(top.first_row)];
    let titles = titles.iter().filter(|_| syntax != Syntax::Abbadingo);
    Ok(Layout {
        sheet: None,
        syntax,
        header_line: header.map(|header| header.line),
        splitting: symbols::splitting(reader, reader.symbols.or(stated), &strings)?,
        decimal: decimal_mark(syntax, &columns, &rows),
        columns,
        skipped: titles.map(skipped).collect(),
        weightless: 0,
    })
}

/// A row that is not data, as the layout reports it.
pub(crate) fn skipped(row: &Row<'_>) -> String {
    let cells: Vec<_> = row.filled().collect();
    format!("line {} ({})", row.line, quote(&cells.join(" ")))
}

/// The decimal mark that the file's numbers show, or else the one that its delimiter implies.
fn decimal_mark(syntax: Syntax, columns: &columns::Columns, rows: &[Row<'_>]) -> Option<char> {
    let numeric = [Role::Count, Role::Rating].map(|role| columns.get(role));
    let cells =
        (numeric.into_iter().flatten()).flat_map(|c| rows.iter().map(move |row| row.cell(c)));
    let mut numbers = cells.filter_map(|cell| Some((cell, value::number(cell)?)));
    let shown = numbers.clone().find_map(|(_, number)| match number {
        Number::Plain(_, mark) => mark,
        Number::Either { .. } => None,
    });
    // Whoever writes 17 and not 17.000 would not write 1.200 for 1.2.
    let has_whole = (numbers.clone()).any(|(_, number)| matches!(number, Number::Plain(..)));
    let is_doubtful = |(cell, number): (&str, Number)| match number {
        Number::Either { mark, .. } => mark == ',' || has_whole && cell.ends_with('0'),
        Number::Plain(..) => false,
    };
    shown.or_else(|| match syntax {
        Syntax::Delimited(b',') => Some('.'),
        Syntax::Delimited(b';') => None,
        _ => (!numbers.any(is_doubtful)).then_some('.'),
    })
}
