//! Which column holds what.

mod assign;

pub(crate) use self::assign::assign;
use super::{Row, names};
use crate::{
    Column, Reader, Role,
    error::{list, quote},
};

#[derive(Clone, Debug, Default)]
pub(crate) struct Columns {
    pub(crate) string: usize,
    by_role: [Option<usize>; Role::ALL.len()],
    /// The header's cells, if there is one.
    names: Vec<String>,
    /// How many cells a row may have.
    pub(crate) width: usize,
    /// The columns that have something in them and no role.
    pub(crate) unused: Vec<usize>,
    /// Whether the labels are known only by their looks, and so might be counts.
    pub(crate) labels_guessed: bool,
    /// Whether the labels are stars and blanks.
    pub(crate) labels_starred: bool,
}

impl Columns {
    /// Label, length and symbols. A test file has `-1` or `?` for every label.
    pub(crate) fn abbadingo(reader: &Reader, rows: &[Row<'_>]) -> Self {
        let labelled = reader.column(Role::Label) != Some(&Column::None)
            && rows.iter().any(|row| !matches!(row.cell(0), "-1" | "?"));
        Self {
            string: 2,
            by_role: [Some(2), labelled.then_some(0), None, None, None],
            width: 3,
            ..Self::default()
        }
    }

    #[inline]
    pub(crate) fn get(&self, role: Role) -> Option<usize> {
        self.by_role[role as usize]
    }

    #[inline]
    pub(crate) fn role_of(&self, column: usize) -> Option<Role> {
        Role::ALL
            .into_iter()
            .find(|&role| self.get(role) == Some(column))
    }

    /// Forgets a column of labels that turned out to be blank.
    pub(crate) fn drop_labels(&mut self) {
        self.by_role[Role::Label as usize] = None;
    }

    /// Whether the header says how `column` divides. We write that above rows which are unusual.
    pub(crate) fn is_stated(&self, column: usize) -> bool {
        (self.names.get(column)).is_some_and(|name| names::stated_symbols(name).is_some())
    }

    /// A column as messages call it: by its name if it has one, or else by its number.
    pub(crate) fn describe(&self, column: usize) -> String {
        match self.names.get(column).filter(|name| !name.is_empty()) {
            Some(name) => quote(name),
            None => (column + 1).to_string(),
        }
    }

    pub(crate) fn describe_all(&self, columns: &[usize]) -> String {
        list(columns.iter().map(|&column| self.describe(column)))
    }
}
