//! The values that a [`Reader`](crate::Reader) is set with. Each parses from its flag's text.

use std::{convert::Infallible, fmt, str::FromStr};

use subreg_core::Tokenizer;

use crate::{Error, error::quote};

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// The strings.
    String,
    /// Whether each string is in the language.
    Label,
    /// How often each string occurs.
    Count,
    /// A speaker's judgment of each string.
    Rating,
    /// Who gave each rating.
    Subject,
}

impl Role {
    pub(crate) const ALL: [Self; 5] = [
        Self::String,
        Self::Label,
        Self::Count,
        Self::Rating,
        Self::Subject,
    ];

    pub(crate) fn flag(self) -> &'static str {
        match self {
            Self::String => "--string-column",
            Self::Label => "--label-column",
            Self::Count => "--count-column",
            Self::Rating => "--rating-column",
            Self::Subject => "--subject-column",
        }
    }

    pub(crate) fn spelling(self) -> &'static str {
        match self {
            Self::String => "keep it on one line",
            Self::Label => "write 1/0, true/false, yes/no or ok/*",
            Self::Count => "write a number that is not negative",
            Self::Rating => "write a number, or NA if there is none",
            Self::Subject => "say who gave the rating",
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.flag()["--".len()..self.flag().len() - "-column".len()])
    }
}

/// Which column to use.
///
/// ```
/// use subreg_data::Column;
///
/// assert_eq!(Column::from("2"), Column::Number(2));
/// assert_eq!(Column::from("ipa"), Column::Name("ipa".into()));
/// assert_eq!(Column::from("none"), Column::None);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Column {
    /// The column at this place, counted from 1.
    Number(usize),
    /// The column with this name in the header, in any case.
    Name(String),
    /// No column, though the file seems to have one.
    None,
}

impl From<usize> for Column {
    fn from(number: usize) -> Self {
        Self::Number(number)
    }
}

impl From<&str> for Column {
    fn from(text: &str) -> Self {
        match text.parse() {
            Ok(number) => Self::Number(number),
            Err(_) if text == "none" => Self::None,
            Err(_) => Self::Name(text.into()),
        }
    }
}

impl FromStr for Column {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(text.into())
    }
}

/// What separates the cells of a row: `tab`, `comma`, `semicolon`, `space`, `none`, or an ASCII
/// punctuation mark.
///
/// ```
/// use subreg_data::Delimiter;
///
/// assert_eq!(";".parse::<Delimiter>()?, Delimiter::SEMICOLON);
/// assert_eq!("tab".parse::<Delimiter>()?, Delimiter::TAB);
/// # Ok::<(), subreg_data::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Delimiter(pub(crate) Option<u8>);

impl Delimiter {
    /// Each line is one string.
    pub const NONE: Self = Self(None);
    /// A tab.
    pub const TAB: Self = Self(Some(b'\t'));
    /// A comma.
    pub const COMMA: Self = Self(Some(b','));
    /// A semicolon.
    pub const SEMICOLON: Self = Self(Some(b';'));
    /// Spaces.
    pub const SPACE: Self = Self(Some(b' '));
}

impl FromStr for Delimiter {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.as_bytes() {
            b"none" => Ok(Self::NONE),
            b"tab" | b"\t" | b"\\t" => Ok(Self::TAB),
            b"comma" => Ok(Self::COMMA),
            b"semicolon" => Ok(Self::SEMICOLON),
            b"space" | b" " => Ok(Self::SPACE),
            &[mark] if mark.is_ascii_punctuation() && mark != b'"' => Ok(Self(Some(mark))),
            _ => Err(Error::setting(format!(
                "{} is not a delimiter; use tab, comma, semicolon, space, none or a punctuation mark",
                quote(text)
            ))),
        }
    }
}

/// How a file's strings divide into symbols: `characters`, `spaces`, or the one character that
/// joins them.
///
/// ```
/// use subreg_data::Symbols;
///
/// assert_eq!(".".parse::<Symbols>()?, Symbols::Separator('.'));
/// # Ok::<(), subreg_data::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbols {
    /// Each character, with its accents, is a symbol.
    Characters,
    /// White space separates symbols.
    Spaces,
    /// This character separates symbols.
    Separator(char),
}

impl FromStr for Symbols {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match (text, text.parse()) {
            ("characters" | "chars", _) => Ok(Self::Characters),
            ("spaces" | "space" | " ", _) => Ok(Self::Spaces),
            (_, Ok(separator)) => Ok(Self::Separator(separator)),
            _ => Err(Error::setting(format!(
                "{} is not a way to split symbols; use characters, spaces or one separator such as ';'",
                quote(text)
            ))),
        }
    }
}

impl fmt::Display for Symbols {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Characters => f.write_str("characters"),
            Self::Spaces => f.write_str("spaces"),
            Self::Separator(separator) => separator.fmt(f),
        }
    }
}

impl From<Symbols> for Tokenizer {
    fn from(symbols: Symbols) -> Self {
        match symbols {
            Symbols::Characters => Self::Characters,
            Symbols::Spaces => Self::Spaces,
            Symbols::Separator(separator) => Self::Separator(separator),
        }
    }
}

/// A text encoding, by any of its names in the WHATWG Encoding Standard. The default is UTF-8.
///
/// ```
/// use subreg_data::Reader;
///
/// let table = Reader::new().encoding("latin1".parse()?).read_bytes("old.txt", *b"caf\xe9")?;
/// assert_eq!(table.text(0).unwrap(), "café");
/// # Ok::<(), subreg_data::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

impl Default for Encoding {
    fn default() -> Self {
        Self(encoding_rs::UTF_8)
    }
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let encoding = encoding_rs::Encoding::for_label_no_replacement(name.as_bytes());
        encoding.map(Self).ok_or_else(|| {
            Error::setting(format!(
                "{} is not an encoding; use a name such as utf-8, utf-16le, windows-1252 or macintosh",
                quote(name)
            ))
        })
    }
}
