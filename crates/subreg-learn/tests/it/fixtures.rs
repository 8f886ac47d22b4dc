//! Model files that a release has saved. They must always open, so never edit or regenerate them.

use std::{fs, path::Path};

use serde_json::Value;
use subreg_learn::Model;

/// Beside each file are some strings, with the scores that it gave them when it was saved.
#[test]
fn version_1_opens_whole() {
    let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1");
    for kind in [
        "grammar",
        "weighted",
        "cells",
        "maxent",
        "maxent-features",
        "automaton",
    ] {
        let read = |extension| fs::read_to_string(directory.join(kind).with_extension(extension));
        let file = read("json").unwrap();
        let model: Model = file.parse().unwrap();
        for row in read("tsv").unwrap().lines() {
            let (string, score) = row.split_once('\t').unwrap();
            let now = model.scorer().predict(string).unwrap().score();
            assert!(
                (now - score.parse::<f64>().unwrap()).abs() < 1e-9,
                "{kind}: {string}"
            );
        }
        let [saved, again] = [file, model.to_json()].map(|json| json.parse::<Value>().unwrap());
        assert_eq!(saved, again, "{kind}");
    }
}
