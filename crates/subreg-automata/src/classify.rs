//! Which subregular classes a language belongs to.
//!
//! Every test runs on classes of symbols: merging symbols that a language treats alike changes
//! neither its classes nor its least k.

mod cells;
mod components;
mod effort;
mod factors;
mod local;
mod orbit;
mod piecewise;
mod prefixes;
mod star_free;

use std::fmt;

use self::effort::Effort;
pub use self::factors::{Factor, Forbidden};
use crate::{Dfa, Error, table::Table};

/// A class of languages, over every k, threshold and tier. It displays as its abbreviation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum LanguageClass {
    /// Strictly local: some substrings are forbidden.
    Sl,
    /// Strictly piecewise: some subsequences are forbidden.
    Sp,
    /// Tier-based strictly local: some substrings are forbidden on one tier.
    Tsl,
    /// Locally testable: any Boolean combination of substrings.
    Lt,
    /// Piecewise testable: any Boolean combination of subsequences.
    Pt,
    /// Locally threshold testable: any Boolean combination of bounded counts of substrings.
    Ltt,
    /// Star-free: nothing is counted modulo a number.
    Sf,
}

impl LanguageClass {
    /// Every class, each after those that it contains.
    pub const ALL: &[Self] = &[
        Self::Sl,
        Self::Sp,
        Self::Tsl,
        Self::Lt,
        Self::Pt,
        Self::Ltt,
        Self::Sf,
    ];

    /// Whether every language of `other` is in this class.
    pub fn contains(self, other: Self) -> bool {
        use LanguageClass::{Lt, Ltt, Pt, Sf, Sl, Sp, Tsl};
        self == other
            || matches!(
                (self, other),
                (Sf, _) | (Tsl | Lt, Sl) | (Ltt, Sl | Lt) | (Pt, Sp)
            )
    }
}

impl fmt::Display for LanguageClass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Sl => "SL",
            Self::Sp => "SP",
            Self::Tsl => "TSL",
            Self::Lt => "LT",
            Self::Pt => "PT",
            Self::Ltt => "LTT",
            Self::Sf => "SF",
        })
    }
}

impl Dfa {
    /// The classes that the language belongs to, in the order of [`LanguageClass::ALL`].
    ///
    /// ```
    /// use subreg_automata::{DEFAULT_BUDGET, Dfa, LanguageClass::*};
    ///
    /// let no_aa = Dfa::from_att("0 0 b\n0 1 a\n1 0 b\n0\n1\n", DEFAULT_BUDGET)?;
    /// assert_eq!(no_aa.classes(DEFAULT_BUDGET)?, [Sl, Tsl, Lt, Ltt, Sf]);
    ///
    /// let even = Dfa::from_att("0 1 a\n1 0 a\n0\n", DEFAULT_BUDGET)?;
    /// assert_eq!(even.classes(DEFAULT_BUDGET)?, []);
    /// # Ok::<(), subreg_automata::Error>(())
    /// ```
    pub fn classes(&self, budget: usize) -> Result<Vec<LanguageClass>, Error> {
        let mut classes = Vec::new();
        if star_free::has_cyclic_symbol(self.table()) {
            return Ok(classes);
        }
        for &class in LanguageClass::ALL {
            if classes.iter().any(|&c| class.contains(c)) || self.test(class, budget)? {
                classes.push(class);
            }
        }
        Ok(classes)
    }

    /// Whether the language belongs to `class`. The answer is exact, or else an error: `budget`
    /// bounds the sets of states that a test may follow.
    ///
    /// The empty language belongs to every class.
    pub fn is_in(&self, class: LanguageClass, budget: usize) -> Result<bool, Error> {
        Ok(!star_free::has_cyclic_symbol(self.table()) && self.test(class, budget)?)
    }

    fn test(&self, class: LanguageClass, budget: usize) -> Result<bool, Error> {
        let table = self.table();
        Effort::deepening(budget, |effort| match class {
            LanguageClass::Sl => local::is_strict(table, effort),
            LanguageClass::Sp => piecewise::is_strict(table, effort),
            LanguageClass::Tsl => local::is_strict(&table.select(&table.tier()), effort),
            LanguageClass::Lt => local::is_testable(table, effort),
            LanguageClass::Pt => piecewise::is_testable(table, effort),
            LanguageClass::Ltt => local::is_threshold_testable(table, effort),
            LanguageClass::Sf => star_free::is_star_free(table, effort),
        })
    }
}

impl Table<bool> {
    /// The columns that move some state. If any tier makes the language strictly local, this one
    /// does, and with the least k.
    fn tier(&self) -> Vec<usize> {
        let moves = |&column: &usize| self.states().any(|q| self.step(q, column) != q);
        (0..self.width).filter(moves).collect()
    }
}
