//! A grammar, compiled when it is first used on strings.

use std::sync::OnceLock;

use subreg_automata::Dfa;
use subreg_classes::{Atom, Grammar};
use subreg_core::{Alphabet, Corpus, Formula, Predicate, Symbol, Word};

/// A larger automaton would cost more to build, and to keep in cache, than two small ones.
const PART_STATES: usize = 20_000;

#[derive(Clone, Debug)]
pub(super) struct Written {
    pub(super) grammar: Grammar,
    compiled: OnceLock<Compiled>,
}

/// The grammar's rules in groups, all of which must accept.
#[derive(Clone, Debug)]
pub(super) struct Compiled {
    /// No pattern tells one unseen symbol from another, so this one stands for them all.
    unseen: Symbol,
    automata: Vec<Dfa>,
    /// Rules with a custom predicate, which can tell, and those too large to compile.
    plain: Vec<Formula<Atom>>,
}

impl Written {
    pub(super) fn new(grammar: Grammar) -> Self {
        let compiled = OnceLock::new();
        Self { grammar, compiled }
    }

    pub(super) fn compiled(&self) -> &Compiled {
        self.compiled.get_or_init(|| Compiled::new(&self.grammar))
    }
}

impl Compiled {
    fn new(grammar: &Grammar) -> Self {
        let is_custom = |atom: &&Atom| matches!(atom, Atom::Custom(_));
        let rules = grammar.formula().conjuncts().iter().cloned();
        let (plain, rules): (Vec<_>, Vec<_>) =
            rules.partition(|rule| rule.atoms().iter().any(is_custom));
        let mut compiled = Self {
            unseen: Symbol::new(grammar.alphabet().len() as u32),
            automata: Vec::new(),
            plain,
        };
        match with_placeholder(grammar.alphabet()) {
            Some(alphabet) => compiled.add(&alphabet, &rules),
            None => compiled.plain.extend(rules),
        }
        compiled
    }

    fn add(&mut self, alphabet: &Alphabet, rules: &[Formula<Atom>]) {
        match Dfa::compile(alphabet, &Formula::And(rules.to_vec()), PART_STATES) {
            Ok(dfa) => self.automata.push(dfa),
            Err(_) if rules.len() <= 1 => self.plain.extend_from_slice(rules),
            Err(_) => {
                let (first, second) = rules.split_at(rules.len() / 2);
                self.add(alphabet, first);
                self.add(alphabet, second);
            }
        }
    }

    /// `word` is numbered by the grammar's alphabet or an extension of it.
    pub(super) fn accepts(&self, word: Word<'_>) -> bool {
        self.automata.iter().all(|dfa| self.walk(dfa, word)) && self.plainly_accepts(word)
    }

    /// The same for many words, which the automata read side by side.
    pub(super) fn accepts_all(&self, corpus: &Corpus) -> Vec<bool> {
        let has_unseen = corpus.alphabet().len() > self.unseen.index();
        let mut accepted = vec![true; corpus.len()];
        for dfa in &self.automata {
            let verdicts = dfa.accepts_all(corpus).into_iter().zip(corpus.iter());
            for (accepted, (verdict, word)) in accepted.iter_mut().zip(verdicts) {
                // An automaton rejects any symbol that it lacks; a grammar need not.
                *accepted &= verdict || has_unseen && self.walk(dfa, word);
            }
        }
        for (accepted, word) in accepted.iter_mut().zip(corpus.iter()) {
            *accepted = *accepted && self.plainly_accepts(word);
        }
        accepted
    }

    fn walk(&self, dfa: &Dfa, word: Word<'_>) -> bool {
        let step = |state, &symbol: &Symbol| dfa.step(state, symbol.min(self.unseen));
        let end = word.symbols().iter().try_fold(0, step);
        end.is_some_and(|state| dfa.is_accepting(state))
    }

    fn plainly_accepts(&self, word: Word<'_>) -> bool {
        let holds = |rule: &Formula<Atom>| rule.eval(&mut |atom| atom.holds(word));
        self.plain.iter().all(holds)
    }
}

/// `alphabet` and one more symbol, unless it is full.
fn with_placeholder(alphabet: &Alphabet) -> Option<Alphabet> {
    let mut candidates = (0..).map(|n: usize| format!("other {n}"));
    let placeholder = candidates.find(|text| alphabet.get(text).is_none())?;
    let mut alphabet = alphabet.clone();
    alphabet.intern(&placeholder).ok()?;
    Some(alphabet)
}
