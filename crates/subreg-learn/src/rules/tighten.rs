//! Shrinks the rare side of a formula to fit the strings that are on it.
//!
//! If few random strings are in a language, then random negatives say almost nothing of where its
//! edge is, and the shortest formula that fits the labels is far too loose. The positives do say:
//! they all have something that most strings of the loose formula lack. So *phantoms* are drawn
//! from the formula, the pattern search tells the real strings from them, and the
//! [likelihood](super::likelihood) judges the result. Likewise if it is the negatives that are rare.

use super::{
    beam::Beam,
    census::Census,
    circuit::{Circuit, Op},
    climb::Judged,
    code::Code,
    contrast::Contrast,
    judge::Errors,
    likelihood::{Likelihood, Outside},
    search::Search,
    seeds::seeds,
    table::{Entry, Role, Table},
};

/// With fewer strings on a side there is no telling whether they are random.
const FEWEST: usize = 20;
/// Longer strings take too long to count.
const LONGEST: usize = 2048;
const PHANTOMS: usize = 1024;
/// How many times phantoms are drawn for one formula, and how many moves each draw guides.
const DRAWS: usize = 12;
const MOVES: usize = 3;
/// A pattern that saves this many bits shows that strings are not like their phantoms.
const UNLIKE: f64 = 8.0;
const COVERS: usize = 2;
const TERMS: usize = 6;

/// How the strings are taken to have been drawn.
struct Source {
    census: Census,
    /// The verdict that few random strings get.
    rare: bool,
}

impl<'a> Search<'a> {
    /// `loose` made tighter, if the strings look as if they were drawn at random.
    pub(super) fn tighten(&mut self, loose: Circuit) -> Circuit {
        let strings = self.pool.table().entries().to_vec();
        let tight = self.source(&loose, &strings).and_then(|source| {
            let (mut best, mut promise) =
                self.refine(&source, &Outside::Common, loose.clone(), &strings)?;
            for _ in 0..COVERS * self.effort {
                if promise < UNLIKE && self.mistakes(&best.circuit) == 0 {
                    break;
                }
                let covered = self
                    .cover(&source, &best.circuit, &strings)
                    .filter(|c| *c != best.circuit);
                let refined =
                    covered.and_then(|c| self.refine(&source, &Outside::Common, c, &strings));
                let Some((other, left)) = refined else { break };
                if !best.improve(other) {
                    break;
                }
                promise = left;
            }
            Some(best.circuit)
        });
        tight.unwrap_or(loose)
    }

    /// Finds a source that explains the strings on the common side, which act as the control:
    /// whatever they share with the rare side is a habit of the sample, and no rule.
    fn source(&mut self, circuit: &Circuit, strings: &[Entry<'a>]) -> Option<Source> {
        let longest = strings.first()?.word.len();
        if longest > LONGEST || matches!(circuit, Circuit::Constant(_)) {
            return None;
        }
        let symbols = self.pool.space.symbols();
        let on_side = [false, true].map(|verdict| self.confirmed(circuit, verdict));
        let frequencies = |strings: &[Entry<'_>]| {
            let mut counts = vec![0.5; symbols];
            let text = strings.iter().flat_map(|entry| &*entry.word);
            text.for_each(|symbol| counts[symbol.index()] += 1.0);
            counts
        };
        let guesses = [false, true].map(|rare| (rare, vec![1.0; symbols]));
        let fitted = [false, true].map(|rare| (rare, frequencies(&on_side[usize::from(!rare)])));
        guesses
            .into_iter()
            .chain(fitted)
            .find_map(|(rare, weights)| {
                let census = Census::new(weights, longest);
                let shares = census.shares(circuit, &self.pool)?;
                let bits = |verdict: bool| -> f64 {
                    strings
                        .iter()
                        .map(|entry| shares[entry.word.len()][usize::from(verdict)])
                        .sum()
                };
                let common = &on_side[usize::from(!rare)];
                let is_control = bits(rare) <= bits(!rare) && common.len() >= FEWEST;
                (is_control && self.look_random(&census, circuit, !rare, common)?)
                    .then_some(Source { census, rare })
            })
    }

    /// The strings of the table that have `label`, and get that verdict.
    fn confirmed(&self, circuit: &Circuit, label: bool) -> Vec<Entry<'a>> {
        let table = self.pool.table();
        let rows =
            self.pool.accepted(&circuit.clone().equal_to(label)) & table.with_role(Role::of(label));
        rows.iter()
            .map(|row| table.entries()[row].clone())
            .collect()
    }

