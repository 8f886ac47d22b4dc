//! SigmaPie learns the same languages from the same words.

use std::{env, process::Command};

use super::{found, learn};
use crate::lexicons::*;

/// SigmaPie's tier, and its verdict on each of `tests`.
fn sigmapie(class: &str, words: &[String], tests: &[String]) -> (String, Vec<bool>) {
    let python = env::var("SUBREG_PYTHON").unwrap_or_else(|_| "python3".into());
    let output = Command::new(python)
        .args(["-c", include_str!("peer.py")])
        .args(class.split(':'))
        .args([words.join(","), tests.join(",")])
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let output = String::from_utf8(output.stdout).unwrap();
    let (tier, verdicts) = output.split_once('\n').unwrap();
    let verdicts: Vec<_> = verdicts.lines().map(|line| line == "1").collect();
    assert!(
        verdicts.contains(&true) && verdicts.contains(&false),
        "{class}"
    );
    (tier.into(), verdicts)
}

#[test]
#[ignore = "needs SigmaPie"]
fn peer_sigmapie_agrees_on_sl_and_sp() {
    let training = words(400, &[BACKNESS, SIBILANTS], 0.0, 1);
    let tests = [&words(300, &[BACKNESS, SIBILANTS], 0.5, 2), &training[..20]].concat();
    for class in ["sl:2", "sl:3", "sp:2", "sp:3"] {
        let ours = learn(&[class], &training).accepts(&corpus(&tests)).unwrap();
        assert_eq!(ours, sigmapie(class, &training, &tests).1, "{class}");
    }
}

#[test]
#[ignore = "needs SigmaPie"]
fn peer_sigmapie_agrees_on_a_tier_and_its_grammar() {
    // SigmaPie erases only a symbol that it has seen in every context, and skips the one that
    // follows it in the alphabet, so the symbols off this tier are free and sort apart.
    let tests = Vec::from_iter((0..=5).flat_map(|length| strings("abcde", length)));
    let is_legal = |word: &&String| {
        let pairs = grams(word, 2, Some("ace"));
        !["ac", "ca", "ee"]
            .iter()
            .any(|pair| pairs.iter().any(|p| p == pair))
    };
    let training = Vec::from_iter(tests.iter().filter(is_legal).cloned());
    let (tier, verdicts) = sigmapie("tsl:2", &training, &tests);
    let language = found(&training);
    assert_eq!(tiers(language.classes()), [tier]);
    assert_eq!(language.accepts(&corpus(&tests)).unwrap(), verdicts);
}
