//! Excel workbooks. A sheet becomes tab-separated text, so one set of rules reads both.

use std::io::{self, Cursor, Read};

use calamine::{Data, DataRef, Reader, Xlsx};

use crate::{
    Error,
    error::{list, quote},
    limits::{COLUMNS, WORKBOOK_BYTES},
    source::Sheet,
    syntax::quote_cell,
};

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// The sheets that have anything in them, or only the one `wanted`, by name or number.
pub(crate) fn sheets(bytes: &[u8], wanted: Option<&str>) -> Result<Vec<Sheet>, Error> {
    check_size(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let worksheets = workbook.sheets_metadata().iter();
    let mut names: Vec<_> = worksheets
        .filter(|sheet| sheet.typ == calamine::SheetType::WorkSheet)
        .map(|sheet| sheet.name.clone())
        .collect();
    if let Some(wanted) = wanted {
        names = vec![find(&names, wanted)?.clone()];
    }
    let (mut sheets, mut used) = (Vec::new(), 0);
    for name in names {
        let text = text_of(&mut workbook, &name, used)?;
        used += text.len();
        if !text.is_empty() {
            let (name, text) = (Some(name), text + "\n");
            sheets.push(Sheet { name, text });
        }
    }
    Ok(sheets)
}

fn find<'a>(names: &'a [String], wanted: &str) -> Result<&'a String, Error> {
    let lower = wanted.to_lowercase();
    let by_name = names.iter().find(|name| name.to_lowercase() == lower);
    let by_number = || names.get(wanted.parse::<usize>().ok()?.checked_sub(1)?);
    by_name.or_else(by_number).ok_or_else(|| {
        let (wanted, names) = (quote(wanted), list(names.iter().map(|name| quote(name))));
        Error::setting(format!("there is no sheet {wanted}; --sheet takes {names}"))
    })
}

/// Measures the unpacked size, since an archive's own account of it can be false.
fn check_size(bytes: &[u8]) -> Result<(), Error> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut total = 0usize;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let stated = part.size();
        total = total.saturating_add(stated.try_into().unwrap_or(usize::MAX));
        WORKBOOK_BYTES.check(total)?;
        if io::copy(&mut part.take(stated + 1), &mut io::sink()).map_err(damaged)? > stated {
            return Err(damaged("a part is larger than it says"));
        }
    }
    Ok(())
}

/// Cells are visited one by one: a dense range would be vast for one stray cell far away.
fn text_of(workbook: &mut Workbook<'_>, sheet: &str, used: usize) -> Result<String, Error> {
    let mut cells = workbook.worksheet_cells_reader(sheet).map_err(damaged)?;
    let (mut text, mut row, mut column) = (String::new(), 0, 0);
    while let Some(cell) = cells.next_cell().map_err(damaged)? {
        let (to_row, to_column) = cell.get_position();
        let value = match cell.get_value() {
            DataRef::Empty => continue,
            DataRef::Bool(value) => value.to_string().to_uppercase(),
            value => Data::from(value.clone()).to_string(),
        };
        if !text.is_empty() && (to_row, to_column) <= (row, column) {
            return Err(damaged("its cells are out of order"));
        }
        let (down, from) = (to_row - row, if to_row == row { column } else { 0 });
        COLUMNS.check(to_column as usize)?;
        WORKBOOK_BYTES.check(used + text.len() + value.len() + down as usize)?;
        text.extend((0..down).map(|_| '\n'));
        text.extend((from..to_column).map(|_| '\t'));
        // A row stays on one line, so that a line's number is the row's.
        text.push_str(&quote_cell(value.replace(['\r', '\n'], " ").into(), b'\t'));
        (row, column) = (to_row, to_column);
    }
    Ok(text)
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::malformed(format!(
        "this is not a readable xlsx workbook ({cause}); save it again as xlsx or CSV"
    ))
}
