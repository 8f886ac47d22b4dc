//! Why a model gave one string its score.

use subreg_automata::Dfa;
use subreg_classes::{Atom, Grammar};
use subreg_core::{Corpus, FeatureMap, Formula, Predicate, Word};

use super::{Evidence, Explanation, Kind, Model, weighted::atom};
use crate::Error;

/// How much evidence [`Model::explain`] gives.
const TOP: usize = 10;

/// The strongest evidence, and how much there is in all.
type Found = (Vec<Evidence>, usize);

impl Model {
    /// The ten tests that did most to decide `text`, and where they match.
    pub fn explain(&self, text: &str) -> Result<Explanation, Error> {
        self.explain_word(self.scorer().predict(text)?.word(), TOP)
    }

    /// The same for a `word` over any alphabet, with up to `top` tests.
    pub fn explain_word(&self, word: Word<'_>, top: usize) -> Result<Explanation, Error> {
        let mut own = Corpus::new(self.alphabet().clone());
        own.push_texts(word.texts())?;
        let word = Word::new(own.symbols(), own.alphabet());
        let score = self.engine()(word)?;
        let (evidence, total) = self.evidence(word, score > 0.0, top)?;
        let mut unseen: Vec<_> = self.unseen(word).map(String::from).collect();
        unseen.sort_unstable();
        unseen.dedup();
        Ok(Explanation {
            symbols: word.texts().map(String::from).collect(),
            score,
            bias: self.weights().map(|(_, linear)| linear.bias()),
            omitted: total - evidence.len(),
            evidence,
            unseen,
        })
    }

    fn evidence(&self, word: Word<'_>, accepted: bool, top: usize) -> Result<Found, Error> {
        Ok(match &self.kind {
            Kind::Grammar(written) => from_rules(&written.grammar, word, accepted, top),
            Kind::Weighted(weighted) => {
                let row = columns(&weighted.features, word)?;
                let total = row.len();
                let weigh = |column| {
                    let weight = Some(weighted.weight(column));
                    let evidence = Evidence::of(&atom(&weighted.features, column)?, word);
                    Some(Evidence { weight, ..evidence })
                };
                let strongest = weighted.strongest(row, top).into_iter();
                (strongest.filter_map(weigh).collect(), total)
            }
            Kind::Cells(cells) => {
                let atoms = cells.deciding(word)?;
                let evidence = atoms.iter().take(top).map(|atom| Evidence::of(atom, word));
                (evidence.collect(), atoms.len())
            }
            Kind::Graded(phonotactics, _) => {
                let reasons = phonotactics.explain(word);
                let total = reasons.len();
                let evidence = reasons.into_iter().take(top).map(|reason| Evidence {
                    weight: Some(reason.weight),
                    ..Evidence::at(reason.pattern, reason.positions)
                });
                (evidence.collect(), total)
            }
            Kind::Automaton(dfa) => (Vec::from_iter((top > 0).then(|| from_run(dfa, word))), 1),
        })
    }
}

pub(super) fn columns(features: &FeatureMap, word: Word<'_>) -> Result<Vec<usize>, Error> {
    let mut extractor = features.extractor();
    Ok(extractor.row(word)?.iter().map(|&c| c as usize).collect())
}

/// The atoms that settle each rule of an accepted string, or each broken rule of a rejected one.
fn from_rules(grammar: &Grammar, word: Word<'_>, accepted: bool, top: usize) -> Found {
    let mut found = Vec::new();
    for rule in grammar.formula().conjuncts() {
        let (met, atoms) = settle(rule, word);
        if met == accepted {
            found.extend(atoms.into_iter().map(|(atom, holds)| (rule, atom, holds)));
        }
    }
    // What a string has says more than what it lacks.
    found.sort_by_key(|&(_, _, holds)| !holds);
    let evidence = found.iter().take(top).map(|(rule, atom, _)| Evidence {
        rule: Some(rule.to_string()),
        ..Evidence::of(atom, word)
    });
    (evidence.collect(), found.len())
}

/// The value of `formula`, and the atoms, with their values, that give it that value.
fn settle<'a>(formula: &'a Formula<Atom>, word: Word<'_>) -> (bool, Vec<(&'a Atom, bool)>) {
    let (parts, decisive) = match formula {
        Formula::Atom(atom) => {
            let holds = atom.holds(word);
            return (holds, vec![(atom, holds)]);
        }
        Formula::Not(part) => {
            let (value, atoms) = settle(part, word);
            return (!value, atoms);
        }
        Formula::And(parts) => (parts, false),
        Formula::Or(parts) => (parts, true),
    };
    let mut all = Vec::new();
    for (value, atoms) in parts.iter().map(|part| settle(part, word)) {
        if value == decisive {
            return (value, atoms);
        }
        all.extend(atoms);
    }
    (!decisive, all)
}

/// The symbol after which nothing can be accepted, or else the state in which the string ends.
fn from_run(dfa: &Dfa, word: Word<'_>) -> Evidence {
    let mut state = 0;
    for (position, &symbol) in word.symbols().iter().enumerate() {
        match dfa.step(state, symbol) {
            Some(next) if Some(next) != dfa.dead_state() => state = next,
            _ => return Evidence::at(format!("no way on from state {state}"), vec![position]),
        }
    }
    Evidence::at(format!("ends in state {state}"), Vec::new())
}

impl Evidence {
    fn at(predicate: String, positions: Vec<usize>) -> Self {
        Self {
            predicate,
            holds: true,
            positions,
            weight: None,
            rule: None,
        }
    }

    fn of(atom: &Atom, word: Word<'_>) -> Self {
        let holds = atom.holds(word);
        let mut positions = atom.locate(word);
        // A custom predicate may give any numbers, and callers index the symbols with them.
        positions.retain(|&position| position < word.len());
        let evidence = Self::at(atom.to_string(), positions);
        Self { holds, ..evidence }
    }
}
