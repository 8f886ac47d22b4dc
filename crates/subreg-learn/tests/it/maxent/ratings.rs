//! Scores against speakers' ratings, with the default settings. `docs/phonotactics.md` has the
//! protocols and the data's sources.

use std::{env, fs, path::PathBuf};

use subreg_data::{Column, Reader};
use subreg_learn::{Model, Score, Trainer};

fn path(language: &str, file: &str) -> PathBuf {
    let root = PathBuf::from(env::var_os("SUBREG_DATA").expect("SUBREG_DATA is not set"));
    let folder = root.join("phonotactics").join(language.to_lowercase());
    folder.join(format!("{language}{file}"))
}

fn read(language: &str, file: &str) -> String {
    fs::read_to_string(path(language, file)).unwrap()
}

fn train(language: &str, trainer: Trainer) -> Model {
    let words = Reader::new()
        .read(path(language, "LearningData.txt"))
        .unwrap();
    trainer.train(words.dataset()).unwrap()
}

fn spearman(model: &Model, reader: Reader, study: String, items: usize) -> f64 {
    let reader = reader.for_model(model.tokenizer(), model.alphabet());
    let ratings = reader
        .read_bytes("study.tsv", study)
        .unwrap()
        .mean_ratings()
        .unwrap();
    assert_eq!(ratings.means().len(), items);
    let found = model.correlate(ratings.corpus(), ratings.means()).unwrap();
    found.spearman.unwrap()
}

fn column(number: &str) -> Column {
    number.parse().unwrap()
}

#[test]
#[ignore = "needs SUBREG_DATA"]
fn real_data_english_onsets() {
    let (onsets, judgments) = (
        read("English", "TestingData.txt"),
        read("English", "Judgment.csv"),
    );
    let mut study = String::from("word\trating\n");
    for (onset, judgment) in onsets.lines().zip(judgments.lines().skip(1)) {
        let (onset, _) = onset.split_once('\t').unwrap();
        study += &format!("{onset}\t{}\n", judgment.split(',').nth(2).unwrap());
    }
    let model = train("English", Trainer::new());
    let found = spearman(&model, Reader::new(), study, 48);
    assert!(found >= 0.94, "{found}");
}

#[test]
#[ignore = "needs SUBREG_DATA"]
fn real_data_polish_onsets() {
    let table = Reader::new().read_feature_table(path("Polish", "Features.txt"));
    let with_table = Trainer::new().feature_table(table.unwrap());
    for (trainer, target) in [(Trainer::new(), 0.83), (with_table, 0.85)] {
        let reader = Reader::new()
            .rating_column(column("5"))
            .subject_column(column("4"));
        let study = read("Polish", "TestingData.txt");
        let found = spearman(&train("Polish", trainer), reader, study, 53);
        assert!(found >= target, "{found}");
    }
}

#[test]
#[ignore = "needs SUBREG_DATA"]
fn real_data_turkish_harmony() {
    let model = train("Turkish", Trainer::new())
        .with_score(Score::Tier)
        .unwrap();
    let tiers = model.phonotactics().unwrap().tiers();
    let is_vowel = |symbol: &str| symbol.starts_with(['a', 'e', 'i', 'o', 'u', 'y', 'ø', 'ɯ']);
    let vowels: Vec<_> = model.alphabet().texts().filter(|s| is_vowel(s)).collect();
    assert_eq!(tiers.len(), 1);
    assert_eq!(tiers[0].tier.listed(), vowels);

    for (constraint, _) in &model.strongest(10)[..10] {
        let (_, pair) = constraint.split_once('<').unwrap();
        let (first, second) = pair.split_once(' ').unwrap();
        let differ = |class: [char; 4]| first.starts_with(class) != second.starts_with(class);
        let (back, round) = (['a', 'ɯ', 'o', 'u'], ['o', 'u', 'ø', 'y']);
        let is_high = second.starts_with(['i', 'ɯ', 'u', 'y']);
        assert!(differ(back) || (is_high && differ(round)), "{constraint}");
    }

    // Some words are rated twice. The published protocol keeps both rows.
    let reader = Reader::new().for_model(model.tokenizer(), model.alphabet());
    let study = reader.read(path("Turkish", "TestingData.txt")).unwrap();
    let ratings: Vec<_> = study.ratings().unwrap().iter().flatten().copied().collect();
    assert_eq!(ratings.len(), 36);
    let found = model.correlate(study.dataset().corpus(), &ratings).unwrap();
    assert!(found.spearman >= Some(0.77), "{:?}", found.spearman);
}
