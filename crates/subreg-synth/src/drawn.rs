//! The strings that may not come again.

use hashbrown::{HashMap, HashSet};
use subreg_core::Symbol;

#[derive(Clone, Debug, Default)]
pub(crate) struct Drawn {
    strings: HashSet<Box<[u8]>>,
    /// How many have each label and length.
    counts: HashMap<(bool, usize), usize>,
}

impl Drawn {
    pub(crate) fn reserve(&mut self, more: usize) {
        self.strings.reserve(more);
    }

    pub(crate) fn count(&self, label: bool, length: usize) -> usize {
        self.counts.get(&(label, length)).copied().unwrap_or(0)
    }

    /// Adds `string` if it is new, and says whether it was.
    pub(crate) fn insert(&mut self, label: bool, string: &[Symbol]) -> bool {
        let is_new = self.strings.insert(pack(string));
        *self.counts.entry((label, string.len())).or_default() += usize::from(is_new);
        is_new
    }

    /// Adds both strings if both are new, and says whether they were.
    pub(crate) fn insert_pair(&mut self, [accepted, rejected]: &[Vec<Symbol>; 2]) -> bool {
        !self.strings.contains(&pack(rejected))
            && self.insert(true, accepted)
            && self.insert(false, rejected)
    }
}

/// Seven bits to a byte, so that most symbols take one.
fn pack(string: &[Symbol]) -> Box<[u8]> {
    let mut bytes = Vec::with_capacity(string.len());
    for symbol in string {
        let mut rest = symbol.index();
        while rest >= 0x80 {
            bytes.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        bytes.push(rest as u8);
    }
    bytes.into()
}
