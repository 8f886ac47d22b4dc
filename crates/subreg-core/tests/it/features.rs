use std::{collections::BTreeSet, sync::Arc};

use proptest::{collection::vec, prelude::*};
use subreg_core::*;

/// Reports each symbol's id times a stride, which decides between the table and the hash index.
#[derive(Clone, Copy)]
struct Ids {
    symbols: u128,
    stride: u128,
}

impl Family for Ids {
    fn name(&self) -> String {
        "ids".into()
    }
    fn witness(&self, _: &Alphabet) -> Result<Box<dyn Witness>, Error> {
        Ok(Box::new(*self))
    }
}

impl Witness for Ids {
    fn size(&self) -> u128 {
        self.symbols * self.stride
    }
    fn predicate(&self, _: Key) -> Option<Arc<dyn Predicate>> {
        None
    }
    fn scanner(&self) -> Scanner<'_> {
        Box::new(|word, keys| {
            keys.extend(
                word.symbols()
                    .iter()
                    .map(|s| s.index() as Key * self.stride),
            );
            Ok(())
        })
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, ..crate::seeded() })]

    #[test]
    fn rows_are_sorted_sets_for_any_index_and_thread_count(
        words in vec(vec(any::<u32>(), 0..80), 1000),
        symbols in prop_oneof![Just(20u32), Just(600), Just(30_000)],
    ) {
        let alphabet = Alphabet::from_symbols((0..symbols).map(|i| i.to_string())).unwrap();
        let mut corpus = Corpus::new(alphabet);
        for word in &words {
            // The last symbol repeats the first.
            let word = word.iter().chain(word.first()).map(|id| Symbol::new(id % symbols));
            corpus.push(&word.collect::<Vec<_>>()).unwrap();
        }
        let attested = Vec::from_iter(BTreeSet::from_iter(corpus.symbols()));
        let column = |symbol| attested.binary_search(&symbol).unwrap() as u32;
        let lists = corpus.iter().map(|word| Vec::from_iter(word.symbols().iter().map(column)));
        let expected = Rows::from_lists(attested.len(), lists).unwrap();

        for (threads, stride) in [(1, 1), (3, 1), (2, 1000), (1, 1 << 80), (3, 1 << 80)] {
            let families = Families::new().with(Ids { symbols: symbols.into(), stride });
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let rows = pool.install(|| FeatureMap::fit(&families, &corpus)?.rows(&corpus));
            prop_assert!(rows.unwrap() == expected);
        }
    }
}
