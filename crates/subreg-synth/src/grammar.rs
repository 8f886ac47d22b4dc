//! Grammars of forbidden factors.

use subreg_automata::{Factor, Forbidden, LanguageClass};
use subreg_classes::{Anchors, Grammar, Pattern, Tier};
use subreg_core::Formula;

use crate::Error;

/// The grammar with a line for each `forbidden` factor, if there are no more than `budget`.
///
/// ```
/// use subreg_automata::{DEFAULT_BUDGET, Dfa, LanguageClass};
///
/// let dfa = Dfa::from_att("0 0 x\n0 0 l\n0 1 h\n1 1 x\n1 0 l\n0\n1\n", DEFAULT_BUDGET)?;
/// let forbidden = dfa.forbidden(LanguageClass::Tsl, DEFAULT_BUDGET)?.unwrap();
/// let grammar = subreg_synth::forbidding_grammar(&forbidden, 100)?;
/// assert_eq!(grammar.to_string(), "alphabet: h l x\n![h l]<h h>\n");
/// # Ok::<(), subreg_synth::Error>(())
/// ```
pub fn forbidding_grammar(forbidden: &Forbidden, budget: usize) -> Result<Grammar, Error> {
    let (alphabet, factors) = (forbidden.alphabet().clone(), forbidden.factors(budget)?);
    if factors == [Factor::default()] {
        return Ok(Grammar::new(alphabet, Formula::FALSE)?);
    }
    let tier = forbidden.tier().filter(|tier| tier.len() < alphabet.len());
    let tier = tier.map(Tier::new);
    let pattern = |Factor {
                       start,
                       symbols,
                       end,
                   }| {
        let pattern = match forbidden.class() {
            LanguageClass::Sp => Pattern::subsequence(symbols)?,
            _ => Pattern::new(Anchors { start, end }, [symbols])?,
        };
        match &tier {
            Some(tier) => pattern.on_tier(tier.clone()),
            None => Ok(pattern),
        }
    };
    let patterns: Result<Vec<_>, _> = factors.into_iter().map(pattern).collect();
    Ok(Grammar::forbidding(alphabet, patterns?)?)
}
