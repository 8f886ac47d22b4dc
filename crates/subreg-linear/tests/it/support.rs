use proptest::test_runner::{Config, RngSeed};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use subreg_classes::Class;
use subreg_core::{Corpus, Families, FeatureMap, Rows, Tokenizer};
use subreg_linear::LinearModel;

pub(crate) fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

pub(crate) fn corpus(strings: &[impl AsRef<str>]) -> Corpus {
    Corpus::parse(strings, &Tokenizer::Characters).unwrap()
}

/// Every string over `alphabet` up to a length, shortest first.
pub(crate) fn all_strings(alphabet: &str, longest: usize) -> Vec<String> {
    let mut strings = vec![String::new()];
    let mut next = 0;
    while strings[next].len() < longest {
        let stem = strings[next].clone();
        strings.extend(alphabet.chars().map(|symbol| format!("{stem}{symbol}")));
        next += 1;
    }
    strings
}

pub(crate) fn features(class: &str, strings: &[impl AsRef<str>]) -> (FeatureMap, Rows) {
    let families = Families::new().with(class.parse::<Class>().unwrap());
    let corpus = corpus(strings);
    let map = FeatureMap::fit(&families, &corpus).unwrap();
    let rows = map.rows(&corpus).unwrap();
    (map, rows)
}

/// Random rows of up to `length` columns, labelled by a random hyperplane, with a share flipped.
pub(crate) fn planted(rows: usize, columns: usize, length: usize, noise: f64) -> (Rows, Vec<bool>) {
    let mut rng = ChaCha8Rng::seed_from_u64((rows + columns) as u64);
    let weights = (0..columns).map(|_| rng.random_range(-1.0..1.0)).collect();
    let truth = LinearModel::new(weights, 0.3).unwrap();
    let list = |_| Vec::from_iter((0..length).map(|_| rng.random_range(0..columns as u32)));
    let rows = Rows::from_lists(columns, (0..rows).map(list)).unwrap();
    let labels = rows
        .iter()
        .map(|row| truth.accepts(row) != rng.random_bool(noise))
        .collect();
    (rows, labels)
}

/// y · score for each row.
pub(crate) fn margins(model: &LinearModel, rows: &Rows, labels: &[bool]) -> Vec<f64> {
    let signed = |(score, &label): (f64, &bool)| if label { score } else { -score };
    model
        .scores(rows)
        .into_iter()
        .zip(labels)
        .map(signed)
        .collect()
}
