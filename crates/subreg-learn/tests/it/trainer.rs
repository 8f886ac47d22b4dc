//! What the trainer chooses, and what it refuses.

use rayon::ThreadPoolBuilder;
use subreg_automata::DEFAULT_BUDGET;
use subreg_classes::{Pattern, Sp};
use subreg_core::{Dataset, Predicate, Tokenizer, Word};
use subreg_learn::{Error, Learner, Model, Trainer};
use subreg_synth::{Generator, Sampler, flip_labels};

use crate::support::*;

#[test]
fn by_default_it_finds_the_language() {
    let model = Trainer::new().train(&harmony_sample(400)).unwrap();
    assert_eq!(model.training().unwrap().learner, Learner::Rules);
    assert_eq!(
        model.counterexample(&harmony(), DEFAULT_BUDGET).unwrap(),
        None
    );
}

#[test]
fn it_finds_a_tier_that_the_shortest_rules_do_not_name() {
    let model = Trainer::new()
        .find_tiers(2)
        .train(&harmony_sample(400))
        .unwrap();
    assert_eq!(
        model.training().unwrap().classes,
        ["TSL, k = 2, tier [s ʃ]"]
    );
    assert_eq!(
        model.counterexample(&harmony(), DEFAULT_BUDGET).unwrap(),
        None
    );
}

#[test]
fn a_language_of_many_bans_is_listed() {
    let (consonants, vowels) = (["p", "t", "k"], ["a", "i", "u"]);
    let pairs = |set: [&'static str; 3]| set.into_iter().flat_map(move |a| set.map(|b| (a, b)));
    let bans = pairs(consonants).chain(pairs(vowels));
    let bans = bans
        .chain(vowels.map(|v| ("^", v)))
        .chain(consonants.map(|c| (c, "$")));
    let bans: String = bans.map(|(a, b)| format!("!<{a} {b}>\n")).collect();
    let syllables: Model = format!("alphabet: p t k a i u\n!<^ $>\n{bans}")
        .parse()
        .unwrap();

    let anything: Model = "alphabet: p t k a i u\ntrue".parse().unwrap();
    let anything = anything.to_dfa(DEFAULT_BUDGET).unwrap();
    let corpus = Sampler::new(&anything, 0)
        .strings(true, 2000, 1..=8)
        .unwrap();
    let scores = syllables.scores(&corpus).unwrap();
    let labels = scores.iter().map(|&score| score > 0.0).collect();
    let data = Dataset::new(corpus, Tokenizer::Characters)
        .with_labels(labels)
        .unwrap();

    let model = Trainer::new().train(&data).unwrap();
    assert_eq!(model.training().unwrap().learner, Learner::Attested);
    assert_eq!(model.evaluate(&data).unwrap().errors, [0; 0]);
    let [found, truth] = [model, syllables].map(|m| m.to_dfa(DEFAULT_BUDGET).unwrap());
    let outside = found.intersection(&truth.complement(), DEFAULT_BUDGET);
    assert!(outside.unwrap().is_empty());
}

#[test]
fn counts_do_not_reward_learning_wrong_labels_by_heart() {
    let data = flip_labels(&harmony_sample(600), 0.04, 0).unwrap();
    let counts = (0..600).map(|row| f64::from(5 + row % 20)).collect();
    let model = Trainer::new()
        .train(&data.with_weights(counts).unwrap())
        .unwrap();
    assert_eq!(
        model.counterexample(&harmony(), DEFAULT_BUDGET).unwrap(),
        None
    );
}

#[test]
fn a_weighted_learner_chooses_its_class() {
    for (language, class) in [(Generator::sl3(), "sl:3"), (Generator::sp2(), "sp:2")] {
        let data = language.generate(1000, 0).unwrap();
        let model = Trainer::new()
            .learner(Learner::Logistic)
            .train(&data)
            .unwrap();
        assert_eq!(model.training().unwrap().classes, [class]);
    }
}

#[test]
fn the_thread_count_leaves_no_trace() {
    let [few, many] =
        [400, 20_000].map(|rows| flip_labels(&harmony_sample(rows), 0.05, 0).unwrap());
    for &learner in Learner::ALL {
        // The searches share out their candidates at any size, and the solvers only many rows.
        let (trainer, data) = match learner {
            Learner::Auto | Learner::Rules => (Trainer::new(), &few),
            Learner::Maxent => (Trainer::new(), &many),
            _ => (Trainer::new().class(Sp::new(2)), &many),
        };
        let trainer = trainer.learner(learner);
        let [one, three] = [1, 3].map(|threads| {
            let pool = ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap();
            pool.install(|| trainer.train(data).unwrap().to_json())
        });
        assert!(one == three, "{learner}");
    }
}

#[test]
fn each_learner_copes_with_two_rows() {
    let data = labelled(&[("ab", true), ("", false)]);
    let classifiers = Learner::ALL.iter().filter(|&&l| l != Learner::Attested);
    for &learner in classifiers {
        let model = Trainer::new().learner(learner).train(&data).unwrap();
        let scores = model.scores(data.corpus()).unwrap();
        assert!(scores[0] >= scores[1], "{learner}: {scores:?}");
    }
}

#[test]
fn refusals_name_their_cause() {
    let train = |trainer: Trainer, data: &Dataset| trainer.train(data).unwrap_err();
    let both = labelled(&[("a", true), ("b", false)]);
    let words = Dataset::new(both.corpus().clone(), Tokenizer::Characters);
    let svm = || Trainer::new().learner(Learner::Svm);

    assert!(matches!(train(svm(), &labelled(&[])), Error::NoStrings));
    assert!(matches!(
        train(svm(), &labelled(&[("a", true)])),
        Error::OneLabel(true)
    ));
    assert!(matches!(train(svm(), &words), Error::NeedsLabels("svm")));
    let heavy = both.clone().with_weights(vec![f64::MAX; 2]).unwrap();
    assert!(matches!(train(Trainer::new(), &heavy), Error::Setting(_)));
    assert!(matches!(train(svm().c(f64::NAN), &both), Error::Setting(_)));
    assert!(matches!(
        train(svm().learner(Learner::Minterm).c(1.0), &both),
        Error::Setting(_)
    ));
}

/// Holds of the words of even length, and points past their end.
struct Careless(&'static str);

impl Predicate for Careless {
    fn name(&self) -> String {
        self.0.into()
    }
    fn holds(&self, word: Word<'_>) -> bool {
        word.len().is_multiple_of(2)
    }
    fn locate(&self, word: Word<'_>) -> Vec<usize> {
        vec![0, word.len(), usize::MAX]
    }
}

#[test]
fn only_a_pattern_may_have_a_patterns_name() {
    let data = labelled(&[("ab", true), ("a", false)]);
    let refusal = Trainer::new().predicate(Careless("<a>")).train(&data);
    assert!(matches!(refusal, Err(Error::Setting(_))));
    let pattern: Pattern = "<a>".parse().unwrap();
    assert!(Trainer::new().predicate(pattern).train(&data).is_ok());
}

#[test]
fn an_explanation_has_no_position_outside_the_word() {
    let data = labelled(&[("ab", true), ("a", false)]);
    let trainer = Trainer::new().learner(Learner::Logistic);
    let model = trainer.predicate(Careless("even")).train(&data).unwrap();
    let evidence = model.explain("aa").unwrap().evidence;
    let even = evidence.iter().find(|e| e.predicate == "@even").unwrap();
    assert_eq!(even.positions, [0]);
}
