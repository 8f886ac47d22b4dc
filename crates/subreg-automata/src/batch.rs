//! Membership of many words at once.
//!
//! One walk through a table waits on each load before it can start the next. Several walks side
//! by side do not, and if they are equally long their loop has no branch to mispredict. So words
//! wait in a queue for their length until there are enough to walk together.

use subreg_core::{Corpus, Symbol};

use crate::Dfa;

const LANES: usize = 8;
/// A longer word is walked this far at a time, so that it can stop once its verdict is final.
const STRETCH: usize = 64;
/// The most entries in a table made for one corpus. A larger one would not stay in the cache.
const DIRECT: usize = 1 << 17;

/// The flags of a state.
const ACCEPTS: u32 = 1;
const FINAL: u32 = 2;

impl Dfa {
    /// Whether each word of `corpus` is in the language.
    ///
    /// ```
    /// use subreg_automata::{DEFAULT_BUDGET, Dfa};
    /// use subreg_core::{Corpus, Tokenizer};
    ///
    /// let no_aa = Dfa::from_att("0 0 b\n0 1 a\n1 0 b\n0\n1\n", DEFAULT_BUDGET)?;
    /// let words = Corpus::parse(["aba", "baa", "abc"], &Tokenizer::Characters)?;
    /// assert_eq!(no_aa.accepts_all(&words), [true, false, false]);
    /// # Ok::<(), subreg_automata::Error>(())
    /// ```
    pub fn accepts_all(&self, corpus: &Corpus) -> Vec<bool> {
        let (symbols, work) = (corpus.alphabet().len(), corpus.symbols().len());
        if work < symbols {
            return corpus.iter().map(|word| self.accepts(word)).collect();
        }
        let columns: Vec<_> = corpus.alphabet().texts().map(|t| self.column(t)).collect();
        let (table, outside) = (self.table(), self.states() as u32);
        let shared: Option<Vec<_>> = columns.iter().copied().collect();
        // A state that accepts whatever follows can still meet a symbol outside the alphabet.
        let (dead, full) = (self.sinks[0], self.sinks[1].filter(|_| shared.is_some()));
        let flags = |state| {
            let is_final = [dead, full, Some(outside)].contains(&Some(state));
            u32::from(self.is_accepting(state as usize)) * ACCEPTS + u32::from(is_final) * FINAL
        };

        let width = symbols + 1;
        let entries = (self.states() + 1).saturating_mul(width);
        if entries > DIRECT.min(work / 4) {
            return match shared.as_deref() {
                Some(columns) => {
                    let step = |state, s: Symbol| table.step(state, columns[s.index()] as usize);
                    walk_all(corpus, step, flags)
                }
                None => walk_all(
                    corpus,
                    |q, s| self.step_or_leave(q, columns[s.index()]),
                    flags,
                ),
            };
        }
        // A row has an entry for each symbol and then the flags, and a state is where its row starts.
        let mut rows = Vec::with_capacity(entries);
        for state in 0..=outside {
            let row = |&column| self.step_or_leave(state, column) * width as u32;
            rows.extend(columns.iter().map(row).chain([flags(state)]));
        }
        let rows = &rows[..];
        let entry = move |row: u32, at: usize| rows[row as usize + at];
        walk_all(
            corpus,
            move |row, s| entry(row, s.index()),
            move |row| entry(row, symbols),
        )
    }
}

#[derive(Clone, Copy, Default)]
struct Walk<'a> {
    row: usize,
    rest: &'a [Symbol],
    state: u32,
}

#[derive(Clone, Copy, Default)]
struct Queue<'a> {
    walks: [Walk<'a>; LANES],
    len: usize,
}

fn walk_all(
    corpus: &Corpus,
    step: impl Fn(u32, Symbol) -> u32 + Copy,
    flags: impl Fn(u32) -> u32,
) -> Vec<bool> {
    let mut verdicts = vec![false; corpus.len()];
    let mut queues = [Queue::default(); STRETCH + 1];
    let mut resumed = Vec::new();
    let mut words = corpus.iter().enumerate().map(|(row, word)| Walk {
        row,
        rest: word.symbols(),
        state: 0,
    });
    while let Some(walk) = resumed.pop().or_else(|| words.next()) {
        let length = walk.rest.len().min(STRETCH);
        let queue = &mut queues[length];
        queue.walks[queue.len] = walk;
        queue.len = (queue.len + 1) % LANES;
        if queue.len == 0 {
            let ends = walk_together(&queue.walks, length, step);
            for (&Walk { row, rest, .. }, state) in queue.walks.iter().zip(ends) {
                verdicts[row] = flags(state) & ACCEPTS != 0;
                if rest.len() > length && flags(state) & FINAL == 0 {
                    let rest = &rest[length..];
                    resumed.push(Walk { row, rest, state });
                }
            }
        }
    }
    // The walks that are left go together as far as the shortest of each group.
    for queue in &queues {
        resumed.extend_from_slice(&queue.walks[..queue.len]);
    }
    for walks in resumed.as_chunks_mut().0 {
        let length = walks[0].rest.len().min(STRETCH);
        let ends = walk_together(walks, length, step);
        for (walk, state) in walks.iter_mut().zip(ends) {
            (walk.rest, walk.state) = (&walk.rest[length..], state);
        }
    }
    for walk in resumed {
        let mut state = walk.state;
        let mut stretches = walk.rest.chunks(STRETCH);
        while let Some(stretch) = stretches.next().filter(|_| flags(state) & FINAL == 0) {
            state = stretch.iter().copied().fold(state, step);
        }
        verdicts[walk.row] = flags(state) & ACCEPTS != 0;
    }
    verdicts
}

/// The state of each walk after `length` more symbols.
#[inline(never)] // So that it has the registers to itself.
fn walk_together(
    walks: &[Walk<'_>; LANES],
    length: usize,
    step: impl Fn(u32, Symbol) -> u32,
) -> [u32; LANES] {
    let words: [_; LANES] = std::array::from_fn(|lane| &walks[lane].rest[..length]);
    let mut states = std::array::from_fn(|lane| walks[lane].state);
    for at in 0..length {
        for (state, word) in states.iter_mut().zip(words) {
            *state = step(*state, word[at]);
        }
    }
    states
}
