use std::path::PathBuf;

use anyhow::Result;
use serde_json::{Value, json};
use subreg::{
    Class, Tokenizer,
    classes::Tier,
    learn::{Classification, StrictForm},
};

use crate::{
    input::{self, Budget},
    output::Output,
};

/// How many forbidden factors of each class are printed without `--json`.
const FACTORS: usize = 50;

/// Decide which classes a language belongs to: SL, SP, TSL, LT, PT, LTT and star-free (SF)
///
/// For SL, SP and TSL it also gives the least k, the tier and the minimal forbidden factors.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  subreg classify language.att
  subreg classify grammar.subreg --class lt:2 --class pt:3 --json")]
pub(crate) struct Args {
    /// A model, a grammar or an AT&T automaton
    lang: PathBuf,

    /// Also decide whether a family's predicates, such as those of lt:2, settle every string's
    /// label: whether the language is a union of its cells. Repeatable
    #[arg(long)]
    class: Vec<Class>,

    #[command(flatten)]
    budget: Budget,
}

/// A family, and an accepted and a rejected string of one of its cells if there are such.
type Split = (Class, Option<[String; 2]>);

impl Args {
    pub(crate) fn run(self, out: &mut Output) -> Result<()> {
        let budget = self.budget.states;
        let model = input::language(&self.lang, budget)?;
        input::check_tiers(&self.class, model.alphabet(), "the language")?;
        let (found, splits) = out.progress("classifying").during(|| -> Result<_> {
            let dfa = model.to_dfa(budget)?;
            let tokenizer = Tokenizer::for_alphabet(dfa.alphabet());
            let join = |symbols: Vec<String>| tokenizer.join(symbols.iter().map(String::as_str));
            let mut splits: Vec<Split> = Vec::new();
            for class in self.class {
                let pair = dfa.split_cell(&class, budget)?.map(|pair| pair.map(join));
                splits.push((class, pair));
            }
            Ok((subreg::Model::from(dfa).classify(budget)?, splits))
        })?;
        out.result(|| json(&found, &splits), || text(&found, &splits))
    }
}

fn class_names(found: &Classification) -> Vec<String> {
    found.classes.iter().map(ToString::to_string).collect()
}

fn json(found: &Classification, splits: &[Split]) -> Value {
    let strict = found
        .strict
        .iter()
        .map(|form| (form.class.to_string(), form_json(form)));
    json!({
        "classes": class_names(found),
        "states": found.states,
        "strict": Value::from_iter(strict),
        "cells": Value::from_iter(splits.iter().map(split_json)),
    })
}

fn text(found: &Classification, splits: &[Split]) -> String {
    let classes = match &class_names(found)[..] {
        [] => "none (regular, and not star-free)".into(),
        names => names.join(" "),
    };
    let mut text = format!("classes: {classes}\nstates: {}\n", found.states);
    text.extend(splits.iter().map(split_text));
    text.extend(found.strict.iter().map(form_text));
    text
}

fn form_json(form: &StrictForm) -> Value {
    json!({
        "k": form.k,
        "tier": form.tier.as_ref().map(Tier::listed),
        "factors": u64::try_from(form.factors).ok(),
        "grammar": form.grammar.as_ref().map(ToString::to_string),
    })
}

fn form_text(form: &StrictForm) -> String {
    let tier = form
        .tier
        .as_ref()
        .map(|tier| format!(", tier {tier}"))
        .unwrap_or_default();
    let mut text = format!(
        "\n{}, k = {}{tier}; forbidden factors: {}\n",
        form.class, form.k, form.factors
    );
    let rules = form
        .grammar
        .as_ref()
        .map_or(&[][..], |grammar| grammar.formula().conjuncts());
    text.extend(rules.iter().take(FACTORS).map(|rule| format!("  {rule}\n")));
    if form.grammar.is_none() {
        text += "  too many to list\n";
    } else if rules.len() > FACTORS {
        text += "  … and more; --json gives the whole grammar\n";
    }
    text
}

fn split_json((class, pair): &Split) -> Value {
    let split = pair
        .as_ref()
        .map(|[yes, no]| json!({"accepted": yes, "rejected": no}));
    json!({"family": class.to_string(), "union_of_cells": pair.is_none(), "split": split})
}

fn split_text((class, pair): &Split) -> String {
    match pair {
        None => format!("{class}: a union of its cells\n"),
        Some([yes, no]) => {
            format!("{class}: splits a cell, accepting `{yes}` and rejecting `{no}`\n")
        }
    }
}
