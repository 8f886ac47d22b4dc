//! Splitting a string into symbols that are already known, however it is written.

use subreg_core::{Alphabet, Symbol, Tokenizer};

use crate::infer::symbols::{SEGMENT_LETTERS, letters};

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

    /// The marks that may divide a string.
    pub(crate) fn separators(&self) -> &[char] {
        &self.separators
    }

    /// What divides `text`, if anything does.
    pub(crate) fn separator(&self, text: &str) -> Option<char> {
        // Among letters, a mark that is not between single ones is a new symbol.
        let divides = |mark: char| {
            let pieces = || text.strip_suffix(mark).unwrap_or(text).split(mark);
            let is_single = |piece: &&str| piece.len() == 1 || letters(piece).len() == 1;
            let count = pieces().count();
            count > 1 && !text.starts_with(mark) && pieces().filter(is_single).count() * 2 >= count
        };
        let mut marks = self.separators.iter().copied();
        marks
            .find(|&c| text.contains(c) && (c.is_whitespace() || !self.is_lettered() || divides(c)))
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
                || (self.is_wordy || is_divided && letters(piece).len() <= SEGMENT_LETTERS)
                    && !self.spells(piece)
        };
        if piece.is_empty() || self.is_lettered() && !is_divided || !is_whole() {
            return self.unspaced.encode(piece, alphabet, out);
        }
        out.push(alphabet.intern(piece)?);
        Ok(())
    }

    fn spells(&self, text: &str) -> bool {
        let pieces = self.unspaced.split(text);
        pieces.is_ok_and(|pieces| pieces.iter().all(|piece| self.symbols.get(piece).is_some()))
    }
}
