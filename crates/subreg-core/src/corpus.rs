use std::borrow::Cow;

use crate::{Alphabet, Error, Symbol, Tokenizer, Word, limits};

/// Many words over one alphabet, stored end to end.
///
/// ```
/// use subreg_core::{Corpus, Tokenizer};
///
/// let mut corpus = Corpus::parse(["ab", ""], &Tokenizer::Characters)?;
/// corpus.push_texts(["b", "ness"])?;
/// assert_eq!(corpus.iter().map(|word| word.len()).collect::<Vec<_>>(), [2, 0, 2]);
/// assert_eq!(corpus.alphabet().len(), 3);
/// # Ok::<(), subreg_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Corpus {
    alphabet: Alphabet,
    symbols: Vec<Symbol>,
    /// Word `i` is `symbols[bounds[i]..bounds[i + 1]]`.
    bounds: Vec<usize>,
}

impl Default for Corpus {
    fn default() -> Self {
        Self::new(Alphabet::new())
    }
}

impl Corpus {
    /// A corpus with no words. Its alphabet grows past `alphabet` as new symbols arrive.
    pub fn new(alphabet: Alphabet) -> Self {
        Self {
            alphabet,
            symbols: Vec::new(),
            bounds: vec![0],
        }
    }

    /// Splits each of `strings` into a word, over a [sorted](Self::sort_alphabet) alphabet.
    pub fn parse(
        strings: impl IntoIterator<Item: AsRef<str>>,
        tokenizer: &Tokenizer,
    ) -> Result<Self, Error> {
        let mut corpus = Self::default();
        for text in strings {
            corpus.push_str(text.as_ref(), tokenizer)?;
        }
        corpus.sort_alphabet();
        Ok(corpus)
    }

    /// The corpus whose word `i` is `symbols[bounds[i]..bounds[i + 1]]`, for a reader that fills
    /// the storage itself. The bounds must rise from 0 to the number of symbols.
    pub fn from_parts(
        alphabet: Alphabet,
        symbols: Vec<Symbol>,
        bounds: Vec<usize>,
    ) -> Result<Self, Error> {
        if bounds.first() != Some(&0) || bounds.last() != Some(&symbols.len()) {
            return Err(Error::Bounds);
        }
        for pair in bounds.windows(2) {
            limits::WORD_LENGTH.check(pair[1].checked_sub(pair[0]).ok_or(Error::Bounds)?)?;
        }
        alphabet.check(&symbols)?;
        Ok(Self {
            alphabet,
            symbols,
            bounds,
        })
    }

    /// Adds the word that `tokenizer` makes of `text`.
    #[inline]
    pub fn push_str(&mut self, text: &str, tokenizer: &Tokenizer) -> Result<(), Error> {
        tokenizer.encode(text, &mut self.alphabet, &mut self.symbols)?;
        self.bounds.push(self.symbols.len());
        Ok(())
    }

    /// Adds a word, given the text of each symbol.
    pub fn push_texts(&mut self, texts: impl IntoIterator<Item: AsRef<str>>) -> Result<(), Error> {
        let symbols: Result<Vec<_>, _> = texts
            .into_iter()
            .map(|text| self.alphabet.intern(text.as_ref()))
            .collect();
        self.push(&symbols?)
    }

    /// Adds a word whose symbols this corpus's alphabet numbered.
    #[inline]
    pub fn push(&mut self, symbols: &[Symbol]) -> Result<(), Error> {
        limits::WORD_LENGTH.check(symbols.len())?;
        self.alphabet.check(symbols)?;
        self.symbols.extend_from_slice(symbols);
        self.bounds.push(self.symbols.len());
        Ok(())
    }

    /// Adds all the words of `other`, whatever its alphabet.
    pub fn append(&mut self, other: &Self) -> Result<(), Error> {
        let offset = self.symbols.len();
        if self.alphabet.extends(&other.alphabet) {
            self.symbols.extend_from_slice(&other.symbols);
        } else {
            let ids = self.alphabet.absorb(&other.alphabet)?;
            let renumbered = other.symbols.iter().map(|symbol| ids[symbol.index()]);
            self.symbols.extend(renumbered);
        }
        let ends = other.bounds[1..].iter().map(|end| offset + end);
        self.bounds.extend(ends);
        Ok(())
    }

    /// The same words, numbered by `alphabet`. Symbols that it lacks are numbered after its own,
    /// which is how a model tells the symbols that it has not seen.
    pub fn over(&self, alphabet: &Alphabet) -> Result<Cow<'_, Self>, Error> {
        if self.alphabet.extends(alphabet) {
            return Ok(Cow::Borrowed(self));
        }
        let mut corpus = Self::new(alphabet.clone());
        corpus.append(self)?;
        Ok(Cow::Owned(corpus))
    }

    /// Renumbers the symbols in the order of their text, so that row order leaves no trace.
    pub fn sort_alphabet(&mut self) {
        if self.alphabet.texts().is_sorted() {
            return;
        }
        let mut texts: Vec<_> = self.alphabet.texts().collect();
        texts.sort_unstable();
        // Neither step can fail: these symbols are already an alphabet.
        if let Ok(mut sorted) = Alphabet::from_symbols(texts)
            && let Ok(ids) = sorted.absorb(&self.alphabet)
        {
            for symbol in &mut self.symbols {
                *symbol = ids[symbol.index()];
            }
            self.alphabet = sorted;
        }
    }

    /// The words at `rows`, in that order, over the same alphabet. Rows past the end are skipped.
    pub fn select(&self, rows: impl IntoIterator<Item = usize>) -> Self {
        let mut corpus = Self::new(self.alphabet.clone());
        for word in rows.into_iter().filter_map(|row| self.get(row)) {
            corpus.symbols.extend_from_slice(word.symbols());
            corpus.bounds.push(corpus.symbols.len());
        }
        corpus
    }

    /// The alphabet of all the words.
    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    /// How many words there are.
    #[inline]
    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The symbols of all the words, end to end.
    pub fn symbols(&self) -> &[Symbol] {
        &self.symbols
    }

    /// The word at `row`.
    #[inline]
    pub fn get(&self, row: usize) -> Option<Word<'_>> {
        (row < self.len()).then(|| self.between(&self.bounds[row..]))
    }

    /// The words, in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Word<'_>> + ExactSizeIterator + Clone {
        self.bounds.windows(2).map(|bounds| self.between(bounds))
    }

    #[inline]
    fn between(&self, bounds: &[usize]) -> Word<'_> {
        Word::new(&self.symbols[bounds[0]..bounds[1]], &self.alphabet)
    }
}
