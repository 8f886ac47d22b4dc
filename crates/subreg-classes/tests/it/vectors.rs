//! Truth vectors that were computed from the definitions by other implementations.

use serde::Deserialize;
use subreg_classes::{Class, Ltt, Tier, Tsl};
use subreg_core::{Corpus, Families, FeatureMap};

#[derive(Deserialize)]
struct Vector {
    family: String,
    k: usize,
    threshold: Option<u32>,
    tier: Option<Vec<String>>,
    string: Vec<String>,
    r#true: Vec<String>,
}

#[test]
#[ignore = "needs SUBREG_DATA"]
fn real_data_truth_vectors() {
    let path = std::env::var("SUBREG_DATA").unwrap() + "/predicates/vectors.jsonl";
    let text = std::fs::read_to_string(path).unwrap();
    assert_eq!(text.lines().count(), 300);
    for line in text.lines() {
        let vector: Vector = serde_json::from_str(line).unwrap();
        let class: Class = match (vector.threshold, vector.tier) {
            (Some(threshold), _) => Ltt::new(vector.k, threshold).into(),
            (_, Some(tier)) => Tsl::new(vector.k, Tier::new(tier)).into(),
            _ => format!("{}:{}", vector.family, vector.k).parse().unwrap(),
        };
        let mut corpus = Corpus::default();
        corpus.push_texts(vector.string).unwrap();
        let map = FeatureMap::fit(&Families::new().with(class), &corpus).unwrap();
        let mut names: Vec<_> = map.names().collect();
        names.sort();
        assert_eq!(names, vector.r#true, "{line}");
        assert_eq!(map.rows(&corpus).unwrap().indices().len(), names.len());
    }
}
