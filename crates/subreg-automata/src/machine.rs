//! A table together with the column that each symbol takes.

use std::hash::{Hash, Hasher};

use crate::{Error, numbering::Numbering, table::Table};

/// The column of each symbol, as runs of neighbouring symbols that share one. A predicate that
/// names three symbols has at most seven runs, however large the alphabet.
///
/// Columns are numbered in the order of their first symbols.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Columns(Vec<Run>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Run {
    /// One past the last symbol.
    end: usize,
    column: u32,
}

impl Columns {
    /// Makes a column of each distinct key, given the end and the key of each run.
    pub(crate) fn group<K: Hash + Eq>(
        runs: impl IntoIterator<Item = (usize, K)>,
    ) -> (Self, Vec<K>) {
        let mut keys = Numbering::new();
        let mut merged: Vec<Run> = Vec::new();
        for (end, key) in runs {
            let column = keys.number(key);
            match merged.last_mut() {
                Some(last) if last.column == column => last.end = end,
                _ => merged.push(Run { end, column }),
            }
        }
        (Self(merged), keys.into_values())
    }

    /// The same, given the key of each symbol.
    pub(crate) fn by_symbol<K: Hash + Eq>(keys: impl IntoIterator<Item = K>) -> (Self, Vec<K>) {
        Self::group((1..).zip(keys))
    }

    /// The column of each symbol.
    pub(crate) fn expand(&self) -> Vec<u32> {
        let mut columns = Vec::new();
        for run in &self.0 {
            columns.resize(run.end, run.column);
        }
        columns
    }

    /// The first symbol of each column.
    pub(crate) fn first_symbols(&self) -> impl Iterator<Item = usize> {
        let (mut start, mut columns) = (0, 0);
        self.0.iter().filter_map(move |run| {
            let first = std::mem::replace(&mut start, run.end);
            (run.column == columns).then(|| {
                columns += 1;
                first
            })
        })
    }

    /// The columns that tell apart whatever either does, and the pair that each stands for.
    fn refine(&self, other: &Self) -> (Self, Vec<(u32, u32)>) {
        let (mut i, mut j) = (0, 0);
        Self::group(std::iter::from_fn(|| {
            let (left, right) = (self.0.get(i)?, other.0.get(j)?);
            let end = left.end.min(right.end);
            i += usize::from(left.end == end);
            j += usize::from(right.end == end);
            Some((end, (left.column, right.column)))
        }))
    }
}

/// A Moore machine over symbol numbers. With Boolean outputs it is an acceptor.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Machine<O> {
    pub(crate) columns: Columns,
    pub(crate) table: Table<O>,
}

impl<O: Copy + Hash + Eq> Machine<O> {
    /// The machine that gives every string over so many symbols the same output.
    pub(crate) fn constant(symbols: usize, output: O) -> Self {
        let (columns, keys) = Columns::group((symbols > 0).then_some((symbols, ())));
        let table = Table {
            width: keys.len(),
            next: vec![0; keys.len()],
            outputs: vec![output],
        };
        Self { columns, table }
    }

    pub(crate) fn map<P>(self, replace: impl FnMut(O) -> P) -> Machine<P> {
        Machine {
            columns: self.columns,
            table: self.table.map(replace),
        }
    }

    /// Runs both machines at once. `zero` is an output that `combine` keeps whatever the other
    /// is, so all the pairs in which either machine is stuck at it are one state.
    pub(crate) fn product(
        &self,
        other: &Self,
        zero: O,
        combine: impl Fn(O, O) -> O,
        budget: usize,
    ) -> Result<Self, Error> {
        const STUCK: u64 = u64::MAX;
        let (left, right) = (&self.table, &other.table);
        // A pair is packed into one integer, by an `or` in which `STUCK` wins.
        let halves = |table: &Table<O>, shift: u32| -> Vec<u64> {
            let half = |state| match table.is_sink(state, &zero) {
                true => STUCK,
                false => u64::from(state) << shift,
            };
            table.states().map(half).collect()
        };
        let (high, low) = (halves(left, 32), halves(right, 0));
        let unpack = |pair: u64| (pair != STUCK).then_some(((pair >> 32) as u32, pair as u32));

        let (columns, sources) = self.columns.refine(&other.columns);
        let pairs = Table::explore(high[0] | low[0], sources.len(), budget, |&pair, column| {
            let (a, b) = sources[column];
            unpack(pair).map_or(STUCK, |(p, q)| {
                high[left.step(p, a as usize) as usize] | low[right.step(q, b as usize) as usize]
            })
        })?;
        let output = |(p, q)| combine(*left.output(p), *right.output(q));
        let table = pairs.map(|pair| unpack(pair).map_or(zero, output));
        Ok(Self { columns, table })
    }

    /// The canonical machine: fewest states, numbered breadth first, and fewest columns.
    pub(crate) fn minimize(&self) -> Self {
        let table = self.table.minimize();
        let mut hashes = vec![0_u64; table.width];
        for state in table.states() {
            for (hash, &target) in hashes.iter_mut().zip(table.row(state)) {
                *hash =
                    (hash.rotate_left(5) ^ u64::from(target)).wrapping_mul(0x517c_c1b7_2722_0a95);
            }
        }
        let (columns, kept) = Columns::group(self.columns.0.iter().map(|run| {
            let index = run.column as usize;
            let (table, hash) = (&table, hashes[index]);
            (run.end, Column { table, index, hash })
        }));
        let kept: Vec<_> = kept.iter().map(|column| column.index).collect();
        let table = match kept.len() < table.width {
            true => table.select(&kept),
            false => table,
        };
        Self { columns, table }
    }
}

/// A column of a table, compared by its contents.
struct Column<'a, O> {
    table: &'a Table<O>,
    index: usize,
    hash: u64,
}

impl<O> Hash for Column<'_, O> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.hash.hash(hasher);
    }
}

impl<O> PartialEq for Column<'_, O> {
    fn eq(&self, other: &Self) -> bool {
        let agree = |q| self.table.step(q, self.index) == self.table.step(q, other.index);
        self.index == other.index || self.hash == other.hash && self.table.states().all(agree)
    }
}

impl<O> Eq for Column<'_, O> {}
