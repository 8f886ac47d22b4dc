use std::{fmt, sync::Arc};

use subreg_core::normalize;

use crate::notation::quote_in_brackets;

/// The symbols that remain when a word is projected; the others are erased.
///
/// A tier also decides symbols that it has never met: they are off a tier that lists its members,
/// and on one that lists its exceptions.
///
/// ```
/// use subreg_classes::Tier;
///
/// let vowels = Tier::new(["i", "a", "u"]);
/// assert_eq!(vowels.to_string(), "[a i u]");
/// assert!(vowels.contains("a") && !vowels.contains("x"));
///
/// let audible = Tier::all_but(["h"]);
/// assert_eq!(audible.to_string(), "[! h]");
/// assert!(audible.contains("x"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tier {
    /// Sorted and distinct.
    listed: Arc<[String]>,
    complement: bool,
}

impl Tier {
    /// The tier of exactly `symbols`.
    pub fn new(symbols: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let mut listed: Vec<_> = symbols
            .into_iter()
            .map(|symbol| normalize(symbol.as_ref()).into_owned())
            .collect();
        listed.sort_unstable();
        listed.dedup();
        Self {
            listed: listed.into(),
            complement: false,
        }
    }

    /// The tier of everything but `symbols`.
    pub fn all_but(symbols: impl IntoIterator<Item: AsRef<str>>) -> Self {
        Self {
            complement: true,
            ..Self::new(symbols)
        }
    }

    /// Whether `symbol` survives the projection.
    pub fn contains(&self, symbol: &str) -> bool {
        let listed = self.listed.binary_search_by(|s| s.as_str().cmp(symbol));
        listed.is_ok() != self.complement
    }

    /// The symbols that the tier names, sorted: its members, or else its exceptions.
    pub fn listed(&self) -> &[String] {
        &self.listed
    }

    /// What stands between the brackets.
    pub(crate) fn contents(&self) -> String {
        let mark = self.complement.then_some("!".into());
        let symbols = self.listed.iter().map(|symbol| quote_in_brackets(symbol));
        mark.into_iter()
            .chain(symbols)
            .collect::<Vec<_>>()
            .join(" ")
    }
}

impl fmt::Display for Tier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("[{}]", self.contents()))
    }
}
