//! The outer loop: look for tests where the formula is wrong, rebuild it with them, and repeat.

use hashbrown::HashSet;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::{
    beam::Beam,
    bits::Bits,
    circuit::Circuit,
    climb::{Climber, Judged},
    code::{Code, outcomes},
    contrast::{Cell, Contrast},
    holes::{Hole, Place, paths},
    judge::{Errors, Judge},
    pool::{Id, Pool},
    sample::Sample,
    seeds::seeds,
    space::{Space, Test},
    table::Role,
};
use crate::Progress;

pub(super) struct Search<'a> {
    pool: Pool<'a>,
    candidates: Vec<Id>,
    revised: HashSet<(Id, Cell)>,
    effort: usize,
    thrift: f64,
    rng: ChaCha8Rng,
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

    pub(super) fn into_pool(self) -> Pool<'a> {
        self.pool
    }

    pub(super) fn run(
        &mut self,
        sample: &Sample<'a>,
        progress: &mut dyn FnMut(Progress),
    ) -> Circuit {
        let mut circuit = Circuit::Constant(true);
        self.thrift = (sample.len() as f64 / 80.0).clamp(0.2, 1.0);
        let stages = sample.stages();
        for (done, &size) in stages.iter().enumerate() {
            let (stage, total) = ("searching for rules", stages.len());
            progress(Progress { stage, done, total });
            self.pool.set_table(sample.first(size));
            circuit = self.grow(circuit);
        }
        self.climber(Errors::Pooled).climb(circuit, 8).circuit
    }

    fn climber(&self, errors: Errors) -> Climber<'_> {
        Climber {
            pool: &self.pool,
            judge: Judge::new(self.pool.table(), errors, self.thrift),
            candidates: &self.candidates,
            shortlist: 2,
        }
    }

    fn grow(&mut self, start: Circuit) -> Circuit {
        let mut best = self.climber(Errors::ByVerdict).judged(start);
        let mut patience = 3 * self.effort;
        while patience > 0 {
            let table = self.pool.table();
            let sides = [Role::Positive, Role::Negative].map(|role| table.with_role(role).clone());
            self.propose(&best.circuit, &sides);
            let before = best.bits;
            if !best.improve(self.rebuilt(&best.circuit)) {
                break;
            }
            patience -= usize::from(best.bits > 0.9 * before);
        }
        best.circuit
    }

    fn rebuilt(&self, circuit: &Circuit) -> Judged {
        let climber = self.climber(Errors::ByVerdict);
        let mut best = climber.climb(circuit.clone(), 12);
        if best.circuit.leaves().count() <= 10 {
            let wide = Climber {
                shortlist: 3,
                ..self.climber(Errors::ByVerdict)
            };
            let mut starts = wide.moves(&Circuit::Constant(true));
            starts.extend(
                best.circuit
                    .tests()
                    .into_iter()
                    .map(|id| Circuit::Leaf(id, true)),
            );
            if let Some(other) = climber.best_of(starts, 8) {
                best.improve(other);
            }
        }
        best
    }

    /// Adds candidates that would help `circuit` to accept the first of `sides` and not the second.
    fn propose(&mut self, circuit: &Circuit, sides: &Cell) {
        let (pool, space) = (&self.pool, self.pool.space);
        let mut questions = Vec::new();
        let cells = mixed_cells(circuit, pool, sides);
        questions.extend(Contrast::new(pool.table(), &cells, &mut self.rng).map(|c| (c, None)));
        for id in circuit.tests() {
            let Hole {
                then, otherwise, ..
            } = Hole::throughout(circuit, id, pool);
            let (up, down) = (then.clone().minus(&otherwise), otherwise.minus(&then));
            let cell = [0, 1].map(|side| (&up & &sides[side]) | &(&down & &sides[1 - side]));
            if questions.len() <= 6 && self.revised.insert((id, cell.clone())) {
                questions.extend(
                    Contrast::new(pool.table(), &[cell], &mut self.rng).map(|c| (c, Some(id))),
                );
            }
        }
        let answers = questions.par_iter().flat_map_iter(|(contrast, revised)| {
            let rest =
                revised.map(|id| Place::Throughout(id).filled(circuit, Circuit::Constant(true)));
            let (code, _) = Code::after(rest.as_ref().unwrap_or(circuit), pool);
            let beam = Beam::new(contrast, space, &code, self.thrift);
            let mut found = seeds(&beam);
            let mut trial = beam.trial();
            for &id in circuit.tests().iter().chain(&self.candidates) {
                pool.test(id)
                    .probe()
                    .map(|probe| trial.score(probe.clone()));
            }
            found.extend(trial.best(64));
            let (width, most) = if revised.is_some() { (4, 16) } else { (8, 48) };
            let found = beam
                .search(found, width * self.effort, 2)
                .into_iter()
                .take(most);
            found
                .map(|scored| Test::Probe(scored.probe))
                .chain(contrast.telling_given(space, 16))
        });
        let tests: Vec<_> = answers.collect();
        let mut ids: Vec<_> = tests
            .into_iter()
            .map(|test| self.pool.intern(test))
            .collect();
        ids.extend(circuit.tests());
        ids.append(&mut self.candidates);
        let mut seen = HashSet::new();
        self.candidates = ids
            .into_iter()
            .filter(|&id| seen.insert(id))
            .take(256)
            .collect();
        self.pool.prepare(&self.candidates);
    }
}

fn mixed_cells(circuit: &Circuit, pool: &Pool<'_>, sides: &Cell) -> Vec<Cell> {
    let (accepted, all) = (pool.accepted(circuit), &sides[0] | &sides[1]);
    let mut cells = Vec::new();
    for rows in [&all & &accepted, all.minus(&accepted)] {
        let cell = |rows: &Bits| sides.each_ref().map(|side| side & rows);
        let mut groups: Vec<_> = paths(circuit, pool, &rows).iter().map(cell).collect();
        groups.retain(|cell| !cell.iter().any(Bits::is_empty));
        groups.sort_by_cached_key(|[a, b]| -outcomes(a.len(), b.len()) as i64);
        let rest = groups.split_off(groups.len().min(3)).into_iter();
        cells.append(&mut groups);
        cells.extend(rest.reduce(|[a, b], [c, d]| [a | &c, b | &d]));
    }
    cells
}
