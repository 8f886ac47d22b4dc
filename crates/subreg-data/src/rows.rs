//! Reading the cells of each record, once the layout is known.

use std::borrow::Cow;

use hashbrown::HashMap;

use crate::{
    Error, ErrorKind, Layout, Role,
    error::quote,
    infer::delimiter::has_length,
    syntax::Syntax,
    value::{self, is_missing},
};

/// The cells of one record that have a role, in the order of [`Role::ALL`].
pub(crate) struct Cells<'a>([Cow<'a, str>; Role::ALL.len()]);

impl<'a> Cells<'a> {
    #[inline]
    pub(crate) fn new(layout: &Layout, record: &'a str) -> Result<Self, Error> {
        let mut cells = Self(Default::default());
        let (columns, mut count) = (&layout.columns, 0);
        for cell in layout.syntax.cells(record) {
            match Role::ALL
                .iter()
                .position(|&role| columns.get(role) == Some(count))
            {
                Some(place) => cells.0[place] = cell,
                None if count >= columns.width && !cell.is_empty() => {
                    return Err(Error::malformed(format!(
                        "{} is past the last of the {} columns; put quotes round a cell that has the delimiter in it, or check --delimiter",
                        quote(&cell),
                        columns.width
                    )));
                }
                None => {}
            }
            count += 1;
        }
        if layout.syntax == Syntax::Abbadingo {
            let length = layout.syntax.cells(record).nth(1).unwrap_or_default();
            if !has_length(&length, cells.get(Role::String)) {
                return Err(Error::malformed(format!(
                    "the string does not have its stated length, {}; correct one or the other",
                    quote(&length)
                )));
            }
        } else if count <= columns.string
            && layout.sheet.is_none()
            && layout.syntax != Syntax::Delimited(b'\t')
        {
            return Err(Error::malformed(
                "the row ends before the column of strings; complete it or remove it",
            ));
        }
        // Only a quoted cell can span lines.
        if record.len() > cells.get(Role::String).len() + 1
            && memchr::memchr2(b'\n', b'\r', cells.get(Role::String).as_bytes()).is_some()
        {
            return Err(cells.refuse(Role::String));
        }
        Ok(cells)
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
            let label = value::label(label).ok_or_else(|| cells.refuse(Role::Label))?;
            self.labels.push(label);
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
