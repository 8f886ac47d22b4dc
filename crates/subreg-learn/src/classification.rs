//! The classes of a model's language, and its grammar in the strict ones.

use subreg_automata::{Dfa, Factor, Forbidden, LanguageClass};
use subreg_classes::{Anchors, Atom, Grammar, Pattern, Tier};
use subreg_core::Formula;

use crate::{Error, Model};

/// More forbidden factors than this are counted, and not listed.
const LISTED_FACTORS: usize = 100_000;

/// Where a language stands among the subregular classes.
///
/// ```
/// let model: subreg_learn::Model = "alphabet: a l r\n[l r]<l r> | [l r]<r l>".parse()?;
/// assert!(model.classify(1000)?.strict.is_empty());
///
/// let model: subreg_learn::Model = "alphabet: a l r\n![l r]<l l>".parse()?;
/// let found = model.classify(1000)?;
/// assert_eq!(found.strict[0].class.to_string(), "TSL");
/// assert_eq!(found.strict[0].k, 2);
/// # Ok::<(), subreg_learn::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Classification {
    /// The states of its minimal automaton, less any dead one.
    pub states: usize,
    /// Every class that it belongs to.
    pub classes: Vec<LanguageClass>,
    /// How it is written in each of SL, SP and TSL that it belongs to.
    pub strict: Vec<StrictForm>,
}

/// A language as a list of minimal forbidden factors.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StrictForm {
    /// SL, SP or TSL.
    pub class: LanguageClass,
    /// The least k.
    pub k: usize,
    /// For TSL, the smallest tier.
    pub tier: Option<Tier>,
    /// How many factors there are.
    pub factors: u128,
    /// The grammar that forbids them, unless there are more than 100,000.
    pub grammar: Option<Grammar>,
}

impl Model {
    /// Decides exactly which classes the language is in, within a `budget` of states.
    pub fn classify(&self, budget: usize) -> Result<Classification, Error> {
        let dfa = self.to_dfa(budget)?;
        let classes = dfa.classes(budget)?;
        let forms = classes
            .iter()
            .map(|&class| StrictForm::of(&dfa, class, budget));
        Ok(Classification {
            states: dfa.live_states(),
            strict: forms
                .filter_map(Result::transpose)
                .collect::<Result<_, _>>()?,
            classes,
        })
    }
}

impl StrictForm {
    pub(crate) fn of(
        dfa: &Dfa,
        class: LanguageClass,
        budget: usize,
    ) -> Result<Option<Self>, Error> {
        let Some(forbidden) = dfa.forbidden(class, budget)? else {
            return Ok(None);
        };
        let tier = forbidden.tier().map(Tier::new);
        let listed = forbidden.count() <= LISTED_FACTORS as u128;
        Ok(Some(Self {
            class,
            k: forbidden.k(),
            factors: forbidden.count(),
            grammar: listed
                .then(|| grammar(&forbidden, tier.as_ref()))
                .transpose()?,
            tier,
        }))
    }
}

fn grammar(forbidden: &Forbidden, tier: Option<&Tier>) -> Result<Grammar, Error> {
    let rule = |factor: Factor| -> Result<Formula<Atom>, Error> {
        let (start, symbols, end) = (factor.start, factor.symbols, factor.end);
        let pattern = match forbidden.class() {
            _ if symbols.is_empty() && !(start && end) => return Ok(Formula::FALSE),
            LanguageClass::Sp => Pattern::subsequence(symbols)?,
            _ => Pattern::new(Anchors { start, end }, [symbols])?,
        };
        Ok(!Formula::from(
            tier.cloned()
                .into_iter()
                .try_fold(pattern, Pattern::on_tier)?,
        ))
    };
    let rules = forbidden.factors(LISTED_FACTORS)?.into_iter().map(rule);
    let formula = Formula::all(rules.collect::<Result<Vec<_>, _>>()?);
    Ok(Grammar::new(forbidden.alphabet().clone(), formula)?)
}
