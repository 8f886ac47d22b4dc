use std::{fmt, io};

use subreg_core::limits::Limit;

use crate::Role;

/// What went wrong, and where. It prints as `file, line N: cause; remedy`.
///
/// ```
/// use subreg_data::{ErrorKind, Reader};
///
/// let error = Reader::new().read_bytes("d.csv", "word,label\nab,1\nba,?\n").unwrap_err();
/// assert!(matches!(error.kind(), ErrorKind::Value { .. }));
/// assert!(error.to_string().starts_with("d.csv, line 3: `?` is not a label"));
/// ```
#[derive(Debug, thiserror::Error)]
pub struct Error {
    file: Option<String>,
    line: Option<usize>,
    kind: Box<ErrorKind>,
}

/// The cause of an [`Error`]. Remedies name the flags of the `subreg` command; each is also the
/// [`Reader`](crate::Reader) setting of the same name.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The file could not be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),

    /// A limit was passed, or the data broke a rule of `subreg-core`.
    #[error(transparent)]
    Core(#[from] subreg_core::Error),

    /// The bytes are not text in the encoding named here.
    #[error(
        "this is not {0} text; save it as UTF-8, or name its encoding with --encoding (such as windows-1252 or utf-16le)"
    )]
    Encoding(&'static str),

    /// The file has no rows of data.
    #[error("there are no rows of data; if the first row is one, pass --no-header")]
    Empty,

    /// The file can be read in more than one way.
    #[error("{cause}; choose with {flags}")]
    Ambiguous {
        /// What is unclear.
        cause: String,
        /// The settings that decide it.
        flags: &'static str,
    },

    /// A setting names a column or sheet that is not there, or cannot be parsed.
    #[error("{0}")]
    Setting(String),

    /// A column that the job needs was not found.
    #[error("no column of {}s was found; name it with {}", .0, .0.flag())]
    NoColumn(Role),

    /// A cell does not hold what its column should.
    #[error("{} is not a {role}; {}, or remove the row (if the column is the wrong one, set {})", quote_or_empty(.text), .role.spelling(), .role.flag())]
    Value {
        /// What the column holds.
        role: Role,
        /// What the cell holds.
        text: String,
    },

    /// A row or a file breaks the rules of its format. The text gives cause and remedy.
    #[error("{0}")]
    Malformed(String),

    /// The strings use symbols that a feature table lacks. Each comes with the table's segment
    /// that looks like it, if there is one.
    #[error("the feature table lacks {}; add to the table or correct the strings", missing(.0))]
    MissingSegments(Vec<(String, Option<String>)>),
}

impl Error {
    /// The cause.
    pub fn kind(&self) -> &ErrorKind {
        &self.kind
    }

    /// The file's name, if the error concerns one.
    pub fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    /// The line of the file or the row of the sheet, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    pub(crate) fn in_file(mut self, name: &str) -> Self {
        self.file.get_or_insert_with(|| name.into());
        self
    }

    pub(crate) fn at(mut self, line: usize) -> Self {
        self.line = Some(line);
        self
    }

    pub(crate) fn ambiguous(cause: String, flags: &'static str) -> Self {
        ErrorKind::Ambiguous { cause, flags }.into()
    }

    pub(crate) fn malformed(message: impl Into<String>) -> Self {
        ErrorKind::Malformed(message.into()).into()
    }

    pub(crate) fn setting(message: impl Into<String>) -> Self {
        ErrorKind::Setting(message.into()).into()
    }

    pub(crate) fn limit(limit: &'static Limit) -> Self {
        subreg_core::Error::Limit(limit).into()
    }
}

impl<K: Into<ErrorKind>> From<K> for Error {
    fn from(kind: K) -> Self {
        Self {
            file: None,
            line: None,
            kind: Box::new(kind.into()),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{file}, line {line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        self.kind.fmt(f)
    }
}

/// A user's text as a message shows it: short, and with nothing that a terminal would obey.
pub(crate) fn quote(text: &str) -> String {
    let mut chars = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let shown: String = chars.by_ref().take(40).collect();
    format!("`{shown}{}`", chars.next().map_or("", |_| "…"))
}

/// The first few of `items`, with commas between.
pub(crate) fn list(items: impl IntoIterator<Item = String>) -> String {
    let mut items = items.into_iter();
    let shown = items.by_ref().take(8).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

fn quote_or_empty(text: &str) -> String {
    match text {
        "" => "an empty cell".into(),
        _ => quote(text),
    }
}

pub(crate) fn missing(symbols: &[(String, Option<String>)]) -> String {
    let spelled = |text: &str| {
        let points = text.chars().map(|c| format!("U+{:04X}", u32::from(c)));
        format!("{} ({})", quote(text), list(points))
    };
    list(symbols.iter().map(|(symbol, alike)| match alike {
        Some(alike) => format!("{} but has {}", spelled(symbol), spelled(alike)),
        None => quote(symbol),
    }))
}
