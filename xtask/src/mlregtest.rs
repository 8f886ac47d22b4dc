//! Scores the learner on MLRegTest (van der Poel and others, JMLR 2024).

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use subreg::automata::{DEFAULT_BUDGET, Dfa};
use subreg::data::Reader;
use subreg::synth::{Sampler, flip_labels};

use crate::scoreboard::{Case, Outcome, print_header, print_row};

const TESTS: [&str; 4] = ["SR", "LR", "SA", "LA"];
const TRAIN: &str = "_Train.txt";

/// Learn each MLRegTest language from its Train file, and print accuracy and time.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Holds NAME_Train.txt and NAME_TestSR.txt and so on, itself or in `small/`.
    directory: PathBuf,
    /// Holds NAME.att, to count the languages found exactly [default: DIRECTORY/languages].
    #[arg(long, value_name = "DIRECTORY")]
    automata: Option<PathBuf>,
    /// Train on this many strings drawn from the automaton. Languages with none are left out.
    #[arg(long, value_name = "STRINGS")]
    generate: Option<usize>,
    /// Flip this share of the training labels.
    #[arg(long, value_name = "SHARE", default_value_t = 0.0)]
    flip: f64,
    /// Take only the languages whose names contain this.
    #[arg(long, value_name = "TEXT", default_value = "")]
    only: String,
    /// Print each language's result and grammar to standard error.
    #[arg(long)]
    verbose: bool,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let small = args.directory.join("small");
    let files = if small.is_dir() {
        &small
    } else {
        &args.directory
    };
    let mut outcomes = Vec::new();
    for (name, seed) in names(files)?.into_iter().zip(0..) {
        if !name.contains(&args.only) {
            continue;
        }
        if let Some(case) = args.case(files, &name, seed).context(name.clone())? {
            let outcome = case.run().context(name.clone())?;
            if args.verbose {
                eprintln!("{name:20} {outcome}");
            }
            outcomes.push((name, outcome));
        }
    }
    ensure!(
        !outcomes.is_empty(),
        "no language to learn in {}",
        files.display()
    );

    print_header(&TESTS);
    print_row(
        "all",
        &Vec::from_iter(outcomes.iter().map(|(_, outcome)| outcome)),
    );
    // A name is alphabet.tier.class.k.threshold.index.
    for (field, unit) in [(2, ""), (0, " symbols")] {
        let mut groups = BTreeMap::<_, Vec<&Outcome>>::new();
        for (name, outcome) in &outcomes {
            groups
                .entry(name.split('.').nth(field).unwrap_or("?"))
                .or_default()
                .push(outcome);
        }
        for (group, outcomes) in groups {
            print_row(
                &format!("{}{unit}", group.trim_start_matches('0')),
                &outcomes,
            );
        }
    }
    Ok(())
}

fn names(files: &Path) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(files).with_context(|| format!("reading {}", files.display()))? {
        names.extend(
            entry?
                .file_name()
                .to_string_lossy()
                .strip_suffix(TRAIN)
                .map(String::from),
        );
    }
    names.sort_unstable();
    Ok(names)
}

impl Args {
    fn case(&self, files: &Path, name: &str, seed: u64) -> Result<Option<Case>> {
        let read = |suffix: &str| {
            Ok(Reader::new()
                .read(files.join(format!("{name}{suffix}")))?
                .into_dataset())
        };
        let truth = self.automaton(name)?;
        let train = match (self.generate, &truth) {
            (None, _) => read(TRAIN)?,
            (Some(strings), Some(dfa)) => Sampler::new(dfa, seed).balanced(strings, 20..=29)?,
            (Some(_), None) => return Ok(None),
        };
        Ok(Some(Case {
            train: flip_labels(&train, self.flip, seed)?,
            tests: TESTS
                .iter()
                .map(|test| read(&format!("_Test{test}.txt")))
                .collect::<Result<_>>()?,
            truth,
        }))
    }

    /// The language of a `co` class is the complement of the automaton named without it.
    fn automaton(&self, name: &str) -> Result<Option<Dfa>> {
        let directory = self
            .automata
            .clone()
            .unwrap_or_else(|| self.directory.join("languages"));
        let path = directory.join(format!("{}.att", name.replace("co", "")));
        if !path.exists() {
            return Ok(None);
        }
        let dfa = Dfa::from_att(&fs::read_to_string(path)?, DEFAULT_BUDGET)?;
        Ok(Some(if name.contains("co") {
            dfa.complement()
        } else {
            dfa
        }))
    }
}
