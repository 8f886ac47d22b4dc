//! The experiments of Hayashi and Kamigaito's paper.

mod morphology;
mod synthetic;

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::Result;

const SEEDS: u64 = 5;

/// Run the paper's experiments, and write each figure as SVG with its numbers as CSV.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The MorphoLex-en workbook. Without it, only the synthetic experiments run.
    morpholex: Option<PathBuf>,
    /// Where to write.
    #[arg(short, long, value_name = "DIR", default_value = "target/reproduce")]
    output: PathBuf,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    fs::create_dir_all(&args.output)?;
    synthetic::run(&args.output)?;
    if let Some(lexicon) = &args.morpholex {
        morphology::run(lexicon, &args.output)?;
    }
    println!("\nThe figures are in {}.", args.output.display());
    Ok(())
}

/// Writes a figure, and beside it the numbers that it shows.
fn save<const N: usize>(
    stem: &Path,
    svg: &str,
    header: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> Result<()> {
    fs::write(stem.with_extension("svg"), svg)?;
    let mut numbers = csv::Writer::from_path(stem.with_extension("csv"))?;
    numbers.write_record(header)?;
    for row in rows {
        numbers.write_record(row)?;
    }
    Ok(numbers.flush()?)
}

/// The mean, and the sample standard deviation.
fn spread(values: &[f64]) -> (f64, f64) {
    let n = values.len() as f64;
    let mean = values.iter().sum::<f64>() / n;
    let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
    (mean, (squares / (n - 1.0)).sqrt())
}
