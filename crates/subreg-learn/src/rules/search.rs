//! The state of a search, and its course through ever larger samples.

use hashbrown::HashSet;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::{
    circuit::Circuit,
    climb::{Climber, Judged},
    contrast::Cell,
    judge::{Errors, Judge},
    lookalike::{merged, with_other_counts},
    pool::{Id, Pool},
    retier::retiered,
    sample::Sample,
    space::Space,
    table::Table,
    tighten::tighten,
};
use crate::Progress;

/// A few strings cannot pay for their rules, but were probably chosen to show them. So in a sample
/// of n, a formula with no mistake is forgiven this many bits over n.
const EXACTNESS: f64 = 800.0;
/// Below this many strings, such a formula is sought, with its own bits counting for this much.
const FEW: usize = 160;
const LENIENT: f64 = 0.15;
/// The largest sample that is tightened on.
const TIGHTENED: usize = 1 << 15;
/// Labels are taken to be graded if a long search still gets one in this many wrong.
const GRADED: usize = 10;
/// The pattern search looks at no more mistakes than this. If it finds nothing in so many, more
/// strings would not help it.
const NOISE: usize = 512;

pub(super) struct Search<'a> {
    pub(super) pool: Pool<'a>,
    /// The tests that a climb may bring in.
    pub(super) candidates: Vec<Id>,
    /// The test that did best, of those last proposed as additions.
    pub(super) lead: Option<Id>,
    /// The tests that have been searched for afresh in this table, and on which rows.
    pub(super) revised: HashSet<(Id, Cell)>,
    /// Whether the last formula was still growing, slowly, when patience ran out.
    pub(super) is_spent: bool,
    pub(super) effort: usize,
    /// What a bit of the formula counts for, against a bit of the data.
    pub(super) thrift: f64,
    pub(super) rng: ChaCha8Rng,
}

impl<'a> Search<'a> {
    pub(super) fn new(space: &'a Space, effort: usize, seed: u64) -> Self {
        Self {
            pool: Pool::new(space),
            candidates: Vec::new(),
            lead: None,
            revised: HashSet::new(),
            is_spent: false,
            effort,
            thrift: 1.0,
            rng: ChaCha8Rng::seed_from_u64(seed),
        }
    }

    /// The best formula for `sample`. A `draft` is not tightened, and gives up on graded labels.
    pub(super) fn run(
        &mut self,
        sample: &Sample<'a>,
        draft: bool,
        progress: &mut dyn FnMut(Progress),
    ) -> Circuit {
        let mut circuit = Circuit::Constant(true);
        let stages = sample.stages();
        let largest = TIGHTENED.min(sample.ordinary());
        let tightened = stages.iter().rposition(|&size| size <= largest);
        for (done, &size) in stages.iter().enumerate() {
            let (stage, total) = ("searching for rules", stages.len());
            progress(Progress { stage, done, total });
            self.set_table(sample.first(size));
            let before = self.mistakes(&circuit);
            if done == 0 || before > 0 {
                let grown = self.fit(circuit.clone(), size);
                // The labels alone would undo a tightening, so it takes better verdicts to do so.
                if tightened >= Some(done) || self.mistakes(&grown) < before {
                    circuit = grown;
                }
            }
            let mistakes = self.mistakes(&circuit);
            let is_graded = self.is_spent && mistakes > size / GRADED;
            let is_noise = done > 0 && mistakes >= before.max(NOISE) && tightened <= Some(done);
            if !draft && tightened == Some(done) {
                circuit = tighten(self, circuit);
            }
            if is_noise || (draft && is_graded) {
                break;
            }
        }
        circuit
    }

    /// Grows a formula for the table, which has so many `strings`.
    fn fit(&mut self, start: Circuit, strings: usize) -> Circuit {
        let strict = self.grow(start);
        if strings >= FEW || self.mistakes(&strict) == 0 {
            return strict;
        }
        self.thrift = LENIENT;
        self.revised.clear();
        let lenient = self.grow(strict.clone());
        self.thrift = 1.0;
        let bits = |circuit| self.judge(Errors::Pooled).bits(circuit, &self.pool);
        let is_forgiven = bits(&lenient) < bits(&strict) + EXACTNESS / strings as f64;
        if is_forgiven && self.mistakes(&lenient) == 0 {
            lenient
        } else {
            strict
        }
    }

    pub(super) fn set_table(&mut self, table: Table<'a>) {
        self.pool.set_table(table);
        self.revised.clear();
    }

    pub(super) fn judge(&self, errors: Errors) -> Judge<'static> {
        Judge::new(self.pool.table(), errors, self.thrift)
    }

    pub(super) fn climber<'b>(&'b self, judge: Judge<'b>) -> Climber<'b> {
        Climber {
            pool: &self.pool,
            judge,
            candidates: &self.candidates,
        }
    }

    pub(super) fn mistakes(&self, circuit: &Circuit) -> usize {
        let accepted = self.pool.table().tally(&self.pool.accepted(circuit));
        self.judge(Errors::Pooled).mistakes(accepted)
    }

    /// `best` with the edits that pay, of those that change several tests at once.
    pub(super) fn with_best_rewrites(&mut self, mut best: Judged, judge: Judge<'_>) -> Judged {
        loop {
            let mut others = retiered(&best.circuit, &mut self.pool);
            others.extend(with_other_counts(&best.circuit, &mut self.pool));
            others.extend(merged(&best.circuit, &mut self.pool));
            if !self
                .climber(judge)
                .best(others)
                .is_some_and(|other| best.improve(other))
            {
                return best;
            }
        }
    }
}
