//! A model as a language: its grammar, its automaton, and how it differs from another.

use std::borrow::Cow;

use subreg_automata::{DEFAULT_BUDGET, Dfa, LanguageClass};
use subreg_classes::Grammar;
use subreg_core::Alphabet;

use super::{Kind, Model};
use crate::{Error, StrictForm};

impl Model {
    /// The grammar of an exact model. An automaton has one if it is SL, SP or TSL.
    pub fn to_grammar(&self) -> Result<Cow<'_, Grammar>, Error> {
        match &self.kind {
            Kind::Grammar(written) => Ok(Cow::Borrowed(&written.grammar)),
            Kind::Cells(cells) => cells.grammar().map(Cow::Owned),
            Kind::Automaton(dfa) => {
                let strict = [LanguageClass::Sl, LanguageClass::Sp, LanguageClass::Tsl];
                let form = |class| StrictForm::of(dfa, class, DEFAULT_BUDGET).ok()?;
                let forms = strict.into_iter().filter_map(form);
                let shortest = forms.min_by_key(|form| form.factors);
                let grammar = shortest.and_then(|form| form.grammar);
                grammar.map(Cow::Owned).ok_or(Error::NoGrammar)
            }
            Kind::Weighted(_) | Kind::Graded(..) => Err(Error::NoGrammar),
        }
    }

    /// The minimal automaton of the strings that the model accepts over its own alphabet.
    ///
    /// No automaton on the way may pass `budget` states. A weighted model soon does, unless a few
    /// large weights decide.
    pub fn to_dfa(&self, budget: usize) -> Result<Dfa, Error> {
        self.dfa_over(self.alphabet(), budget)
    }

    /// The symbols of a shortest string that one model accepts and the other rejects, or `None` if
    /// they agree on every string over the symbols of both.
    ///
    /// ```
    /// use subreg_learn::Model;
    ///
    /// let local: Model = "alphabet: a b c\n!<a b>".parse()?;
    /// let distant: Model = "alphabet: a b c\n!<a .. b>".parse()?;
    /// assert_eq!(local.counterexample(&distant, 1000)?.unwrap(), ["a", "c", "b"]);
    /// # Ok::<(), subreg_learn::Error>(())
    /// ```
    pub fn counterexample(
        &self,
        other: &Self,
        budget: usize,
    ) -> Result<Option<Vec<String>>, Error> {
        let alphabet = self.alphabet().union(other.alphabet())?;
        let ours = self.dfa_over(&alphabet, budget)?;
        Ok(ours.counterexample(&other.dfa_over(&alphabet, budget)?))
    }

    fn dfa_over(&self, alphabet: &Alphabet, budget: usize) -> Result<Dfa, Error> {
        match &self.kind {
            Kind::Grammar(_) | Kind::Cells(_) => Ok(Dfa::compile(
                alphabet,
                self.to_grammar()?.formula(),
                budget,
            )?),
            Kind::Weighted(weighted) => weighted.compile(alphabet, budget),
            Kind::Automaton(dfa) => Ok(dfa.clone()),
            Kind::Graded(..) => Err(Error::Graded),
        }
    }
}
