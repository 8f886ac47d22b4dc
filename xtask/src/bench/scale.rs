//! How time and memory grow, up to ten million strings.

use std::fs;

use anyhow::Result;

use super::{
    measure::Bench,
    table::{header, row},
    tasks::four_gram_language,
};

const SIZES: [&str; 3] = ["100000", "1000000", "10000000"];
const COMMANDS: [&str; 5] = [
    "generate language.subreg --length 20-29 --repeats -o data.tsv -n",
    "train data.tsv -o model.json",
    "train data.tsv -o model.json --class sl:4 --learner sgd",
    "train data.tsv -o model.json --class sl:4 --learner logistic",
    "predict model.json data.tsv",
];

pub(super) fn run(bench: &Bench<'_>) -> Result<()> {
    fs::write(
        bench.path("language.subreg"),
        four_gram_language()?.to_string(),
    )?;
    let jobs = ["strings", "generate", "train", "sgd", "logistic", "predict"];
    header("The 4-gram task: seconds (MiB)", &jobs);
    for size in SIZES {
        let mut cells = vec![size.to_owned()];
        for command in COMMANDS {
            let count = command.ends_with("-n").then_some(size);
            let (seconds, peak) = bench.watched(&bench.subreg(command, count.as_slice()))?;
            cells.push(format!("{seconds:.2} ({peak:.0})"));
        }
        row(&cells);
    }
    Ok(())
}
