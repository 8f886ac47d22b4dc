//! Exact counts of strings by length.

use std::fmt;

use num_bigint::BigUint;

use crate::Dfa;

/// A number of strings, exact however large. It displays in decimal.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(BigUint);

impl Count {
    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.0).ok()
    }

    /// Its logarithm to base 2, which is −∞ for no strings.
    pub fn log2(&self) -> f64 {
        let shift = self.0.bits().saturating_sub(64);
        let leading = (&self.0 >> shift).iter_u64_digits().next().unwrap_or(0);
        (leading as f64).log2() + shift as f64
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Dfa {
    /// How many strings of `length` symbols are accepted. The time is quadratic in `length`.
    pub fn count(&self, length: usize) -> Count {
        self.counts().nth(length).unwrap_or_default()
    }

    /// How many strings are accepted at each length from 0, without end.
    ///
    /// ```
    /// use subreg_automata::{DEFAULT_BUDGET, Dfa};
    ///
    /// let no_aa = Dfa::from_att("0 0 b\n0 1 a\n1 0 b\n0\n1\n", DEFAULT_BUDGET)?;
    /// let counts: Vec<_> = no_aa.counts().take(6).filter_map(|n| n.to_u128()).collect();
    /// assert_eq!(counts, [1, 2, 3, 5, 8, 13]);
    /// # Ok::<(), subreg_automata::Error>(())
    /// ```
    pub fn counts(&self) -> impl Iterator<Item = Count> + '_ {
        let table = self.table();
        let sizes: Vec<_> = self.symbol_classes().iter().map(Vec::len).collect();
        let empty_string = table.outputs.iter().map(|&accepts| accepts.into());
        let longer = move |from: &Vec<BigUint>| {
            let through = |(&target, &size): (&u32, &usize)| &from[target as usize] * size;
            let count = |state| table.row(state).iter().zip(&sizes).map(through).sum();
            Some(table.states().map(count).collect())
        };
        std::iter::successors(Some(empty_string.collect()), longer)
            .map(|mut from| Count(from.swap_remove(0)))
    }
}
