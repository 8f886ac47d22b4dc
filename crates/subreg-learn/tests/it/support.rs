//! What the tests of models have in common.

use proptest::test_runner::{Config, RngSeed};
use subreg_automata::DEFAULT_BUDGET;
use subreg_classes::{Ltt, Pt, Sl};
use subreg_core::{Dataset, Tokenizer};
use subreg_learn::{Learner, Model, Trainer};
use subreg_synth::Sampler;

pub(crate) fn seeded(cases: u32) -> Config {
    Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::with_cases(cases)
    }
}

pub(crate) fn harmony() -> Model {
    "alphabet: a i s t ʃ\n!<s .. ʃ>\n!<ʃ .. s>".parse().unwrap()
}

pub(crate) fn harmony_sample(rows: usize) -> Dataset {
    let dfa = harmony().to_dfa(DEFAULT_BUDGET).unwrap();
    Sampler::new(&dfa, 0).balanced(rows, 3..=9).unwrap()
}

/// A model of each kind that a file can hold.
pub(crate) fn every_kind() -> Vec<Model> {
    let data = harmony_sample(200);
    let with = |learner| Trainer::new().learner(learner);
    let trainers = [
        with(Learner::Rules),
        with(Learner::Logistic)
            .class(Pt::new(2))
            .class(Ltt::new(2, 2)),
        with(Learner::Minterm).class(Pt::new(1)),
        with(Learner::Attested).class(Sl::new(2)),
        with(Learner::Maxent),
    ];
    let mut models = Vec::from(trainers.map(|trainer| trainer.train(&data).unwrap()));
    models.push(harmony().to_dfa(DEFAULT_BUDGET).unwrap().into());
    models
}

pub(crate) fn labelled(rows: &[(&str, bool)]) -> Dataset {
    Dataset::labelled(rows.iter().copied(), Tokenizer::Characters).unwrap()
}
