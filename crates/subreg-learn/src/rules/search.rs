//! The outer loop: look for tests where the formula is wrong, rebuild it with them, and repeat.

use hashbrown::HashSet;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::{
    circuit::Circuit,
    climb::{Climber, Judged},
    contrast::Cell,
    judge::{Errors, Judge},
    pool::{Id, Pool},
    retier::retiered,
    sample::Sample,
    space::Space,
    table::Role,
};
use crate::Progress;

/// The most moves in one climb.
pub(super) const STEPS: usize = 12;
/// A round is slow if it leaves more than this share of the bits. Only a few may be.
const SLOW: f64 = 0.9;
const SLOW_ROUNDS: usize = 3;
/// A formula with no more leaves than this is also rebuilt from nothing in each round.
const SMALL: usize = 10;
/// The largest sample that is tightened on.
const TIGHTENED: usize = 1 << 15;

pub(super) struct Search<'a> {
    pub(super) pool: Pool<'a>,
    /// The tests that a climb may bring in.
    pub(super) candidates: Vec<Id>,
    /// The tests that have been searched for afresh in this table, and on which rows.
    pub(super) revised: HashSet<(Id, Cell)>,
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
            revised: HashSet::new(),
            effort,
            thrift: 1.0,
            rng: ChaCha8Rng::seed_from_u64(seed),
        }
    }

    pub(super) fn run(
        &mut self,
        sample: &Sample<'a>,
        progress: &mut dyn FnMut(Progress),
    ) -> Circuit {
        let mut circuit = Circuit::Constant(true);
        self.thrift = (sample.len() as f64 / 80.0).clamp(0.2, 1.0);
        let stages = sample.stages();
        let tightened = stages
            .iter()
            .rposition(|&size| size <= TIGHTENED.min(sample.ordinary()));
        for (done, &size) in stages.iter().enumerate() {
            let (stage, total) = ("searching for rules", stages.len());
            progress(Progress { stage, done, total });
            self.pool.set_table(sample.first(size));
            self.revised.clear();
            let is_tight = tightened.is_some_and(|stage| stage < done);
            let mistakes = self.mistakes(&circuit);
            if is_tight && mistakes == 0 {
                continue;
            }
            let grown = self.grow(circuit.clone());
            // The labels alone would undo the tightening, so it takes better verdicts to do so.
            if !is_tight || self.mistakes(&grown) < mistakes {
                circuit = grown;
            }
            if tightened == Some(done) {
                circuit = self.tighten(circuit);
            }
        }
        circuit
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

    /// The cheapest formula for the labels that can be found from `start`.
    fn grow(&mut self, start: Circuit) -> Circuit {
        let judge = self.judge(Errors::ByVerdict);
        let mut best = self.climber(judge).judged(start);
        let sides =
            [Role::Positive, Role::Negative].map(|role| self.pool.table().with_role(role).clone());
        let mut patience = SLOW_ROUNDS * self.effort;
        while patience > 0 {
            self.propose(&best.circuit, &sides);
            let before = best.bits;
            let rebuilt = self.rebuilt(&best.circuit, judge);
            if !best.improve(self.with_best_tiers(rebuilt, judge)) {
                break;
            }
            patience -= usize::from(best.bits > SLOW * before);
        }
        self.climber(self.judge(Errors::Pooled))
            .climb(best.circuit, STEPS)
            .circuit
    }

    /// Climbs from `circuit`, and from single tests too, since an early choice may be in the way.
    fn rebuilt(&self, circuit: &Circuit, judge: Judge<'_>) -> Judged {
        let climber = self.climber(judge);
        let mut best = climber.climb(circuit.clone(), STEPS);
        if best.circuit.leaves().count() <= SMALL {
            let mut starts = climber.moves(&Circuit::Constant(true), 3);
            starts.extend(best.circuit.nodes().into_iter().skip(1).cloned());
            if let Some(other) = climber.best_of(starts, STEPS) {
                best.improve(other);
            }
        }
        best
    }

    pub(super) fn with_best_tiers(&mut self, mut best: Judged, judge: Judge<'_>) -> Judged {
        loop {
            let others = retiered(&best.circuit, &mut self.pool);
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
