//! Grows the formula that is cheapest for the labels: look for tests where it is wrong, rebuild
//! it with them, and repeat. Where that stalls, start again from somewhere else.

use super::{
    circuit::{Circuit, Op},
    climb::Judged,
    code::Code,
    contrast::Contrast,
    judge::{Errors, Judge},
    pairs::pairs,
    propose::mixed_cells,
    search::Search,
    space::Test,
    substrings::substrings,
};

/// The most moves in one climb.
const STEPS: usize = 12;
/// A round is slow if it leaves more than this share of the bits. Only a few may be.
const SLOW: f64 = 0.9;
const SLOW_ROUNDS: usize = 4;
/// A formula with no more leaves than this is also climbed to from other starts, this many of a kind.
const SMALL: usize = 8;
const STARTS: usize = 4;
/// A formula with no mistake and no more leaves than this is left as it is.
const PLAIN: usize = 2;
/// The most bits that an exception is made to cost.
const STERNEST: f64 = 12.0;

/// A way out of a formula that no one change improves.
#[derive(Clone, Copy, Debug)]
enum Escape {
    /// Substrings whose parts say nothing.
    Substrings,
    /// Two tests at once, joined by exclusive-or.
    Pairs,
    /// A formula that is seldom wrong when it gives this verdict. A test that nearly fits, such as
    /// `<i>`, is in the way of the several that fit exactly, such as `<t i>` and `<d i>`.
    Purity(bool),
    /// The tests that would help if the best rejected one were taken.
    Lookahead,
}

const ESCAPES: [Escape; 5] = [
    Escape::Substrings,
    Escape::Pairs,
    Escape::Purity(false),
    Escape::Purity(true),
    Escape::Lookahead,
];

impl Search<'_> {
    /// The cheapest formula for the labels that can be found from `start`.
    pub(super) fn grow(&mut self, start: Circuit) -> Circuit {
        let judge = self.judge(Errors::ByVerdict);
        let mut patience = SLOW_ROUNDS * self.effort;
        let mut best = self.descend(start, judge, &mut patience);
        let mut failures = 0;
        for escape in ESCAPES.into_iter().cycle() {
            let is_plain =
                self.mistakes(&best.circuit) == 0 && best.circuit.leaves().count() <= PLAIN;
            if is_plain || patience == 0 || failures == ESCAPES.len() {
                break;
            }
            let other = self.escape(escape, &best.circuit, judge);
            failures += 1;
            let before = best.bits;
            if other.is_some_and(|other| best.improve(other)) {
                best = self.descend(best.circuit, judge, &mut patience);
                patience = patience.saturating_sub(usize::from(best.bits > SLOW * before));
                failures = 0;
            }
        }
        self.is_spent = patience == 0;
        self.climber(self.judge(Errors::Pooled))
            .climb(best.circuit, STEPS)
            .circuit
    }

    /// Proposes and rebuilds until that does not pay, or slow rounds have used up the `patience`.
    fn descend(&mut self, start: Circuit, judge: Judge<'_>, patience: &mut usize) -> Judged {
        let mut best = self.climber(judge).judged(start);
        let sides = self.pool.table().sides();
        while *patience > 0 {
            self.propose(&best.circuit, &sides, None);
            let before = best.bits;
            if !best.improve(self.rebuilt(&best.circuit, judge)) {
                break;
            }
            *patience -= usize::from(best.bits > SLOW * before);
        }
        best
    }

    /// Climbs from `circuit`, and then from the result's parts, from its next best neighbours and
    /// from single tests, since an early choice may be in the way.
    fn rebuilt(&mut self, circuit: &Circuit, judge: Judge<'_>) -> Judged {
        let climber = self.climber(judge);
        let mut best = climber.climb(circuit.clone(), STEPS);
        if best.circuit.leaves().count() <= SMALL {
            let mut starts = climber.moves(&Circuit::Constant(true), STARTS * self.effort);
            starts.extend(climber.moves(&best.circuit, STARTS * self.effort));
            starts.extend(best.circuit.nodes().into_iter().skip(1).cloned());
            if let Some(other) = climber.best_of(starts, STEPS) {
                best.improve(other);
            }
        }
        self.with_best_rewrites(best, judge)
    }

    fn escape(&mut self, escape: Escape, circuit: &Circuit, judge: Judge<'_>) -> Option<Judged> {
        match escape {
            Escape::Substrings => {
                let table = self.pool.table();
                let cells = mixed_cells(circuit, &self.pool, &table.sides());
                let contrast = Contrast::new(table, &cells, &mut self.rng)?;
                let (code, _) = Code::after(circuit, &self.pool);
                let found = substrings(&contrast, table, &code, STEPS);
                if found.is_empty() {
                    return None;
                }
                self.nominate(circuit, found.into_iter().map(Test::Probe));
                Some(self.rebuilt(circuit, judge))
            }
            Escape::Pairs => {
                let starts = self.with_pairs(circuit);
                let start = self.climber(judge).best(starts)?;
                Some(self.descend(start.circuit, judge, &mut 1))
            }
            Escape::Purity(verdict) => {
                // Enough that the exceptions of `circuit` cost more than its verdicts save.
                let rows = self.pool.accepted(&circuit.clone().equal_to(verdict));
                let [positives, negatives, _] = self.pool.table().tally(&rows);
                let exceptions = if verdict { negatives } else { positives };
                let penalty =
                    (2.0 * (positives + negatives) as f64 / exceptions.max(1) as f64).min(STERNEST);
                let stern = self.judge(Errors::Intolerable { verdict, penalty });
                let pure = self.descend(Circuit::Constant(!verdict), stern, &mut 1);
                Some(self.rebuilt(&pure.circuit, judge))
            }
            Escape::Lookahead => {
                let sides = self.pool.table().sides();
                self.propose(circuit, &sides, None);
                let lead = self.lead?;
                self.propose(circuit, &sides, Some(lead));
                Some(self.rebuilt(circuit, judge))
            }
        }
    }

    /// Formulas with the exclusive-or of a telling pair, alone or added to `circuit`.
    fn with_pairs(&mut self, circuit: &Circuit) -> Vec<Circuit> {
        let sides = self.pool.table().sides();
        let worst = mixed_cells(circuit, &self.pool, &sides)
            .into_iter()
            .max_by_key(|[a, b]| a.len().min(b.len()));
        let mut starts = Vec::new();
        for cell in [Some(sides.clone()), worst.filter(|cell| *cell != sides)]
            .into_iter()
            .flatten()
        {
            let Some(contrast) = Contrast::new(self.pool.table(), &[cell], &mut self.rng) else {
                continue;
            };
            let known = self
                .candidates
                .iter()
                .filter_map(|&id| self.pool.test(id).probe().cloned());
            for pair in pairs(&contrast, self.pool.space, known.collect(), STARTS) {
                let ids = pair.map(|probe| self.pool.intern(Test::Probe(probe)));
                let differ = Circuit::gate(Op::Xor, ids.map(|id| Circuit::Leaf(id, true)));
                for part in [!differ.clone(), differ] {
                    starts.extend(
                        Op::ALL.map(|op| Circuit::gate(op, [circuit.clone(), part.clone()])),
                    );
                    starts.push(part);
                }
            }
        }
        starts
    }
}
