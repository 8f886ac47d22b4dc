//! Turning the strings of a file into a corpus.

use std::mem;

use subreg_core::{Alphabet, Corpus, Symbol, Tokenizer};

use crate::{Error, Symbols, inventory::Inventory, memo::Memo};

/// How the strings of one file divide into symbols.
#[derive(Clone, Debug)]
pub(crate) enum Splitting {
    /// All in one way.
    Plain(Symbols),
    /// Each into the symbols of a model or a feature table, however it is written.
    Known(Inventory),
}

impl Splitting {
    /// Appends the symbols of a whole string, or of a piece of one that `is_divided`.
    fn encode(
        &self,
        piece: &str,
        is_divided: bool,
        alphabet: &mut Alphabet,
        out: &mut Vec<Symbol>,
    ) -> Result<(), Error> {
        Ok(match self {
            Self::Plain(way) => Tokenizer::from(*way).encode(piece, alphabet, out),
            Self::Known(inventory) => inventory.encode(piece, is_divided, alphabet, out),
        }?)
    }
}

/// Builds corpora over one alphabet. [`Tokenizer`] and [`Inventory`] define the splitting.
pub(crate) struct Encoder {
    splitting: Splitting,
    /// The alphabet that each corpus starts from.
    base: Alphabet,
    alphabet: Alphabet,
    symbols: Vec<Symbol>,
    bounds: Vec<usize>,
    memo: Memo,
    /// Whether a string with no separator is a run of one-letter symbols.
    is_lettered: bool,
    /// How many strings had spaces in them although each character is a symbol.
    pub(crate) spaced: usize,
}

impl Encoder {
    /// Symbols that `alphabet` lacks are numbered after its own.
    pub(crate) fn new(splitting: &Splitting, alphabet: Alphabet) -> Self {
        Self {
            splitting: splitting.clone(),
            base: alphabet.clone(),
            alphabet,
            symbols: Vec::new(),
            bounds: vec![0],
            memo: Memo::new(match splitting {
                Splitting::Plain(_) => &[],
                Splitting::Known(inventory) => inventory.separators(),
            }),
            is_lettered: match splitting {
                Splitting::Plain(symbols) => *symbols == Symbols::Characters,
                Splitting::Known(inventory) => inventory.is_lettered(),
            },
            spaced: 0,
        }
    }

    /// Makes room for `rows` strings that take `bytes` bytes.
    pub(crate) fn reserve(&mut self, rows: usize, bytes: usize) {
        self.bounds.reserve(rows);
        // Past this, growing is cheap beside the reading, and too much room could be refused.
        self.symbols.reserve(bytes.min(1 << 22));
    }

    #[inline]
    pub(crate) fn push(&mut self, text: &str) -> Result<(), Error> {
        if !(self.is_lettered && self.memo.characters(text, &mut self.symbols)) {
            self.push_any(text)?;
        }
        self.bounds.push(self.symbols.len());
        Ok(())
    }

    /// The strings pushed since the last call.
    pub(crate) fn finish(&mut self) -> Result<Corpus, Error> {
        let alphabet = mem::replace(&mut self.alphabet, self.base.clone());
        if alphabet.len() > self.base.len() {
            self.memo.truncate(self.base.len());
        }
        let bounds = mem::replace(&mut self.bounds, vec![0]);
        Ok(Corpus::from_parts(
            alphabet,
            mem::take(&mut self.symbols),
            bounds,
        )?)
    }

    fn push_any(&mut self, text: &str) -> Result<(), Error> {
        let known = self.alphabet.len();
        let separator = match &self.splitting {
            Splitting::Plain(Symbols::Characters) => {
                self.spaced += usize::from(text.contains(' '));
                None
            }
            Splitting::Plain(Symbols::Spaces) => Some(' '),
            Splitting::Plain(Symbols::Separator(separator)) => Some(*separator),
            Splitting::Known(inventory) => inventory.separator(text),
        };
        let Self {
            splitting,
            alphabet,
            symbols,
            memo,
            ..
        } = self;
        match separator {
            Some(separator) => memo.pieces(text, separator, symbols, |piece, out| {
                splitting.encode(piece, true, alphabet, out)
            })?,
            None if self.is_lettered && memo.letters(text, alphabet, symbols) => {}
            None => splitting.encode(text, false, alphabet, symbols)?,
        }
        let mut new = (known..alphabet.len()).map(|id| Symbol::new(id as u32));
        new.try_for_each(|symbol| check_visible(alphabet.text(symbol).unwrap_or_default()))
    }
}

/// Refuses a symbol that nobody could see in the file, and so nobody meant.
fn check_visible(symbol: &str) -> Result<(), Error> {
    let is_invisible = |c: char| c.is_control() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{ad}');
    symbol
        .chars()
        .find(|&c| is_invisible(c))
        .map_or(Ok(()), |c| {
            Err(Error::malformed(format!(
                "the string has the invisible character U+{:04X} in it; remove it",
                u32::from(c)
            )))
        })
}
