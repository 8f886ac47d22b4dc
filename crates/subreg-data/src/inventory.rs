//! Splitting a string into symbols that are already known, however it is written.

use subreg_core::{Alphabet, Symbol, Tokenizer, Word};

/// The symbols of a model or a feature table.
#[derive(Clone, Debug)]
pub(crate) struct Inventory {
    symbols: Alphabet,
    /// Splits a string that has no separator.
    unspaced: Tokenizer,
    /// The marks that are in no symbol and so can only be between them, in order of precedence.
    separators: Vec<char>,
    /// Whether most symbols are whole words or affixes, so that a new one is not spelled out.
    is_wordy: bool,
    /// A string with no separator and no more characters than this is one symbol.
    longest_lone: usize,
}

impl Inventory {
    /// For a file of which `strings` are a sample, and in which `joiners` may join symbols.
    pub(crate) fn new(
        symbols: Alphabet,
        joiners: impl IntoIterator<Item = char>,
        strings: &[&str],
    ) -> Self {
        let is_free = |&mark: &char| !symbols.texts().any(|text| text.contains(mark));
        let marks = joiners.into_iter().chain([' ', '\u{a0}', '\t']);
        let separators: Vec<_> = marks.filter(is_free).collect();
        let is_lettered = Tokenizer::for_alphabet(&symbols) == Tokenizer::Characters;
        let is_divided = !is_lettered && strings.iter().any(|s| s.contains(&separators[..]));
        let lengths: Vec<_> = symbols.texts().map(|text| text.chars().count()).collect();
        let long = lengths.iter().filter(|&&length| length > 1).count();
        Self {
            unspaced: match is_lettered {
                true => Tokenizer::Characters,
                false => Tokenizer::LongestMatch(symbols.clone()),
            },
            is_wordy: !is_lettered && long * 4 > symbols.len() * 3,
            longest_lone: lengths
                .into_iter()
                .max()
                .filter(|_| is_divided)
                .unwrap_or(0),
            separators,
            symbols,
        }
    }

    /// Whether every symbol is one letter.
    pub(crate) fn is_lettered(&self) -> bool {
        matches!(self.unspaced, Tokenizer::Characters)
    }

    /// What divides `text`, if anything does.
    pub(crate) fn separator(&self, text: &str) -> Option<char> {
        (self.separators.iter().copied()).find(|&mark| text.contains(mark))
    }

    /// Appends the symbols of a whole string, or of a piece of one that `is_divided`.
    pub(crate) fn encode(
        &self,
        piece: &str,
        is_divided: bool,
        alphabet: &mut Alphabet,
        out: &mut Vec<Symbol>,
    ) -> Result<(), subreg_core::Error> {
        let piece = piece.trim();
        let is_whole = || {
            self.symbols.get(piece).is_some()
                || is_divided && !self.is_lettered()
                || piece.chars().nth(self.longest_lone).is_none()
                || (is_divided || self.is_wordy) && !self.spells(piece)
        };
        if piece.is_empty() || self.is_lettered() && !is_divided || !is_whole() {
            return self.unspaced.encode(piece, alphabet, out);
        }
        out.push(alphabet.intern(piece)?);
        Ok(())
    }

    fn spells(&self, text: &str) -> bool {
        let (mut alphabet, mut symbols) = (Alphabet::new(), Vec::new());
        self.unspaced
            .encode(text, &mut alphabet, &mut symbols)
            .is_ok()
            && (Word::new(&symbols, &alphabet).texts()).all(|text| self.symbols.get(text).is_some())
    }
}
