//! One yes/no observation of a word.

use std::{fmt, sync::Arc};

use crate::Word;

/// A named yes/no observation of a word.
///
/// Two methods make a predicate work with every learner from labelled data, with explanations
/// and, through a [`Registry`](crate::Registry), with saved models.
///
/// ```
/// use subreg_core::{Corpus, Predicate, Tokenizer, Word};
///
/// struct Palindrome;
///
/// impl Predicate for Palindrome {
///     fn name(&self) -> String {
///         "palindrome".into()
///     }
///     fn holds(&self, word: Word<'_>) -> bool {
///         word.texts().eq(word.texts().rev())
///     }
/// }
///
/// let corpus = Corpus::parse(["level", "lever"], &Tokenizer::Characters)?;
/// assert!(corpus.iter().map(|word| Palindrome.holds(word)).eq([true, false]));
/// # Ok::<(), subreg_core::Error>(())
/// ```
pub trait Predicate: Send + Sync {
    /// What it is printed and saved as. Predicates with one name are taken to be one predicate,
    /// so do not name yours like a pattern (`<a b>`) or a class (`sl:2`).
    fn name(&self) -> String;

    /// Whether it is true of `word`.
    fn holds(&self, word: Word<'_>) -> bool;

    /// The positions, from 0, of the symbols of `word` that make it true. By default, none.
    fn locate(&self, _word: Word<'_>) -> Vec<usize> {
        Vec::new()
    }

    /// The same test as a finite-state machine, which lets it compile to an automaton.
    fn monitor(&self) -> Option<Box<dyn Monitor + '_>> {
        None
    }
}

/// A [`Predicate`] that reads a word from left to right with finite memory, starting in state 0.
///
/// ```
/// use subreg_core::Monitor;
///
/// /// Remembers whether the length so far is odd.
/// struct Parity;
///
/// impl Monitor for Parity {
///     fn step(&self, state: u64, _symbol: &str) -> u64 {
///         state ^ 1
///     }
///     fn accepts(&self, state: u64) -> bool {
///         state == 0
///     }
/// }
///
/// assert!(Parity.accepts(["a", "b"].iter().fold(0, |state, s| Parity.step(state, s))));
/// ```
pub trait Monitor {
    /// The state after reading `symbol` in `state`. Only finitely many may be reachable.
    fn step(&self, state: u64, symbol: &str) -> u64;

    /// Whether the predicate holds of a word that ends in `state`.
    fn accepts(&self, state: u64) -> bool;

    /// The symbols that it tells apart, if it treats all others alike. That spares a compiler
    /// from trying every symbol of a large alphabet. By default, any symbol may matter.
    fn symbols(&self) -> Option<Vec<&str>> {
        None
    }
}

impl<P: Predicate + ?Sized> Predicate for Arc<P> {
    fn name(&self) -> String {
        (**self).name()
    }

    fn holds(&self, word: Word<'_>) -> bool {
        (**self).holds(word)
    }

    fn locate(&self, word: Word<'_>) -> Vec<usize> {
        (**self).locate(word)
    }

    fn monitor(&self) -> Option<Box<dyn Monitor + '_>> {
        (**self).monitor()
    }
}

impl fmt::Debug for dyn Predicate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name())
    }
}
