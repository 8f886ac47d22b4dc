//! AT&T text, the format of OpenFST's `fstcompile` and `fstprint`.

mod labels;
mod lines;
mod nfa;

use std::fmt::Write;

use self::{labels::EPSILON, lines::Listing};
use crate::{Dfa, Error};

impl Dfa {
    /// Reads an acceptor, whose alphabet is the symbols on its arcs, sorted.
    ///
    /// An arc is `source target symbol`, with the symbol once or twice, and a final state is
    /// `state`. Either may end in a weight, which is ignored unless it is `Infinity`: then the arc
    /// is absent, or the state is not final. The first line's state is the start. The automaton
    /// may be partial and nondeterministic, with `<eps>` arcs; `budget` bounds its determinisation.
    ///
    /// ```
    /// use subreg_automata::{DEFAULT_BUDGET, Dfa};
    ///
    /// let dfa = Dfa::from_att("7 7 a\n7 3 <eps>\n3 3 b 0.5\n3\n", DEFAULT_BUDGET)?;
    /// assert_eq!(dfa.to_att()?, "0\t0\ta\ta\n0\t1\tb\tb\n0\n1\t1\tb\tb\n1\n");
    ///
    /// let error = Dfa::from_att("0 1 a a\n1 2 a b\n", DEFAULT_BUDGET).unwrap_err();
    /// assert!(error.to_string().starts_with("line 2: "));
    /// # Ok::<(), subreg_automata::Error>(())
    /// ```
    pub fn from_att(text: &str, budget: usize) -> Result<Self, Error> {
        let listing = Listing::parse(text)?;
        nfa::determinize(&listing, &labels::by_name(&listing.labels)?, budget)
    }

    /// Reads an acceptor with its OpenFST symbol table, which gives the alphabet and its order.
    /// The symbol numbered 0 is epsilon. Arcs may carry the table's names or its numbers.
    pub fn from_att_with_symbols(text: &str, symbols: &str, budget: usize) -> Result<Self, Error> {
        let listing = Listing::parse(text)?;
        let labels = labels::by_table(&listing.labels, symbols)?;
        nfa::determinize(&listing, &labels, budget)
    }

    /// Writes the automaton in four columns, without its dead state.
    ///
    /// A symbol that no accepted string has is then on no arc. The language is the same without
    /// it; to keep it in the alphabet, save [`att_symbols`](Self::att_symbols) too.
    pub fn to_att(&self) -> Result<String, Error> {
        let names = self.att_names()?;
        let dead = self.dead_state();
        let number = |state| state - usize::from(dead.is_some_and(|dead| dead < state));
        let numbers: Vec<_> = (0..self.states()).map(|q| number(q).to_string()).collect();
        let mut used = vec![false; names.len()];
        let mut text = String::new();
        for state in (0..self.states()).filter(|&state| Some(state) != dead) {
            let source = numbers[state].as_str();
            for (symbol, name) in self.alphabet().symbols().zip(&names) {
                if let Some(target) = self.step(state, symbol).filter(|&q| Some(q) != dead) {
                    text.extend([source, "\t", &numbers[target], "\t", name, "\t", name, "\n"]);
                    used[symbol.index()] = true;
                }
            }
            if self.is_accepting(state) {
                text.extend([source, "\n"]);
            }
        }
        let used = names.iter().zip(used).filter(|(_, used)| *used);
        if labels::zero_is_ambiguous(used.map(|(name, _)| name.as_str())) {
            // This loop changes no language, and shows a reader that `0` is not epsilon.
            text.extend(["0\t0\t", EPSILON, "\t", EPSILON, "\n"]);
        }
        Ok(text)
    }

    /// Writes the whole alphabet as the symbol table that `fstcompile` needs.
    pub fn att_symbols(&self) -> Result<String, Error> {
        let mut text = format!("{EPSILON}\t0\n");
        for (number, name) in (1..).zip(self.att_names()?) {
            // Writing to a string cannot fail.
            let _ = writeln!(text, "{name}\t{number}");
        }
        Ok(text)
    }

    fn att_names(&self) -> Result<Vec<String>, Error> {
        self.alphabet().texts().map(labels::escape).collect()
    }
}
