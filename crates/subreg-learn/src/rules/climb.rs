//! Local search over formulas, with a fixed set of candidate tests.

use rayon::prelude::*;

use super::{
    circuit::{Circuit, Op},
    code::{self, Code},
    holes::{Hole, Place, holes},
    judge::{Judge, is_allowed},
    pool::{Id, Pool},
    space::Use,
};

/// Smaller differences are rounding.
pub(super) const EPSILON: f64 = 1e-6;
/// How many fillings of one hole may be shortlisted.
const PER_HOLE: usize = 3;

/// A formula and its bits.
#[derive(Clone, Debug)]
pub(super) struct Judged {
    pub(super) circuit: Circuit,
    pub(super) bits: f64,
}

impl Judged {
    /// Takes `other` if it is better, and says whether it was.
    pub(super) fn improve(&mut self, other: Self) -> bool {
        let is_better = other.bits < self.bits - EPSILON;
        if is_better {
            *self = other;
        }
        is_better
    }
}

pub(super) struct Climber<'a> {
    pub(super) pool: &'a Pool<'a>,
    pub(super) judge: Judge,
    pub(super) candidates: &'a [Id],
    /// How many moves are judged in full at each step, of those that look best.
    pub(super) shortlist: usize,
}

/// A hole, a leaf for it, and an estimate of the bits with that leaf there.
struct Move {
    place: Place,
    leaf: Circuit,
    bits: f64,
}

impl Climber<'_> {
    pub(super) fn judged(&self, circuit: Circuit) -> Judged {
        let bits = self.judge.bits(&circuit, self.pool);
        Judged { circuit, bits }
    }

    /// Makes the best move until none pays, or `steps` are made.
    pub(super) fn climb(&self, start: Circuit, steps: usize) -> Judged {
        let mut best = self.judged(start);
        for _ in 0..steps {
            let moves = self.moves(&best.circuit).into_iter();
            let moves = moves
                .chain(regated(&best.circuit))
                .chain([best.circuit.clone()]);
            let next = moves
                .map(|circuit| self.pruned(circuit))
                .min_by(|a, b| a.bits.total_cmp(&b.bits));
            if !next.is_some_and(|next| best.improve(next)) {
                break;
            }
        }
        best
    }

    /// The best of the climbs from each of `starts`.
    pub(super) fn best_of(&self, starts: Vec<Circuit>, steps: usize) -> Option<Judged> {
        let ends: Vec<_> = starts
            .into_par_iter()
            .map(|start| self.climb(start, steps))
            .collect();
        ends.into_iter().min_by(|a, b| a.bits.total_cmp(&b.bits))
    }

    /// `circuit` without the parts that do not pay for themselves.
    pub(super) fn pruned(&self, circuit: Circuit) -> Judged {
        let mut best = self.judged(circuit);
        loop {
            let circuit = best.circuit.clone();
            let table = self.pool.table();
            let mut improved = false;
            for hole in holes(&circuit, self.pool) {
                if matches!(hole.place, Place::Beside(..)) {
                    continue;
                }
                for (value, accepted) in [(true, &hole.then), (false, &hole.otherwise)] {
                    if self.judge.estimate(table.tally(accepted)) < best.bits {
                        let smaller = hole.place.filled(&circuit, Circuit::Constant(value));
                        improved |= best.improve(self.judged(smaller));
                    }
                }
            }
            if !improved {
                return best;
            }
        }
    }

    /// The formulas one leaf away from `circuit` that look best.
    pub(super) fn moves(&self, circuit: &Circuit) -> Vec<Circuit> {
        let (code, _) = Code::after(circuit, self.pool);
        let own = circuit.tests();
        let fresh = self.candidates.iter().filter(|id| !own.contains(id));
        let fresh = fresh.map(|&id| (id, code.test(self.pool.test(id))));
        let prices: Vec<_> = own
            .iter()
            .map(|&id| (id, code.repeat()))
            .chain(fresh)
            .collect();

        let whole = code::formula(circuit, self.pool);
        let holes = holes(circuit, self.pool);
        let moves = holes.par_iter().with_min_len(8).flat_map_iter(|hole| {
            let rest = match hole.place {
                Place::Beside(_, Op::Xor) => whole + code::EXCLUSION,
                Place::Beside(0, _) => whole,
                Place::Beside(..) => whole + code::NESTING,
                _ => {
                    let without = |value| hole.place.filled(circuit, Circuit::Constant(value));
                    let bits = |value| code::formula(&without(value), self.pool);
                    bits(true).max(bits(false))
                }
            };
            self.fillings(hole, &prices, rest + code::LEAF)
        });
        let mut moves: Vec<_> = moves.collect();
        moves.sort_by(|a, b| a.bits.total_cmp(&b.bits));

        let mut shortlist = Vec::new();
        for Move { place, leaf, .. } in moves {
            let moved = place.filled(circuit, leaf);
            if moved != *circuit && !shortlist.contains(&moved) && is_allowed(&moved, self.pool) {
                shortlist.push(moved);
            }
            if shortlist.len() == self.shortlist {
                break;
            }
        }
        shortlist
    }

    /// The best leaves for `hole`, given each test's price and the bits for the `rest`.
    fn fillings(&self, hole: &Hole, prices: &[(Id, f64)], rest: f64) -> Vec<Move> {
        let (pool, table) = (self.pool, self.pool.table());
        let ends = [&hole.then, &hole.otherwise].map(|rows| table.tally(rows));
        let mut best = Vec::<Move>::new();
        for &(id, price) in prices {
            let plain = table.tally_choice(pool.column(id), &hole.then, &hole.otherwise);
            let negated = std::array::from_fn(|role| ends[0][role] + ends[1][role] - plain[role]);
            for (value, accepted) in [(true, plain), (false, negated)] {
                let bits = self.judge.estimate(accepted) + self.judge.thrift * (rest + price);
                let rank = best.partition_point(|other| other.bits <= bits);
                let is_allowed = || !value || pool.space.allows(pool.test(id)) == Use::Any;
                if rank < PER_HOLE && is_allowed() {
                    let (place, leaf) = (hole.place, Circuit::Leaf(id, value));
                    best.insert(rank, Move { place, leaf, bits });
                    best.truncate(PER_HOLE);
                }
            }
        }
        best
    }
}

/// The formulas that differ from `circuit` in the kind of one gate with two inputs.
fn regated(circuit: &Circuit) -> Vec<Circuit> {
    let mut others = Vec::new();
    for (at, node) in circuit.nodes().into_iter().enumerate() {
        let (Circuit::Gate(op, _), [a, b]) = (node, node.parts()) else {
            continue;
        };
        let gate = |op, [x, y]: [bool; 2]| {
            Circuit::gate(op, [a.clone().equal_to(x), b.clone().equal_to(y)])
        };
        // Each differs from the gate on one of the four pairs of inputs.
        let gates = match op {
            Op::And => vec![gate(Op::Xor, [true, false])],
            Op::Or => vec![gate(Op::Xor, [true, true])],
            Op::Xor => vec![
                gate(Op::Or, [true, true]),
                gate(Op::Or, [false, false]),
                gate(Op::And, [true, false]),
                gate(Op::And, [false, true]),
            ],
        };
        others.extend(gates.iter().map(|gate| circuit.with_node(at, gate)));
    }
    others
}
