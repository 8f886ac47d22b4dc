//! English affix order, from MorphoLex and from the paper's own split of it.

use crate::shell::Shell;

const LOGISTIC: &str = "--class pt:2 --class ltt:2 --learner logistic -C 1";

fn trained(options: &str) -> Shell {
    let shell = Shell::new();
    shell.ok(r#"cp "${SUBREG_DATA:?}"/morphology/paper-split/*.csv ."#);
    shell.ok(&format!("subreg train train.csv -o m.json {options}"));
    shell
}

#[test]
#[ignore = "needs SUBREG_DATA"]
fn real_data_matches_the_paper_with_and_without_options() {
    for options in [LOGISTIC, ""] {
        let measures = trained(options).json("subreg eval m.json test.csv");
        assert!(measures["accuracy"].as_f64() >= Some(0.845), "{measures}");
        assert!(measures["f1"].as_f64() >= Some(0.85), "{measures}");
    }
}

#[test]
#[ignore = "needs SUBREG_DATA"]
fn real_data_has_ly_and_ness_at_the_right_edge() {
    let top = trained(LOGISTIC).ok("subreg explain m.json --top 5");
    assert!(top.contains("<ly $>") && top.contains("<ness $>"), "{top}");
}

#[test]
#[ignore = "needs SUBREG_DATA"]
fn real_data_from_the_workbook_under_each_protocol() {
    let shell = Shell::new();
    let workbook = r#""${SUBREG_DATA:?}"/morphology/morpholex_en_rebuilt.xlsx"#;
    for (protocol, expected) in [
        ("--paper", 0.88..0.9),
        ("", 0.955..1.0),
        ("--distinct", 0.73..1.0),
    ] {
        shell.ok(&format!("subreg morphology {workbook} -o . {protocol}"));
        shell.ok(&format!("subreg train train.csv -o m.json {LOGISTIC}"));
        let accuracy = shell.json("subreg eval m.json test.csv")["accuracy"]
            .as_f64()
            .unwrap();
        assert!(expected.contains(&accuracy), "{protocol}: {accuracy}");
    }
}

/// scikit-learn's side finds the features by itself, in Python.
#[test]
#[ignore = "needs SUBREG_DATA and SUBREG_PYTHON"]
fn peer_scikit_learn_gives_the_same_scores() {
    let shell = trained(LOGISTIC);
    for (job, part) in [("converge", "train"), ("predict", "test")] {
        shell.ok(&format!(
            r#"tail -n +2 {part}.csv | cut -d, -f2,3 | tr -d '\r' | tr , '\t' \
               | sed 's/1$/true/' > {part}.tsv
               "${{SUBREG_PYTHON:?}}" "$ROOT/xtask/peers/with_sklearn.py" {job} {part}.tsv ';' pt:2 ltt:2"#
        ));
    }
    let ours = shell.ok("subreg predict m.json test.csv | tail -n +2 | cut -f3");
    let [ours, theirs] = [ours, shell.read("scores.txt")]
        .map(|text| Vec::from_iter(text.lines().map(|score| score.parse::<f64>().unwrap())));
    assert_eq!(ours.len(), theirs.len());
    let gaps = ours.iter().zip(&theirs).map(|(a, b)| (a - b).abs());
    let mean = gaps.sum::<f64>() / ours.len() as f64;
    assert!(mean < 0.02, "{mean}");
}
