//! English affix order, from MorphoLex.

use std::path::Path;

use anyhow::Result;
use subreg::{
    data::morphology::{Lexicon, Protocol, Sequences},
    figures,
    learn::Evaluation,
    prelude::*,
};

use super::{SEEDS, save, spread};

const TOP: usize = 20;

pub(super) fn run(lexicon: &Path, directory: &Path) -> Result<()> {
    let lexicon = Lexicon::read(&Reader::new(), lexicon)?;
    let paper = Protocol::new().keep_attested(true);
    println!("\n| protocol | accuracy | F1 | lookup table | best possible |");
    println!("|---|---|---|---|---|");
    for (name, protocol) in [
        ("the paper's", paper),
        ("the default", Protocol::new()),
        ("one row per sequence", Protocol::new().distinct(true)),
    ] {
        let runs = (0..SEEDS).map(|seed| measure(&protocol.seed(seed).apply(&lexicon)?));
        let runs = runs.collect::<Result<Vec<_>>>()?;
        let cells = [0, 1, 2, 3].map(|column| {
            let (mean, sd) = spread(&Vec::from_iter(runs.iter().map(|run| run[column])));
            format!("{mean:.3} ± {sd:.3}")
        });
        println!("| {name} | {} |", cells.join(" | "));
    }
    let (model, evaluation) = fit(&paper.apply(&lexicon)?)?;
    draw(&model, &evaluation, directory)
}

fn fit(sequences: &Sequences) -> Result<(Model, Evaluation)> {
    let [train, _, test] = sequences.datasets()?;
    let trainer = Trainer::new().learner(Learner::Logistic);
    let trainer = trainer.class(Pt::new(2)).class(Ltt::new(2, 2));
    let model = trainer.train(&train)?;
    let evaluation = model.evaluate(&test)?;
    Ok((model, evaluation))
}

fn measure(sequences: &Sequences) -> Result<[f64; 4]> {
    let confusion = fit(sequences)?.1.confusion;
    let summary = sequences.summary();
    let [lookup, best] =
        [summary.lookup_accuracy, summary.best_accuracy].map(|share| share.unwrap_or(f64::NAN));
    Ok([confusion.accuracy(), confusion.f1(), lookup, best])
}

fn draw(model: &Model, evaluation: &Evaluation, directory: &Path) -> Result<()> {
    let stem = |name| directory.join(format!("morphology-{name}"));

    let confusion = &evaluation.confusion;
    let rows = [
        (true, confusion.true_positives, confusion.false_negatives),
        (false, confusion.false_positives, confusion.true_negatives),
    ];
    let rows = rows.map(|(label, yes, no)| [label.to_string(), yes.to_string(), no.to_string()]);
    let svg = figures::confusion_matrix(confusion)?;
    save(
        &stem("confusion"),
        &svg,
        ["label", "accepted", "rejected"],
        rows,
    )?;

    let top = model.strongest(TOP);
    let svg = figures::weights(&top)?;
    let rows = top.into_iter().map(|(name, w)| [name, w.to_string()]);
    save(&stem("predicates"), &svg, ["predicate", "weight"], rows)?;

    let svg = figures::margins(&evaluation.margins)?;
    let rows = evaluation.margins.iter().map(|margin| [margin.to_string()]);
    save(&stem("margins"), &svg, ["margin"], rows)
}
