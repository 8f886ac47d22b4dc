use std::fmt;

use crate::{
    Role, Symbols,
    encode::Splitting,
    error::{list, quote},
    infer::columns::Columns,
    syntax::Syntax,
};

/// How a file was read. It prints as one line for the user, with every row and column that was
/// left out.
///
/// ```
/// use subreg_data::{Reader, Role};
///
/// let table = Reader::new().read_bytes("onsets.csv", "S T,521\nSH R,40\n")?;
/// assert_eq!(table.layout().column(Role::Count), Some(2));
/// assert_eq!(
///     table.layout().to_string(),
///     "comma-separated, no header; strings in column 1, counts in column 2; symbols are spaced"
/// );
/// # Ok::<(), subreg_data::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Layout {
    pub(crate) sheet: Option<String>,
    pub(crate) syntax: Syntax,
    pub(crate) header_line: Option<usize>,
    pub(crate) columns: Columns,
    pub(crate) splitting: Splitting,
    /// The decimal mark, if it is known.
    pub(crate) decimal: Option<char>,
    /// What was left out, other than columns.
    pub(crate) skipped: Vec<String>,
    /// How many rows have a count of 0.
    pub(crate) weightless: usize,
}

impl Layout {
    /// The column that has `role`, counted from 1.
    pub fn column(&self, role: Role) -> Option<usize> {
        self.columns.get(role).map(|column| column + 1)
    }

    /// The line of the header, if there is one.
    pub fn header_line(&self) -> Option<usize> {
        self.header_line
    }

    fn format(&self) -> String {
        match (&self.sheet, self.syntax) {
            (Some(sheet), _) => format!("sheet {}", quote(sheet)),
            (_, Syntax::List) => "one string a line".into(),
            (_, Syntax::Abbadingo) => "Abbadingo format".into(),
            (
                _,
                Syntax::Delimited(separator)
                | Syntax::Trailing { separator, .. }
                | Syntax::Leading { separator, .. },
            ) => match separator {
                b'\t' => "tab-separated".into(),
                b',' => "comma-separated".into(),
                b';' => "semicolon-separated".into(),
                b' ' => "space-separated".into(),
                _ => format!("separated by `{}`", char::from(separator)),
            },
        }
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.format())?;
        if self.syntax != Syntax::Abbadingo {
            match self.header_line {
                Some(line) => write!(f, ", header on line {line}")?,
                None => f.write_str(", no header")?,
            }
            if self.columns.width > 1 {
                let roles = Role::ALL.into_iter().filter_map(|role| {
                    let column = self.columns.describe(self.columns.get(role)?);
                    Some(format!("{role}s in column {column}"))
                });
                write!(f, "; {}", list(roles))?;
            }
        }
        match self.splitting {
            Splitting::Plain(Symbols::Characters) => f.write_str("; symbols are characters")?,
            Splitting::Plain(Symbols::Spaces) => f.write_str("; symbols are spaced")?,
            Splitting::Plain(joiner) => write!(f, "; symbols are joined by `{joiner}`")?,
            Splitting::Known(_) => f.write_str("; split into the known symbols")?,
        }
        match &self.columns.unused[..] {
            [] => {}
            [column] => write!(f, "; column {} not used", self.columns.describe(*column))?,
            columns => write!(
                f,
                "; columns {} not used",
                self.columns.describe_all(columns)
            )?,
        }
        match self.weightless {
            0 => {}
            1 => f.write_str("; 1 row has a count of 0, and so no weight")?,
            rows => write!(f, "; {rows} rows have a count of 0, and so no weight")?,
        }
        if !self.skipped.is_empty() {
            write!(f, "; skipped {}", list(self.skipped.iter().cloned()))?;
        }
        Ok(())
    }
}
