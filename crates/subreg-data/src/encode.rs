//! Turning the strings of a file into a corpus.

use subreg_core::{Alphabet, Corpus, Symbol, Tokenizer};

use crate::{Error, Symbols};

/// How the strings of one file divide into symbols.
#[derive(Clone, Debug)]
pub(crate) enum Splitting {
    /// All in one way.
    Plain(Symbols),
    /// Each into the symbols of a model or a feature table, however it is written.
    Known(Inventory),
}

#[derive(Clone, Debug)]
pub(crate) struct Inventory {
    symbols: Alphabet,
    /// Splits a string that has no separator.
    unspaced: Tokenizer,
    /// The marks that are in no symbol, so can only be between them.
    joiners: Vec<char>,
    /// Whether some symbol has a space in it.
    has_spaces: bool,
    /// Whether most symbols are whole words or affixes, so that a new one is not spelled out.
    is_wordy: bool,
    /// A string with no separator and no more characters than this is one symbol.
    longest_lone: usize,
}

impl Splitting {
    /// Splitting into `symbols`, for a file of which `strings` are a sample.
    pub(crate) fn known(
        symbols: Alphabet,
        joiners: impl IntoIterator<Item = char>,
        strings: &[&str],
    ) -> Self {
        let is_free = |&joiner: &char| !symbols.texts().any(|text| text.contains(joiner));
        let joiners: Vec<_> = joiners.into_iter().filter(is_free).collect();
        let are_letters = Tokenizer::for_alphabet(&symbols) == Tokenizer::Characters;
        let is_separator = |c: char| c.is_whitespace() || joiners.contains(&c);
        let is_divided = !are_letters && strings.iter().any(|text| text.contains(is_separator));
        let lengths = symbols.texts().map(|text| text.chars().count());
        let has_spaces = symbols.texts().any(|t| t.contains(char::is_whitespace));
        Self::Known(Inventory {
            unspaced: match are_letters {
                true => Tokenizer::Characters,
                false => Tokenizer::LongestMatch(symbols.clone()),
            },
            has_spaces,
            is_wordy: !are_letters
                && lengths.clone().filter(|&n| n > 1).count() * 4 > symbols.len() * 3,
            longest_lone: lengths.max().filter(|_| is_divided).unwrap_or(0),
            joiners,
            symbols: symbols.clone(),
        })
    }
}

/// A corpus under construction.
pub(crate) struct Encoder<'a> {
    splitting: &'a Splitting,
    alphabet: Alphabet,
    symbols: Vec<Symbol>,
    bounds: Vec<usize>,
}

impl<'a> Encoder<'a> {
    /// Symbols that `alphabet` lacks are numbered after its own.
    pub(crate) fn new(splitting: &'a Splitting, alphabet: Alphabet) -> Self {
        Self {
            splitting,
            alphabet,
            symbols: Vec::new(),
            bounds: vec![0],
        }
    }

    #[inline]
    pub(crate) fn push(&mut self, text: &str) -> Result<(), Error> {
        let known = self.alphabet.len();
        match self.splitting {
            Splitting::Plain(symbols) => self.encode(&(*symbols).into(), text)?,
            Splitting::Known(inventory) => self.encode_known(inventory, text)?,
        }
        self.bounds.push(self.symbols.len());
        let new = (known..self.alphabet.len()).map(|id| Symbol::new(id as u32));
        new.filter_map(|symbol| self.alphabet.text(symbol))
            .try_for_each(check_visible)
    }

    pub(crate) fn finish(self) -> Result<Corpus, Error> {
        Ok(Corpus::from_parts(
            self.alphabet,
            self.symbols,
            self.bounds,
        )?)
    }

    fn encode(&mut self, tokenizer: &Tokenizer, text: &str) -> Result<(), Error> {
        Ok(tokenizer.encode(text, &mut self.alphabet, &mut self.symbols)?)
    }

    fn encode_known(&mut self, inventory: &Inventory, text: &str) -> Result<(), Error> {
        let joiner = inventory.joiners.iter().find(|&&c| text.contains(c));
        let is_separator = |c: char| match joiner {
            Some(&joiner) => c == joiner,
            None => c.is_whitespace() && !inventory.has_spaces,
        };
        let is_divided = text.contains(is_separator);
        let pieces = text.split(is_separator).map(str::trim);
        for piece in pieces.filter(|piece| !piece.is_empty()) {
            let is_whole = inventory.symbols.get(piece).is_some()
                || is_divided && inventory.unspaced != Tokenizer::Characters
                || piece.chars().count() <= inventory.longest_lone
                || (is_divided || inventory.is_wordy) && !inventory.spells(piece)?;
            match is_whole {
                true => self.symbols.push(self.alphabet.intern(piece)?),
                false => self.encode(&inventory.unspaced, piece)?,
            }
        }
        Ok(())
    }
}

impl Inventory {
    fn spells(&self, text: &str) -> Result<bool, Error> {
        let pieces = self.unspaced.split(text)?;
        Ok(pieces.iter().all(|piece| self.symbols.get(piece).is_some()))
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
