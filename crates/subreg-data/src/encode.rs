//! Turning the strings of a file into a corpus.

use hashbrown::HashMap;
use subreg_core::{Alphabet, Corpus, Symbol, Tokenizer, limits::WORD_LENGTH};

use crate::{Error, Symbols, inventory::Inventory};

/// How the strings of one file divide into symbols.
#[derive(Clone, Debug)]
pub(crate) enum Splitting {
    /// All in one way.
    Plain(Symbols),
    /// Each into the symbols of a model or a feature table, however it is written.
    Known(Inventory),
}

/// Stands for a byte whose symbol is not known.
const UNKNOWN: Symbol = Symbol::END;

/// A corpus under construction.
///
/// [`Tokenizer`] and [`Inventory`] define the splitting. This remembers their answers for short
/// pieces of text, of which a file has few.
pub(crate) struct Encoder<'a> {
    splitting: &'a Splitting,
    alphabet: Alphabet,
    symbols: Vec<Symbol>,
    bounds: Vec<usize>,
    /// The symbols that are one ASCII character.
    by_byte: [Symbol; 256],
    /// The symbols of up to seven bytes that were met between separators, by their packed bytes.
    by_piece: HashMap<u64, Symbol>,
    /// Whether a string with no separator is a run of one-letter symbols.
    is_lettered: bool,
    /// How many strings had white space in them although each character is a symbol.
    pub(crate) spaced: usize,
}

impl<'a> Encoder<'a> {
    /// Symbols that `alphabet` lacks are numbered after its own.
    pub(crate) fn new(splitting: &'a Splitting, alphabet: Alphabet, rows: usize) -> Self {
        let mut bounds = Vec::with_capacity(rows + 1);
        bounds.push(0);
        let by_byte = std::array::from_fn(|byte| {
            let letter = Some(char::from(byte as u8)).filter(char::is_ascii_graphic);
            let symbol = letter.and_then(|c| alphabet.get(c.encode_utf8(&mut [0; 4])));
            symbol.unwrap_or(UNKNOWN)
        });
        Self {
            splitting,
            alphabet,
            symbols: Vec::new(),
            bounds,
            by_byte,
            by_piece: HashMap::new(),
            is_lettered: match splitting {
                Splitting::Plain(symbols) => *symbols == Symbols::Characters,
                Splitting::Known(inventory) => inventory.is_lettered(),
            },
            spaced: 0,
        }
    }

    #[inline]
    pub(crate) fn push(&mut self, text: &str) -> Result<(), Error> {
        if !(self.is_lettered && self.push_bytes(text)) {
            self.push_any(text)?;
        }
        self.bounds.push(self.symbols.len());
        Ok(())
    }

    pub(crate) fn finish(self) -> Result<Corpus, Error> {
        Ok(Corpus::from_parts(
            self.alphabet,
            self.symbols,
            self.bounds,
        )?)
    }

    /// Adds the symbols of `text` if each of its bytes is one that was seen before.
    #[inline]
    fn push_bytes(&mut self, text: &str) -> bool {
        if text.len() > WORD_LENGTH.max || !text.is_ascii() {
            return false;
        }
        let (start, table) = (self.symbols.len(), &self.by_byte);
        (self.symbols).extend(text.bytes().map(|byte| table[usize::from(byte)]));
        let known = (self.symbols[start..].iter()).fold(true, |all, &s| all & (s != UNKNOWN));
        if !known {
            self.symbols.truncate(start);
        }
        known
    }

    fn push_any(&mut self, text: &str) -> Result<(), Error> {
        let known = self.alphabet.len();
        let separator = match self.splitting {
            Splitting::Plain(Symbols::Characters) => {
                self.spaced += usize::from(text.contains(' '));
                None
            }
            Splitting::Plain(Symbols::Spaces) => Some(' '),
            Splitting::Plain(Symbols::Separator(separator)) => Some(*separator),
            Splitting::Known(inventory) => inventory.separator(text),
        };
        match separator {
            Some(separator) => self.push_divided(text, separator)?,
            None => self.push_piece(text, false)?,
        }
        for symbol in (known..self.alphabet.len()).map(|id| Symbol::new(id as u32)) {
            let text = self.alphabet.text(symbol).unwrap_or_default();
            check_visible(text)?;
            if let &[byte] = text.as_bytes() {
                self.by_byte[usize::from(byte)] = symbol;
            }
        }
        Ok(())
    }

    fn push_divided(&mut self, text: &str, separator: char) -> Result<(), Error> {
        let first = self.symbols.len();
        if !separator.is_ascii() || text.len() > WORD_LENGTH.max {
            return text.split(separator).try_for_each(|piece| {
                self.push_piece(piece, true)?;
                Ok(WORD_LENGTH.check(self.symbols.len() - first)?)
            });
        }
        let (mut start, mut packed) = (0, 1u64);
        for (at, byte) in text.bytes().enumerate() {
            if byte == separator as u8 {
                self.push_packed(&text[start..at], packed)?;
                (start, packed) = (at + 1, 1);
            } else {
                packed = packed << 8 | u64::from(byte);
            }
        }
        self.push_packed(&text[start..], packed)
    }

    #[inline(always)]
    fn push_packed(&mut self, piece: &str, packed: u64) -> Result<(), Error> {
        let is_short = piece.len() < size_of::<u64>();
        if is_short && let Some(&symbol) = self.by_piece.get(&packed) {
            self.symbols.push(symbol);
            return Ok(());
        }
        let start = self.symbols.len();
        self.push_piece(piece, true)?;
        if is_short && let [symbol] = self.symbols[start..] {
            self.by_piece.insert(packed, symbol);
        }
        Ok(())
    }

    /// Adds a whole string, or a piece of one that `is_divided`.
    fn push_piece(&mut self, piece: &str, is_divided: bool) -> Result<(), Error> {
        let (alphabet, symbols) = (&mut self.alphabet, &mut self.symbols);
        Ok(match self.splitting {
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
