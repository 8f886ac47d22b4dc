//! Turning the strings of a file into a corpus.

use std::mem;

use subreg_core::{Alphabet, Corpus, Symbol, Tokenizer, limits::WORD_LENGTH};

use crate::{Error, Symbols, inventory::Inventory, memo::Memo};

/// How the strings of one file divide into symbols.
#[derive(Clone, Debug)]
pub(crate) enum Splitting {
    /// All in one way.
    Plain(Symbols),
    /// Each into the symbols of a model or a feature table, however it is written.
    Known(Inventory),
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
        let mut memo = Memo::new();
        for (text, symbol) in alphabet.texts().zip(alphabet.symbols()) {
            memo.learn_letter(text, symbol);
        }
        Self {
            splitting: splitting.clone(),
            base: alphabet.clone(),
            alphabet,
            symbols: Vec::new(),
            bounds: vec![0],
            memo,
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
        if !(self.is_lettered && self.memo.letters(text, &mut self.symbols)) {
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
        match separator {
            Some(separator) if self.memo.pieces(text, separator, &mut self.symbols) => {}
            Some(separator) => self.push_divided(text, separator)?,
            None => self.push_piece(text, false)?,
        }
        for symbol in (known..self.alphabet.len()).map(|id| Symbol::new(id as u32)) {
            let text = self.alphabet.text(symbol).unwrap_or_default();
            check_visible(text)?;
            // To an inventory, a mark may be a symbol in one string and a separator in the next.
            if matches!(self.splitting, Splitting::Plain(_))
                || text.starts_with(char::is_alphanumeric)
            {
                self.memo.learn_letter(text, symbol);
            }
        }
        Ok(())
    }

    fn push_divided(&mut self, text: &str, separator: char) -> Result<(), Error> {
        let first = self.symbols.len();
        for piece in text.split(separator) {
            let start = self.symbols.len();
            self.push_piece(piece, true)?;
            if let [symbol] = self.symbols[start..] {
                self.memo.learn_piece(piece, symbol);
            }
            WORD_LENGTH.check(self.symbols.len() - first)?;
        }
        Ok(())
    }

    /// Adds a whole string, or a piece of one that `is_divided`.
    fn push_piece(&mut self, piece: &str, is_divided: bool) -> Result<(), Error> {
        let (alphabet, symbols) = (&mut self.alphabet, &mut self.symbols);
        Ok(match &self.splitting {
            Splitting::Plain(way) => Tokenizer::from(*way).encode(piece, alphabet, symbols),
            Splitting::Known(inventory) => inventory.encode(piece, is_divided, alphabet, symbols),
        }?)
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
