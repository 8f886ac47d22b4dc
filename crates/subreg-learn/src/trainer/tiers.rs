//! The tiers on which the rules of a grammar are local.

use std::collections::BTreeSet;

use subreg_automata::{Dfa, LanguageClass};
use subreg_classes::{Atom, Class, Grammar, Sl, Tier, Tsl};
use subreg_core::{Alphabet, Formula};

use crate::Level;

/// One discovered rule has far fewer states.
const BUDGET: usize = 10_000;

/// A class of `k`-grams for each such tier, of which there is at least one.
pub(super) fn classes(grammar: &Grammar, k: usize) -> Vec<Class> {
    let alphabet = grammar.alphabet();
    let (mut tiers, mut whole) = (BTreeSet::new(), false);
    for rule in grammar.formula().conjuncts() {
        // A rule need not name its tier: `!<s .. ʃ>` is local on `[s ʃ]`.
        let mut found = Level::of(rule).tiers;
        if found.is_empty() {
            found.extend(hidden_tier(alphabet, rule));
        }
        whole |= found.is_empty();
        tiers.extend(found);
    }
    let whole = (whole || tiers.is_empty()).then(|| Sl::new(k).into());
    let on_tier = |tier| Tsl::new(k, tier).into();
    whole
        .into_iter()
        .chain(tiers.into_iter().map(on_tier))
        .collect()
}

fn hidden_tier(alphabet: &Alphabet, rule: &Formula<Atom>) -> Option<Tier> {
    let dfa = Dfa::compile(alphabet, rule, BUDGET).ok()?;
    if dfa.is_in(LanguageClass::Sl, BUDGET).ok()? {
        return None;
    }
    let forbidden = dfa.forbidden(LanguageClass::Tsl, BUDGET).ok()??;
    forbidden.tier().map(Tier::new)
}
