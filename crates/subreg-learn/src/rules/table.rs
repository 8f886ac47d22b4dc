//! The strings on which formulas are compared, each with a place in every set of rows.

use std::{borrow::Cow, cmp::Reverse};

use multiversion::multiversion;
use rayon::prelude::*;
use subreg_core::Symbol;

use super::{bits::Bits, panel::Panel};

/// What a string is to the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Positive,
    Negative,
    /// Drawn from a formula's own language, to see what the real strings do not do.
    Phantom,
}

impl Role {
    pub(super) fn of(label: bool) -> Self {
        if label {
            Self::Positive
        } else {
            Self::Negative
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Entry<'a> {
    pub(super) word: Cow<'a, [Symbol]>,
    pub(super) role: Role,
    /// Its row in the data, unless it is a phantom.
    pub(super) row: Option<usize>,
}

/// A number of strings for each [`Role`].
pub(super) type Tally = [usize; 3];

#[derive(Debug, Default)]
pub(super) struct Table<'a> {
    /// Longest first, so that the strings of a panel are of like length.
    entries: Vec<Entry<'a>>,
    panels: Vec<Panel>,
    roles: [Bits; 3],
}

impl<'a> Table<'a> {
    pub(super) fn new(mut entries: Vec<Entry<'a>>) -> Self {
        entries.sort_by_key(|entry| Reverse(entry.word.len()));
        let mut groups = Vec::new();
        let mut rest = &entries[..];
        while let Some(longest) = rest.first() {
            let (group, after) = rest.split_at(Panel::capacity(longest.word.len()).min(rest.len()));
            groups.push(group);
            rest = after;
        }
        let panel = |group: &&[Entry<'_>]| Panel::new(group.iter().map(|entry| &*entry.word));
        let panels: Vec<_> = groups.par_iter().map(panel).collect();
        let lanes = panels.iter().map(|panel| panel.width() * 64).sum();
        let roles = [Role::Positive, Role::Negative, Role::Phantom].map(|role| {
            Bits::of(
                lanes,
                (0..entries.len()).filter(|&at| entries[at].role == role),
            )
        });
        Self {
            entries,
            panels,
            roles,
        }
    }

    pub(super) fn entries(&self) -> &[Entry<'a>] {
        &self.entries
    }

    pub(super) fn panels(&self) -> &[Panel] {
        &self.panels
    }

    /// The capacity of a set of rows. Members past the last entry mean nothing.
    pub(super) fn lanes(&self) -> usize {
        self.roles[0].words().len() * 64
    }

    pub(super) fn with_role(&self, role: Role) -> &Bits {
        &self.roles[role as usize]
    }

    /// The positive rows and the negative ones.
    pub(super) fn sides(&self) -> [Bits; 2] {
        [Role::Positive, Role::Negative].map(|role| self.with_role(role).clone())
    }

    pub(super) fn tally(&self, rows: &Bits) -> Tally {
        self.tally_choice(rows, rows, rows)
    }

    /// Counts the rows that are in `then` where `condition` holds, and in `otherwise` elsewhere.
    pub(super) fn tally_choice(&self, condition: &Bits, then: &Bits, otherwise: &Bits) -> Tally {
        let roles = self.roles.each_ref().map(Bits::words);
        tally_choice([condition, then, otherwise].map(Bits::words), roles)
    }
}

#[multiversion(targets("x86_64+avx512f+avx512vpopcntdq+popcnt", "x86_64+avx2+popcnt"))]
fn tally_choice(choice: [&[u64]; 3], roles: [&[u64]; 3]) -> Tally {
    let words = roles[0].len();
    let (condition, then, otherwise) = (
        &choice[0][..words],
        &choice[1][..words],
        &choice[2][..words],
    );
    let roles = [roles[0], &roles[1][..words], &roles[2][..words]];
    let mut tally = [0; 3];
    for at in 0..words {
        let rows = (condition[at] & then[at]) | (!condition[at] & otherwise[at]);
        for (count, role) in tally.iter_mut().zip(roles) {
            *count += (rows & role[at]).count_ones() as usize;
        }
    }
    tally
}
