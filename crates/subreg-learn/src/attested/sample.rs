//! The rows of a data set that are attested words.

use std::borrow::Cow;

use subreg_core::{Alphabet, Corpus, Dataset, Word};

use crate::Error;

/// The rows that are neither labelled false nor weightless.
pub(crate) fn attested_rows(data: &Dataset) -> impl Iterator<Item = usize> {
    let accepted = |row: usize| data.labels().is_none_or(|labels| labels[row]);
    (0..data.len()).filter(move |&row| accepted(row) && data.weight(row) > 0.0)
}

/// The words of those rows, over a sorted alphabet of just the symbols that they use.
pub(crate) fn attested_words(data: &Dataset) -> Result<Cow<'_, Corpus>, Error> {
    let words = match attested_rows(data).count() {
        0 => return Err(Error::NoStrings),
        all if all == data.len() => Cow::Borrowed(data.corpus()),
        _ => Cow::Owned(data.corpus().select(attested_rows(data))),
    };
    let mut used = vec![false; words.alphabet().len()];
    for symbol in words.symbols() {
        used[symbol.index()] = true;
    }
    let texts = words.alphabet().texts().zip(used);
    let mut texts: Vec<_> = texts
        .filter_map(|(text, used)| used.then_some(text))
        .collect();
    texts.sort_unstable();
    let alphabet = Alphabet::from_symbols(texts)?;
    if alphabet == *words.alphabet() {
        return Ok(words);
    }
    // Unused symbols are numbered last, so the words are valid without them.
    let renumbered = words.over(&alphabet)?;
    let mut corpus = Corpus::new(alphabet);
    for word in renumbered.iter() {
        corpus.push(word.symbols())?;
    }
    Ok(Cow::Owned(corpus))
}

/// Words from all over `words`, with about so many `symbols` between them.
pub(crate) fn thinned(words: &Corpus, symbols: usize) -> impl Iterator<Item = Word<'_>> {
    let share = symbols as f64 / words.symbols().len() as f64;
    let bound = (share * u64::MAX as f64) as u64;
    // A multiplicative hash, since a fixed stride could fall in step with a sorted paradigm.
    let chosen = move |row: &usize| (*row as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) <= bound;
    (0..words.len())
        .filter(chosen)
        .filter_map(|row| words.get(row))
}
