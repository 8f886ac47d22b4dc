//! The solvers against scikit-learn and LIBLINEAR, on the same rows.

use std::{env, fmt::Write, fs, path::Path, process::Command};

use approx::assert_relative_eq;
use subreg_linear::{LinearModel, Problem};

use crate::{oracle::Kind, support::planted};

const COLUMNS: usize = 300;

/// Calls `check` with a problem and its svmlight file.
fn with_problem(check: impl FnOnce(&Problem<'_>, &Path)) {
    let (rows, labels) = planted(3000, COLUMNS, 10, 0.1);
    let mut text = String::new();
    for (row, label) in rows.iter().zip(&labels) {
        text += if *label { "1" } else { "-1" };
        row.iter()
            .for_each(|j| write!(text, " {}:1", j + 1).unwrap());
        text += "\n";
    }
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("rows.svm");
    fs::write(&path, text).unwrap();
    check(&Problem::new(&rows, &labels).unwrap(), &path);
}

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// From the weights and then the bias, which is in units of `scale`.
fn model(numbers: &str, scale: f64) -> LinearModel {
    let numbers = Vec::from_iter(
        numbers
            .split_whitespace()
            .map(|n| n.parse::<f64>().unwrap()),
    );
    LinearModel::new(numbers[..COLUMNS].to_vec(), scale * numbers[COLUMNS]).unwrap()
}

fn assert_agrees(kind: Kind, c: f64, problem: &Problem<'_>, theirs: &LinearModel) {
    let ours = kind.fit(c, problem).model;
    let [a, b] = [&ours, theirs].map(|model| kind.objective(c, problem, model));
    assert_relative_eq!(a, b, max_relative = kind.slack());
    let distance = |row| (ours.score(row) - theirs.score(row)).abs();
    let mean = problem.rows().iter().map(distance).sum::<f64>() / problem.rows().len() as f64;
    assert!(mean < 0.02, "{kind:?}, C = {c}: scores differ by {mean}");
}

#[test]
#[ignore = "needs scikit-learn in SUBREG_PYTHON"]
fn peer_scikit_learn_finds_the_same_logistic_model() {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/logistic.py");
    with_problem(|problem, path| {
        let python = env::var_os("SUBREG_PYTHON").unwrap();
        let printed = output(
            Command::new(python)
                .arg(script)
                .arg(path)
                .args(["0.1", "1", "10"]),
        );
        assert_eq!(printed.lines().count(), 3);
        for (c, line) in [0.1, 1.0, 10.0].into_iter().zip(printed.lines()) {
            assert_agrees(Kind::L2, c, problem, &model(line, 1.0));
        }
    });
}

#[test]
#[ignore = "needs liblinear-train"]
fn peer_liblinear_finds_the_same_models() {
    with_problem(|problem, path| {
        let saved = path.with_extension("model");
        for (kind, solver) in [(Kind::L2, "0"), (Kind::L1, "6"), (Kind::Svm, "2")] {
            // LIBLINEAR penalises its bias, which a large bias feature makes negligible.
            let flags = ["-q", "-B", "20", "-e", "1e-6", "-s", solver];
            output(
                Command::new("liblinear-train")
                    .args(flags)
                    .arg(path)
                    .arg(&saved),
            );
            let text = fs::read_to_string(&saved).unwrap();
            let (header, numbers) = text.split_once("\nw\n").unwrap();
            assert!(header.contains("label 1 -1"));
            assert_agrees(kind, 1.0, problem, &model(numbers, 20.0));
        }
    });
}
