//! Markdown tables, printed as they are measured.

use super::measure::Cost;

pub(super) fn header(title: &str, columns: &[&str]) {
    println!("\n### {title}\n");
    row(columns);
    println!("{}|", "|---".repeat(columns.len()));
}

pub(super) fn row(cells: &[impl AsRef<str>]) {
    println!(
        "| {} |",
        Vec::from_iter(cells.iter().map(AsRef::as_ref)).join(" | ")
    );
}

/// Starts a table of [`comparison`]s.
pub(super) fn comparisons(title: &str) {
    let costs = ["ms, one core", "ratio", "ms, two cores", "ratio", "MiB"];
    header(title, &[&["job", "peer"], &costs[..], &["result"]].concat());
}

/// Each cell with two figures has ours first.
pub(super) fn comparison(job: &str, peer: &str, [ours, theirs]: [Cost; 2], result: &str) {
    let mut cells = vec![job.to_owned(), peer.to_owned()];
    for (ours, theirs) in ours.seconds.into_iter().zip(theirs.seconds) {
        cells.push(format!("{} / {}", milliseconds(ours), milliseconds(theirs)));
        cells.push(format!("{:.1}x", theirs / ours));
    }
    let memory = ours.mebibytes.zip(theirs.mebibytes);
    cells.push(memory.map_or(String::new(), |(a, b)| format!("{a:.0} / {b:.0}")));
    cells.push(result.to_owned());
    row(&cells);
}

pub(super) fn milliseconds(seconds: f64) -> String {
    let decimals = usize::from(seconds < 0.01) + usize::from(seconds < 0.0001);
    format!("{:.decimals$}", 1e3 * seconds)
}
