//! A whole model as text.

use std::fmt::{self, Write};

use subreg_classes::Grammar;

use super::{Kind, Model, weighted::atom};
use crate::Support;

/// How many predicates a weighted model displays.
const TOP: usize = 20;
/// Comments line up no further right than this.
const COMMENT_COLUMN: usize = 48;

impl Model {
    /// The `top` predicates of a weighted model, with their weights, the furthest from 0 first.
    /// For a graded model, as many constraints on each tier, then as many local ones.
    pub fn strongest(&self, top: usize) -> Vec<(String, f64)> {
        match &self.kind {
            Kind::Weighted(weighted) => {
                let columns = weighted.strongest((0..weighted.features.len()).collect(), top);
                let named =
                    |c| Some((atom(&weighted.features, c)?.to_string(), weighted.weight(c)));
                columns.into_iter().filter_map(named).collect()
            }
            Kind::Graded(phonotactics, _) => {
                let constraints = phonotactics.constraints(top).into_iter();
                constraints.map(|c| (c.pattern, c.weight)).collect()
            }
            Kind::Grammar(_) | Kind::Cells(_) | Kind::Automaton(_) => Vec::new(),
        }
    }

    /// The model in the notation. An exact one is a grammar or AT&T file, whole; any other shows its
    /// [strongest](Self::strongest) `top` predicates. `Display` gives the same, with twenty.
    pub fn describe(&self, top: usize) -> String {
        let mut text = String::new();
        // Writing to a string cannot fail.
        let _ = self.write(&mut text, top);
        text
    }

    fn write(&self, out: &mut dyn Write, top: usize) -> fmt::Result {
        if let Some(training) = self.training() {
            comment(out, &training.to_string())?;
            training
                .remarks
                .iter()
                .try_for_each(|remark| comment(out, remark))?;
        }
        match (&self.kind, self.to_grammar()) {
            (_, Ok(grammar)) => {
                let support = self.training().map_or(&[][..], |training| &training.rules);
                return write_grammar(out, &grammar, support);
            }
            (Kind::Weighted(weighted), _) => {
                let (all, bias) = (weighted.features.len(), weighted.linear.bias());
                writeln!(
                    out,
                    "# the {} strongest of {all} predicates; bias {bias:+.3}",
                    top.min(all)
                )?;
            }
            (Kind::Graded(phonotactics, _), _) => {
                for tier in phonotactics.tiers() {
                    let members = tier.tier.to_string();
                    let gloss = if tier.name == members {
                        String::new()
                    } else {
                        format!(" = {members}")
                    };
                    comment(out, &format!("tier {}{gloss}", tier.name))?;
                }
                comment(
                    out,
                    "the strongest constraints; at -2.3 a gram is a tenth as common as chance",
                )?;
            }
            // With no comment, so that it too reads back.
            (Kind::Automaton(dfa), _) => match dfa.to_att() {
                Ok(att) => out.write_str(&att)?,
                Err(reason) => comment(out, &format!("not written out: {reason}"))?,
            },
            (_, Err(reason)) => comment(out, &format!("not written out: {reason}"))?,
        }
        let strongest = self.strongest(top);
        strongest
            .iter()
            .try_for_each(|(name, weight)| writeln!(out, "{weight:+8.3}  {name}"))
    }
}

fn comment(out: &mut dyn Write, text: &str) -> fmt::Result {
    text.split(['\n', '\r'])
        .try_for_each(|line| writeln!(out, "# {line}"))
}

fn write_grammar(out: &mut dyn Write, grammar: &Grammar, support: &[Support]) -> fmt::Result {
    let text = grammar.to_string();
    let widths = text.lines().skip(1).map(|rule| rule.chars().count());
    let width = widths.max().unwrap_or(0).min(COMMENT_COLUMN);
    // The first line is the alphabet.
    let mut support = std::iter::once(None).chain(support.iter().map(Some));
    text.lines()
        .try_for_each(|line| match support.next().flatten() {
            Some(Support {
                support,
                exceptions,
            }) => {
                writeln!(
                    out,
                    "{line:width$}  # support {support}, exceptions {exceptions}"
                )
            }
            None => writeln!(out, "{line}"),
        })
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, TOP)
    }
}
