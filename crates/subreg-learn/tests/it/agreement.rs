//! Plain evaluation = scorer = batch = automaton = explanation = reloaded model.

use proptest::{collection::vec, prelude::*, sample::select};
use subreg_automata::DEFAULT_BUDGET;
use subreg_classes::{Class, Grammar, Lt, Ltt, Pt, Sl, Sp, Tier, Tsl};
use subreg_core::{Corpus, Dataset, Predicate, Tokenizer, Word};
use subreg_learn::{Learner, Model, Trainer};

use crate::support::*;

/// No model has seen `x`.
fn words() -> impl Strategy<Value = Corpus> {
    let corpus = |words| Corpus::parse(words, &Tokenizer::Characters).unwrap();
    vec("[abc]{0,9}|[abcx]{0,6}", 1..30).prop_map(corpus)
}

fn formula() -> impl Strategy<Value = String> {
    let atom = prop_oneof![
        r"(\[a b\]|\[b c\])?<(\^ )?b( (\.\. )?b){0,2}( \$)?>",
        r"<(\^ )?[abc]( (\.\. )?[abc]){0,2}( \$)?>",
        r"<[abc]( [abc])?> (>= [23]|% 2 = [01])",
    ];
    atom.prop_recursive(3, 8, 2, |inner| {
        let pair = (inner.clone(), select(&["&", "|"][..]), inner.clone());
        prop_oneof![
            inner.prop_map(|a| format!("!({a})")),
            pair.prop_map(|(a, operator, b)| format!("({a} {operator} {b})")),
        ]
    })
}

fn class() -> impl Strategy<Value = Class> {
    (1..=3usize, 0..6usize).prop_map(|(k, family)| {
        let classes: [Class; 6] = [
            Sl::new(k).into(),
            Sp::new(k).into(),
            Lt::new(k).into(),
            Pt::new(k).into(),
            Ltt::new(k, 2).into(),
            Tsl::new(k, Tier::new(["a", "c"])).into(),
        ];
        classes[family].clone()
    })
}

fn data() -> impl Strategy<Value = Dataset> {
    vec(("[abc]{0,7}", any::<bool>()), 0..20).prop_map(|mut rows| {
        rows.extend([("abc".into(), true), ("cba".into(), false)]);
        Dataset::labelled(rows, Tokenizer::Characters).unwrap()
    })
}

/// Every way to get a score out of `model`, and out of its file, gives `plain`'s.
fn check(model: &Model, words: &Corpus, plain: impl Fn(Word<'_>) -> f64) {
    let reloaded: Model = model.to_json().parse().unwrap();
    assert_eq!(reloaded.to_json(), model.to_json());
    let batch = model.scores(words).unwrap();
    assert_eq!(reloaded.scores(words).unwrap(), batch);
    let mut scorer = model.scorer();
    for (word, score) in words.iter().zip(batch) {
        let text: String = word.texts().collect();
        approx::assert_abs_diff_eq!(score, plain(word), epsilon = 1e-9);
        assert_eq!(scorer.predict(&text).unwrap().score(), score, "{text}");
        assert_eq!(model.explain(&text).unwrap().score, score, "{text}");
    }
}

/// The automaton, and the text that is printed, decide known symbols as an exact `model` does.
fn check_language(model: &Model, words: &Corpus) {
    let dfa = model.to_dfa(DEFAULT_BUDGET).unwrap();
    let printed: Model = model.to_string().parse().unwrap();
    for word in words.iter().filter(|&w| model.unseen(w).count() == 0) {
        let text: String = word.texts().collect();
        let accepted = model.accepts(&text).unwrap();
        assert_eq!(dfa.accepts_texts(word.texts()), accepted, "{text}");
        assert_eq!(printed.accepts(&text).unwrap(), accepted, "{text}");
    }
}

fn half(accepted: bool) -> f64 {
    if accepted { 0.5 } else { -0.5 }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_grammar(lines in vec(formula(), 1..3), words in words()) {
        let grammar: Grammar = format!("alphabet: a b c\n{}", lines.join("\n")).parse().unwrap();
        let model = Model::from(grammar.clone());
        check(&model, &words, |word| half(grammar.formula().eval(&mut |atom| atom.holds(word))));
        check_language(&model, &words);
    }

    #[test]
    fn a_weighted_model(
        learner in select(&[Learner::Logistic, Learner::L1, Learner::Sgd, Learner::Svm, Learner::Perceptron][..]),
        classes in vec(class(), 1..3),
        data in data(),
        words in words(),
    ) {
        let trainer = classes.into_iter().fold(Trainer::new(), Trainer::class);
        let model = trainer.learner(learner).train(&data).unwrap();
        let (features, linear) = model.weights().unwrap();
        check(&model, &words, |word| {
            let holds = |&column: &usize| features.predicate(column).unwrap().holds(word);
            let weights = (0..features.len()).filter(holds).map(|c| linear.weights()[c]);
            linear.bias() + weights.sum::<f64>()
        });
    }

    #[test]
    fn a_minterm_model(data in data(), words in words()) {
        let trainer = Trainer::new().learner(Learner::Minterm).class(Pt::new(1));
        let model = trainer.train(&data).unwrap();
        let cell = |word: Word<'_>| ["a", "b", "c"].map(|s| word.texts().any(|text| text == s));
        check(&model, &words, |word| {
            let rows = data.corpus().iter().zip(data.labels().unwrap());
            let votes = rows.filter(|&(row, _)| cell(row) == cell(word));
            half(votes.map(|(_, &label)| half(label)).sum::<f64>() > 0.0)
        });
        check_language(&model, &words);
    }
}

#[test]
fn a_scorer_does_not_allocate() {
    for model in every_kind() {
        let mut scorer = model.scorer();
        // Buffers grow to fit the longest string so far.
        scorer.predict("aistʃʃtsiaasitʃtʃsaaiissttʃʃaʃ").unwrap();
        let counted = allocation_counter::measure(|| {
            for word in ["sasi", "ʃatis", "", "tatitaʃi"] {
                scorer.predict(word).unwrap();
            }
        });
        assert_eq!(counted.count_total, 0, "{model}");
    }
}
