//! Scores the learner on MLRegTest (van der Poel and others, JMLR 2024).

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use subreg::{
    Dataset, Reader,
    automata::{DEFAULT_BUDGET, Dfa},
    synth::{Sampler, flip_labels, suite},
};

use crate::scoreboard::{Case, Outcome, print_header, print_row};

const TESTS: [&str; 4] = ["SR", "LR", "SA", "LA"];
/// The rows in each set of the Small size.
const SMALL: usize = 1000;

/// Learn each MLRegTest language from its Train file, and print accuracy and time.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Holds NAME_Train.txt, NAME_TestSR.txt and so on, itself or in `small/`. If it holds only
    /// NAME.att, the sets are generated.
    directory: PathBuf,
    /// Holds NAME.att, to count the languages found exactly [default: DIRECTORY/languages].
    #[arg(long, value_name = "DIRECTORY")]
    automata: Option<PathBuf>,
    /// Train on this many strings drawn from the automaton.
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

/// Where the benchmark's files are.
struct Benchmark {
    /// `None` if the sets are to be generated.
    sets: Option<PathBuf>,
    automata: PathBuf,
    names: Vec<String>,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let benchmark = Benchmark::find(args)?;
    let mut outcomes = Vec::new();
    for (name, seed) in benchmark.names.iter().zip(0..) {
        if name.contains(&args.only) {
            let outcome = benchmark.case(name, args, seed).and_then(|case| case.run());
            let outcome = outcome.context(name.clone())?;
            if args.verbose {
                eprintln!("{name:20} {outcome}");
            }
            outcomes.push((name, outcome));
        }
    }
    ensure!(
        !outcomes.is_empty(),
        "no language to learn in {}",
        args.directory.display()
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
            let group = name.split('.').nth(field).unwrap_or("?");
            groups.entry(group).or_default().push(outcome);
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

impl Benchmark {
    fn find(args: &Args) -> Result<Self> {
        let inside = |name| {
            let directory = args.directory.join(name);
            if directory.is_dir() {
                directory
            } else {
                args.directory.clone()
            }
        };
        let sets = inside("small");
        let automata = args.automata.clone().unwrap_or_else(|| inside("languages"));
        let (sets, names) = match names(&sets, "_Train.txt")? {
            none if none.is_empty() => (None, names(&automata, ".att")?),
            names => (Some(sets), names),
        };
        Ok(Self {
            sets,
            automata,
            names,
        })
    }

    fn case(&self, name: &str, args: &Args, seed: u64) -> Result<Case> {
        let truth = self.automaton(name)?;
        let dfa = || {
            truth
                .as_ref()
                .context("there is no automaton to draw strings from")
        };
        let generated = self
            .sets
            .is_none()
            .then(|| anyhow::Ok(suite(dfa()?, SMALL, seed)?));
        let generated = BTreeMap::from_iter(generated.transpose()?.into_iter().flatten());
        let set = |set: &str| -> Result<Dataset> {
            Ok(match &self.sets {
                Some(sets) => Reader::new()
                    .read(sets.join(format!("{name}_{set}.txt")))?
                    .into_dataset(),
                None => generated[set].clone(),
            })
        };
        let train = match args.generate {
            Some(strings) => Sampler::new(dfa()?, seed).balanced(strings, 20..=29)?,
            None => set("Train")?,
        };
        let tests = TESTS.iter().map(|test| set(&format!("Test{test}")));
        Ok(Case {
            train: flip_labels(&train, args.flip, seed)?,
            tests: tests.collect::<Result<_>>()?,
            truth,
        })
    }

    /// The language of a `co` class is the complement of the automaton named without it.
    fn automaton(&self, name: &str) -> Result<Option<Dfa>> {
        let path = self
            .automata
            .join(format!("{}.att", name.replace("co", "")));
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

/// The sorted names of the files in `directory` that end in `suffix`, without it.
fn names(directory: &Path, suffix: &str) -> Result<Vec<String>> {
    let entries = fs::read_dir(directory).with_context(|| directory.display().to_string())?;
    let mut names = Vec::new();
    for entry in entries {
        let name = entry?.file_name();
        names.extend(
            name.to_string_lossy()
                .strip_suffix(suffix)
                .map(String::from),
        );
    }
    names.sort_unstable();
    Ok(names)
}
