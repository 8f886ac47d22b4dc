//! Shrinks the rare side of a formula to fit the strings that are on it.
//!
//! If few random strings are in a language, then random negatives say almost nothing of where its
//! edge is, and the shortest formula that fits the labels is far too loose. The positives do say:
//! they all have something that most strings of the loose formula lack. So *phantoms* are drawn
//! from the formula, the pattern search tells the real strings from them, and the
//! [likelihood](super::likelihood) judges the result. Likewise if it is the negatives that are rare.

use super::{
    circuit::{Circuit, Op},
    climb::Judged,
    judge::Errors,
    likelihood::{Goal, Likelihood},
    search::Search,
    source::{Source, UNLIKE},
    table::{Entry, Role, Table},
};

/// How many times phantoms are drawn for one formula, and how many moves each draw guides.
const DRAWS: usize = 12;
const MOVES: usize = 3;
/// How many times a formula is rebuilt term by term, and from how many terms.
const COVERS: usize = 2;
const TERMS: usize = 6;
/// If a pattern can still save this many bits, the rare strings were not drawn evenly.
const UNEVEN: f64 = 30.0;

/// A tightened formula.
struct Refined {
    best: Judged,
    /// The bits that one more test could save if it did not have to hold of every string.
    promise: f64,
}

struct Tightener<'s, 'a> {
    search: &'s mut Search<'a>,
    source: Source,
    /// The strings with the rare label, and the others.
    rare: Vec<Entry<'a>>,
    common: Vec<Entry<'a>>,
    /// The gate that joins terms of the rare side.
    union: Op,
}

/// `loose` made tighter, if the strings of the table look as if they were drawn at random. The
/// search is left with another table.
pub(super) fn tighten(search: &mut Search<'_>, loose: Circuit) -> Circuit {
    if matches!(loose, Circuit::Constant(_)) {
        return loose;
    }
    let strings = search.pool.table().entries().to_vec();
    let Some(source) = Source::find(&loose, &mut search.pool, &mut search.rng) else {
        return loose;
    };
    let (rare, common) = strings
        .into_iter()
        .partition(|entry| entry.role == Role::of(source.rare));
    let union = if source.rare { Op::Or } else { Op::And };
    let mut tightener = Tightener {
        search,
        source,
        rare,
        common,
        union,
    };
    if loose.inputs(union).len() == 1 {
        return tightener
            .jointly(&loose)
            .map_or(loose, |refined| refined.best.circuit);
    }
    let by_terms = tightener.by_terms(&loose);
    match tightener.jointly(&by_terms) {
        Some(Refined { best, promise }) if promise < UNEVEN => best.circuit,
        _ => by_terms,
    }
}

impl<'a> Tightener<'_, 'a> {
    /// Tightens each term on its own strings, which is sound even if some terms were sampled more
    /// than their share, as when each rule is broken equally often.
    fn by_terms(&mut self, loose: &Circuit) -> Circuit {
        let mut terms = Vec::new();
        for term in loose.inputs(self.union) {
            let own = self.within(term, &self.rare.clone());
            let refined = self.refine(Goal::Whole, term, term.clone(), &own);
            terms.push(refined.map_or_else(|| term.clone(), |refined| refined.best.circuit));
        }
        Circuit::gate(self.union, terms)
    }

    /// Tightens the formula as a whole, and rebuilds it while strings are left unexplained.
    fn jointly(&mut self, loose: &Circuit) -> Option<Refined> {
        let rare = self.rare.clone();
        let mut refined = self.refine(Goal::Whole, loose, loose.clone(), &rare)?;
        for _ in 0..COVERS * self.search.effort {
            let circuit = &refined.best.circuit;
            let covered = self
                .cover(circuit, refined.promise >= UNLIKE)
                .filter(|covered| covered != circuit);
            let Some(other) =
                covered.and_then(|covered| self.refine(Goal::Whole, loose, covered, &rare))
            else {
                break;
            };
            if !refined.best.improve(other.best) {
                break;
            }
            refined.promise = other.promise;
        }
        Some(refined)
    }

    /// Adds terms for the rare strings that `circuit` misses and, to `split` it, first rebuilds it
    /// as a union. No single move gets from a loose test to the tight ones that it stands for.
    fn cover(&mut self, circuit: &Circuit, split: bool) -> Option<Circuit> {
        let (mut left, mut terms) = (self.rare.clone(), Vec::new());
        for (loose, tries) in [
            (circuit.clone(), if split { TERMS } else { 0 }),
            (Circuit::Constant(self.source.rare), TERMS),
        ] {
            for tried in 0..=tries {
                let own = self.within(&loose, &left);
                if own.is_empty() {
                    break;
                }
                let term = match tried < tries {
                    true => {
                        self.refine(Goal::Part, &loose, loose.clone(), &own)?
                            .best
                            .circuit
                    }
                    false => loose.clone(),
                };
                let term = if matches!(term, Circuit::Constant(_)) {
                    loose.clone()
                } else {
                    term
                };
                if matches!(term, Circuit::Constant(_)) {
                    break;
                }
                left = self.within(&!term.clone(), &left);
                terms.push(term);
            }
        }
        Some(Circuit::gate(self.union, terms))
    }

    /// Those of the rare `strings` that are on the rare side of `circuit`.
    fn within(&mut self, circuit: &Circuit, strings: &[Entry<'a>]) -> Vec<Entry<'a>> {
        self.search.pool.set_table(Table::new(strings.to_vec()));
        self.search.pool.confirmed(circuit, self.source.rare)
    }

    /// The likeliest formula for the `rare` strings that can be found from `circuit`.
    fn refine(
        &mut self,
        goal: Goal,
        loose: &Circuit,
        mut circuit: Circuit,
        rare: &[Entry<'a>],
    ) -> Option<Refined> {
        let (search, source) = (&mut *self.search, &self.source);
        let strings = [rare, &self.common].concat();
        let mut refined = None;
        for _ in 0..DRAWS * search.effort {
            let table = source.with_phantoms(
                &strings,
                &circuit,
                source.rare,
                &search.pool,
                &mut search.rng,
            )?;
            // Phantoms count as strings of the common label. The positive side is the first.
            let mut sides = table.sides();
            let common = &mut sides[usize::from(source.rare)];
            *common = &*common | table.with_role(Role::Phantom);
            search.set_table(table);
            let promise = search.propose(&circuit, &sides, None);

            let likelihood = Likelihood::new(source, goal, loose, &circuit, &search.pool)?;
            let judge = search.judge(Errors::Pooled).with(&likelihood);
            let mut best = search.climber(judge).judged(circuit.clone());
            let climbed = search.climber(judge).climb(circuit, MOVES);
            let improved = best.improve(search.with_best_tiers(climbed, judge));
            circuit = best.circuit.clone();
            refined = Some(Refined { best, promise });
            if !improved {
                break;
            }
        }
        refined
    }
}
