//! Every job through the library and the command, beside the cost of reading the file.

use std::fs;

use anyhow::Result;
use subreg::{Tsl, data::Writer};
use subreg_benches::{JOBS, Job, SHAPES, Workload};

use super::{
    measure::{Bench, best_within, seconds},
    table::{header, milliseconds, row},
};

const PATIENCE: f64 = 0.1;

pub(super) fn run(bench: &Bench<'_>) -> Result<()> {
    for shape in &SHAPES {
        let jobs = || {
            JOBS.iter()
                .filter(|job| bench.wants(job.name) || bench.wants(shape.name))
        };
        let mut lines = vec![vec!["`wc -w`".to_owned()]];
        lines.extend(jobs().map(|job| vec![job.name.to_owned()]));
        for rows in shape.sizes {
            let workload = shape.workload(rows)?;
            save(bench, &workload)?;
            let baseline = best_within(PATIENCE, || bench.once(&["wc", "-w", "data.tsv"]))?;
            lines[0].push(milliseconds(baseline));
            for (line, job) in lines[1..].iter_mut().zip(jobs()) {
                // A refusal is a result too, and one job's should not hide the others.
                line.push(measure(bench, job, &workload).unwrap_or_else(|error| {
                    eprintln!("{}, {rows} rows: {error:#}", job.name);
                    "refused".into()
                }));
            }
        }
        let sizes = shape.sizes.map(|rows| format!("{rows} rows"));
        let title = format!("{}: library ms / command ms (MiB)", shape.name);
        header(&title, &["job", &sizes[0], &sizes[1], &sizes[2]]);
        lines.iter().for_each(|line| row(line));
    }
    Ok(())
}

fn save(bench: &Bench<'_>, workload: &Workload) -> Result<()> {
    Writer::tsv().save(&workload.data, bench.path("data.tsv"))?;
    Writer::tsv().save(&workload.words, bench.path("words.tsv"))?;
    fs::write(bench.path("grammar.subreg"), workload.grammar.to_string())?;
    Ok(workload.weighted.save(bench.path("weighted.json"))?)
}

fn measure(bench: &Bench<'_>, job: &Job, workload: &Workload) -> Result<String> {
    let library = best_within(PATIENCE, || seconds(|| (job.library)(workload)))?;

    let (rows, tsl) = (
        workload.data.len().to_string(),
        Tsl::new(2, workload.tier.clone()),
    );
    let lengths = format!("{}-{}", workload.lengths.start(), workload.lengths.end());
    let tsl = subreg::Class::from(tsl).to_string();
    let words = bench
        .subreg(job.command, &[])
        .into_iter()
        .map(|word| match word {
            "ROWS" => &rows,
            "LENGTHS" => &lengths,
            "TSL" => &tsl,
            _ => word,
        });
    let words: Vec<_> = words.collect();
    let (mut command, peak) = bench.watched(&words)?;
    if command < PATIENCE {
        command = best_within(PATIENCE, || bench.once(&words))?;
    }
    Ok(format!(
        "{} / {} ({peak:.0})",
        milliseconds(library),
        milliseconds(command)
    ))
}