    /// Whether no short pattern tells `strings` from random ones that get the same verdict.
    fn look_random(
        &mut self,
        census: &Census,
        circuit: &Circuit,
        verdict: bool,
        strings: &[Entry<'a>],
    ) -> Option<bool> {
        let table = self.with_phantoms(census, circuit, verdict, strings)?;
        let cell = [Role::of(verdict), Role::Phantom].map(|role| table.with_role(role).clone());
        let contrast = Contrast::new(&table, &[cell], &mut self.rng)?;
        let (code, _) = Code::after(&Circuit::Constant(true), &self.pool);
        let found = seeds(&Beam::new(&contrast, self.pool.space, &code, 1.0));
        Some(found.iter().all(|scored| scored.score < UNLIKE))
    }

    /// A table of `strings`, and of phantoms that get `verdict`, as long as the strings so labelled.
    fn with_phantoms(
        &mut self,
        census: &Census,
        circuit: &Circuit,
        verdict: bool,
        strings: &[Entry<'a>],
    ) -> Option<Table<'a>> {
        let labelled = strings
            .iter()
            .filter(|entry| entry.role == Role::of(verdict));
        let lengths: Vec<_> = labelled.map(|entry| entry.word.len()).collect();
        let spread =
            (0..PHANTOMS).filter_map(|at| lengths.get(at * lengths.len() / PHANTOMS).copied());
        let words = census.draw(
            circuit,
            verdict,
            &Vec::from_iter(spread),
            &self.pool,
            &mut self.rng,
        )?;
        let phantoms = words.into_iter().map(|word| Entry {
            word: word.into(),
            role: Role::Phantom,
            row: None,
        });
        Some(Table::new(
            strings.iter().cloned().chain(phantoms).collect(),
        ))
    }

    /// The likeliest formula for `strings` that can be found from `circuit`, and the bits that one
    /// more test could save if it did not have to hold of them all.
    fn refine(
        &mut self,
        source: &Source,
        outside: &Outside,
        mut circuit: Circuit,
        strings: &[Entry<'a>],
    ) -> Option<(Judged, f64)> {
        let Source { census, rare } = source;
        let mut result = None;
        for _ in 0..DRAWS * self.effort {
            let table = self.with_phantoms(census, &circuit, *rare, strings)?;
            let mut sides =
                [Role::Positive, Role::Negative].map(|role| table.with_role(role).clone());
            sides[usize::from(*rare)] = &sides[usize::from(*rare)] | table.with_role(Role::Phantom);
            self.pool.set_table(table);
            self.revised.clear();
            let promise = self.propose(&circuit, &sides);

            let likelihood = Likelihood::new(census, *rare, outside, &circuit, &self.pool)?;
            let judge = self.judge(Errors::Pooled).with(&likelihood);
            let mut best = self.climber(judge).judged(circuit.clone());
            let climbed = self.climber(judge).climb(circuit, MOVES);
            let improved = best.improve(self.with_best_tiers(climbed, judge));
            circuit = best.circuit.clone();
            result = Some((best, promise));
            if !improved {
                break;
            }
        }
        result
    }

    /// Rebuilds the rare side as a union of tight terms, one at a time. No single move gets from a
    /// loose test to the two or three tight ones that it stands for.
    fn cover(
        &mut self,
        source: &Source,
        circuit: &Circuit,
        strings: &[Entry<'a>],
    ) -> Option<Circuit> {
        let rare = source.rare;
        let (mut left, common): (Vec<_>, Vec<_>) = strings
            .iter()
            .cloned()
            .partition(|entry| entry.role == Role::of(rare));
        let mut terms = Vec::new();
        for base in [circuit.clone(), Circuit::Constant(rare)] {
            let outside = Outside::Looser(source.census.shares(&base, &self.pool)?);
            for tries in (0..TERMS).rev() {
                self.pool.set_table(Table::new(left.clone()));
                let within = self.confirmed(&base, rare);
                if within.is_empty() {
                    break;
                }
                let term = match tries {
                    0 => base.clone(),
                    _ => {
                        self.refine(
                            source,
                            &outside,
                            base.clone(),
                            &[&*within, &*common].concat(),
                        )?
                        .0
                        .circuit
                    }
                };
                if matches!(term, Circuit::Constant(_)) {
                    break;
                }
                self.pool.set_table(Table::new(left));
                left = self.confirmed(&!term.clone(), rare);
                terms.push(term);
            }
        }
        Some(Circuit::gate(if rare { Op::Or } else { Op::And }, terms))
    }
}
