//! Membership of many words at once.

use subreg_core::Corpus;

use crate::Dfa;

impl Dfa {
    /// Whether each word of `corpus` is in the language.
    pub fn accepts_all(&self, corpus: &Corpus) -> Vec<bool> {
        let columns: Vec<_> = corpus.alphabet().texts().map(|t| self.column(t)).collect();
        let step = |state, symbol: &subreg_core::Symbol| {
            self.step_or_leave(state, columns[symbol.index()])
        };
        let ends = corpus
            .iter()
            .map(|word| word.symbols().iter().fold(0, step));
        ends.map(|state| self.is_accepting(state as usize))
            .collect()
    }
}
