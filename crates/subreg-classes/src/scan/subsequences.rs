//! The subsequences of length 1 to k: the predicates of SP and PT.

use std::sync::Arc;

use subreg_core::{
    Alphabet, Error, Family, Key, Predicate, Scanner, Symbol, Witness, Word, limits,
};

use super::radix::Radix;
use crate::{
    Count, Pattern,
    limits::MAX_K,
    notation::{self, Item},
};

/// A subsequence's key is its number, less one because the empty sequence is no predicate.
pub(crate) struct Subsequences {
    alphabet: Alphabet,
    radix: Radix,
}

impl Subsequences {
    pub(crate) fn new(family: &dyn Family, alphabet: &Alphabet, k: usize) -> Result<Self, Error> {
        Ok(Self {
            alphabet: alphabet.clone(),
            radix: Radix::new(family, alphabet.len(), k)?,
        })
    }

    /// Reading a symbol extends only the stems found since it was last read, so each distinct
    /// subsequence is made once and the time is that of the word plus the output.
    fn scan(
        &self,
        word: Word<'_>,
        stems: &mut Vec<Key>,
        extended: &mut [usize],
        keys: &mut Vec<Key>,
    ) -> Result<(), Error> {
        let (start, longest) = (keys.len(), self.radix.first(self.radix.k()));
        stems.clear();
        stems.push(0);
        for symbol in word.symbols() {
            let Some(done) = extended.get_mut(symbol.index()) else {
                continue;
            };
            let fresh = &stems[std::mem::replace(done, stems.len())..];
            limits::SUBSEQUENCES.check(keys.len() - start + fresh.len())?;
            let made = keys.len();
            let digit = symbol.index() as u32 + 1;
            keys.extend(fresh.iter().map(|&stem| self.radix.append(stem, digit) - 1));
            stems.extend(
                keys[made..]
                    .iter()
                    .map(|key| key + 1)
                    .filter(|&n| n < longest),
            );
        }
        Ok(())
    }

    fn texts<'a>(&'a self, digits: &'a [u32]) -> impl Iterator<Item = &'a str> {
        let text = |digit: &u32| self.alphabet.text(Symbol::new(digit - 1));
        digits.iter().filter_map(text)
    }
}

impl Witness for Subsequences {
    fn size(&self) -> u128 {
        self.radix.bound() - 1
    }

    fn predicate(&self, key: Key) -> Option<Arc<dyn Predicate>> {
        let mut buffer = [0; MAX_K];
        let digits = self.radix.digits(key.checked_add(1)?, &mut buffer);
        Some(Arc::new(Pattern::subsequence(self.texts(digits)).ok()?))
    }

    fn scanner(&self) -> Scanner<'_> {
        let mut stems = Vec::with_capacity(256);
        let mut extended = vec![0; self.alphabet.len()];
        Box::new(move |word, keys| {
            let result = self.scan(word, &mut stems, &mut extended, keys);
            for symbol in word.symbols() {
                if let Some(done) = extended.get_mut(symbol.index()) {
                    *done = 0;
                }
            }
            result
        })
    }

    fn write_name(&self, key: Key, out: &mut String) {
        let mut buffer = [0; MAX_K];
        let digits = self.radix.digits(key.saturating_add(1), &mut buffer);
        let items = self
            .texts(digits)
            .flat_map(|text| [Item::Gap, Item::Symbol(text.into())]);
        notation::write_pattern(items.skip(1), Count::PRESENT, out);
    }

    fn find(&self, name: &str) -> Option<Key> {
        let mut rest = name.strip_prefix('<')?;
        let mut number = 0;
        loop {
            let Item::Symbol(text) = notation::take_item(&mut rest)? else {
                return None;
            };
            let digit = self.alphabet.get(&text)?.index() as u32 + 1;
            number = self.radix.try_append(number, digit)?;
            if rest == ">" {
                return Some(number - 1);
            }
            notation::take_item(&mut rest).filter(|item| *item == Item::Gap)?;
        }
    }
}
