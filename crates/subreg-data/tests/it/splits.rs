use proptest::prelude::*;
use subreg_data::Split;

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn parts_cover_the_rows_and_respect_the_keys(keys in prop::collection::vec(0..6u8, 0..80), seed: u64) {
        let shares = [0.7, 0.0, 0.3];
        let split = Split::new(shares).unwrap().seed(seed);
        let (stratified, grouped) = (split.stratified(&keys), split.grouped(&keys));
        for parts in [&stratified, &grouped, &split.random(keys.len())] {
            let mut all = parts.concat();
            all.sort_unstable();
            prop_assert!(all.into_iter().eq(0..keys.len()) && parts[1].is_empty());
        }
        for key in 0..6 {
            let count = |rows: &Vec<usize>| rows.iter().filter(|&&row| keys[row] == key).count();
            let total: usize = stratified.iter().map(count).sum();
            prop_assert!((count(&stratified[0]) as f64 - shares[0] * total as f64).abs() <= 1.0);
            prop_assert!(grouped.iter().filter(|rows| count(rows) > 0).count() <= 1);
        }
    }
}

#[test]
fn the_seed_alone_decides() {
    let split = |seed| Split::new([1.0, 1.0]).unwrap().seed(seed).random(40);
    assert_eq!(split(1), split(1));
    assert_ne!(split(1), split(2));
}
