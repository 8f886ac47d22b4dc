//! Reading the cells of each record, once the layout is known.

use std::borrow::Cow;

use hashbrown::HashMap;

use crate::{
    Error, ErrorKind, Layout, Role,
    error::quote,
    infer::delimiter::has_length,
    syntax::{Record, Syntax, unquoted_cells},
    value::{self, is_missing},
};

/// The cells of one record that have a role, in the order of [`Role::ALL`].
pub(crate) struct Cells<'a>([Cow<'a, str>; Role::ALL.len()]);

impl<'a> Cells<'a> {
    #[inline(always)]
    pub(crate) fn new(layout: &Layout, text: &'a str, record: Record) -> Result<Self, Error> {
        let mut cells = Self([const { Cow::Borrowed("") }; Role::ALL.len()]);
        let text = record.of(text);
        match layout.syntax {
            Syntax::Delimited(delimiter) if !record.has_quote() => {
                cells.fill(layout, unquoted_cells(text, delimiter).map(Cow::Borrowed))?;
            }
            _ => cells.fill_from_any(layout, text)?,
        }
        match value::is_spreadsheet_error(cells.get(Role::String)) {
            true => Err(spreadsheet_error(cells.get(Role::String))),
            false => Ok(cells),
        }
    }

    #[inline(always)]
    fn fill(
        &mut self,
        layout: &Layout,
        cells: impl Iterator<Item = Cow<'a, str>>,
    ) -> Result<(), Error> {
        let (columns, mut count) = (&layout.columns, 0);
        for cell in cells {
            match columns.role_of(count) {
                Some(role) => self.0[role as usize] = cell,
                None if count >= columns.width && !cell.is_empty() => {
                    return Err(past_the_end(&cell, layout));
                }
                None => {}
            }
            count += 1;
        }
        // Editors strip a last tab, and Abbadingo writes nothing for the empty string.
        if count <= columns.string
            && !matches!(
                layout.syntax,
                Syntax::Delimited(b'\t') | Syntax::Leading { .. } | Syntax::Abbadingo
            )
        {
            let message = "the row ends before the column of strings; complete it or remove it";
            return Err(Error::malformed(message));
        }
        Ok(())
    }

    fn fill_from_any(&mut self, layout: &Layout, record: &'a str) -> Result<(), Error> {
        self.fill(layout, layout.syntax.cells(record))?;
        let string = self.get(Role::String);
        match layout.syntax {
            Syntax::Delimited(_) if string.contains(['\n', '\r']) => Err(self.refuse(Role::String)),
            Syntax::Abbadingo => match layout.syntax.cells(record).nth(1).unwrap_or_default() {
                length if has_length(&length, string) => Ok(()),
                length => Err(Error::malformed(format!(
                    "the string does not have its stated length, {}; correct one or the other",
                    quote(&length)
                ))),
            },
            _ => Ok(()),
        }
    }

    #[inline]
    pub(crate) fn get(&self, role: Role) -> &str {
        &self.0[role as usize]
    }

    fn refuse(&self, role: Role) -> Error {
        let text = self.get(role).into();
        ErrorKind::Value { role, text }.into()
    }

    fn number(&self, role: Role, layout: &Layout) -> Result<f64, Error> {
        let number = value::number(self.get(role)).ok_or_else(|| self.refuse(role))?;
        number.value(layout.decimal).ok_or_else(|| {
            Error::malformed(format!(
                "the mark in {} could be decimal or could group thousands; drop it from a whole number, or add a 0 to a fraction",
                quote(self.get(role))
            ))
        })
    }
}

#[cold]
fn spreadsheet_error(cell: &str) -> Error {
    Error::malformed(format!(
        "`{cell}` is a spreadsheet's error, not a string; type the string again, after an apostrophe if it starts with -, + or ="
    ))
}

#[cold]
fn not_a_star(cell: &str) -> Error {
    Error::malformed(format!(
        "{} is in a column of stars and blanks; star it, clear it or remove the row, or pass --header if it is the column's name",
        quote(cell)
    ))
}

#[cold]
fn past_the_end(cell: &str, layout: &Layout) -> Error {
    let width = layout.columns.width;
    let remedy = match (layout.syntax, &layout.sheet) {
        (Syntax::Delimited(b'\t'), None) => {
            "leave just one tab between cells, even if they do not line up"
        }
        _ => "put quotes round a cell that has the delimiter in it",
    };
    Error::malformed(format!(
        "{} is past the last of the {width} columns; {remedy}, or check --delimiter",
        quote(cell)
    ))
}

/// What the rows say of their strings. Each list is empty if its column is absent.
#[derive(Default)]
pub(crate) struct Values {
    pub(crate) labels: Vec<bool>,
    pub(crate) counts: Vec<f64>,
    pub(crate) ratings: Vec<Option<f64>>,
    pub(crate) subjects: Vec<usize>,
    subject_numbers: HashMap<String, usize>,
}

impl Values {
    #[inline]
    pub(crate) fn push(&mut self, layout: &Layout, cells: &Cells<'_>) -> Result<(), Error> {
        let cell = |role| layout.columns.get(role).map(|_| cells.get(role));
        if let Some(label) = cell(Role::Label) {
            self.labels
                .push(match (layout.columns.labels_starred, label) {
                    (false, _) => value::label(label).ok_or_else(|| cells.refuse(Role::Label))?,
                    (true, "" | "*") => label.is_empty(),
                    (true, _) => return Err(not_a_star(label)),
                });
        }
        if cell(Role::Count).is_some() {
            match cells.number(Role::Count, layout)? {
                count @ 0.0.. => self.counts.push(count),
                _ => return Err(cells.refuse(Role::Count)),
            }
        }
        if let Some(rating) = cell(Role::Rating) {
            let rating = (!is_missing(rating)).then(|| cells.number(Role::Rating, layout));
            self.ratings.push(rating.transpose()?);
        }
        if let Some(subject) = cell(Role::Subject) {
            if subject.is_empty() && cell(Role::Rating).is_some_and(|cell| !is_missing(cell)) {
                return Err(cells.refuse(Role::Subject));
            }
            let next = self.subject_numbers.len();
            let number = self.subject_numbers.entry_ref(subject).or_insert(next);
            self.subjects.push(*number);
        }
        Ok(())
    }
}
