//! From weighted sums of predicates to automata.
//!
//! The terms join one at a time a machine whose output is the sum so far. A sum that the terms to
//! come cannot bring across zero becomes infinite, so that minimising merges its states.

use subreg_core::{Alphabet, Predicate};

use crate::{Dfa, Error, compile::Compiler, machine::Machine};

/// The outputs of a machine of sums are the bits of an `f64`.
type Sums = Machine<u64>;
type Term<'a> = (&'a dyn Predicate, f64);

const ACCEPTED: u64 = f64::INFINITY.to_bits();
const REJECTED: u64 = f64::NEG_INFINITY.to_bits();

impl Dfa {
    /// The strings over `alphabet` whose score is above 0. The score is the sum, in the order of
    /// `terms`, of the weights of the predicates that hold, and then `bias`. The automaton agrees
    /// with that floating-point sum exactly.
    ///
    /// Its size can be exponential in the number of terms, so expect [`Error::Budget`] unless a
    /// few large weights decide. Predicates need monitors, as for [`compile`](Self::compile).
    pub fn compile_weighted<P: Predicate>(
        alphabet: &Alphabet,
        terms: &[(P, f64)],
        bias: f64,
        budget: usize,
    ) -> Result<Self, Error> {
        let magnitude = terms.iter().map(|term| term.1.abs()).sum::<f64>() + bias.abs();
        if !(2.0 * magnitude).is_finite() {
            return Err(Error::Weights);
        }
        let compiler = Compiler { alphabet, budget };
        let terms = terms.iter().filter(|term| term.1 != 0.0);
        let terms: Vec<Term<'_>> = terms.map(|(p, weight)| (p as _, *weight)).collect();
        let (start, terms) = settle_decisive(compiler, &terms, bias)?;

        // Large weights first settle most strings before the small ones multiply the states. That
        // rounds differently, so it stands only if no score is within rounding of zero.
        let mut by_size = terms.clone();
        by_size.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
        if by_size.iter().zip(&terms).any(|(a, b)| a.1 != b.1) {
            let rounding = 2.0 * (terms.len() + 1) as f64 * f64::EPSILON * magnitude;
            let sums = add_up(compiler, start.clone(), &by_size, bias, rounding)?;
            if is_settled(&sums) {
                return Ok(Self::new(alphabet, &sums.map(|sum| sum == ACCEPTED)));
            }
        }
        let sums = add_up(compiler, start, &terms, bias, 0.0)?;
        Ok(Self::new(alphabet, &sums.map(|sum| sum == ACCEPTED)))
    }
}

/// Compiles together the terms that decide a string whenever they hold, as a hard constraint
/// does. Returns the machine of sums that they make, and the other terms.
fn settle_decisive<'a>(
    compiler: Compiler<'_>,
    terms: &[Term<'a>],
    bias: f64,
) -> Result<(Sums, Vec<Term<'a>>), Error> {
    let (mut lowest, mut highest) = (0.0, 0.0);
    let (mut decisive, mut others, mut verdict) = (Vec::new(), Vec::new(), REJECTED);
    for (&(predicate, weight), doubt) in
        terms.iter().zip(&Doubt::before_each(terms, bias, 0.0)[1..])
    {
        let outcome = doubt.settle(lowest + weight);
        if matches!(outcome, ACCEPTED | REJECTED) && outcome == doubt.settle(highest + weight) {
            verdict = outcome;
            decisive.push(predicate);
        } else {
            others.push((predicate, weight));
        }
        lowest += weight.min(0.0);
        highest += weight.max(0.0);
    }
    let any = compiler.join(&decisive, true, &|&p| compiler.predicate(p))?;
    Ok((any.map(|holds| if holds { verdict } else { 0 }), others))
}

fn add_up(
    compiler: Compiler<'_>,
    start: Sums,
    terms: &[Term<'_>],
    bias: f64,
    rounding: f64,
) -> Result<Sums, Error> {
    let doubts = Doubt::before_each(terms, bias, rounding);
    let mut sums = start.map(|sum| doubts[0].settle(f64::from_bits(sum)));
    for (&(predicate, weight), doubt) in terms.iter().zip(&doubts[1..]) {
        if is_settled(&sums) {
            break;
        }
        let holds = compiler.predicate(predicate)?;
        let term = holds.map(|holds| if holds { weight.to_bits() } else { 0 });
        let add = |a, b| doubt.settle(f64::from_bits(a) + f64::from_bits(b));
        sums = sums
            .product(&term, REJECTED, add, compiler.budget)?
            .minimize();
    }
    Ok(sums)
}

fn is_settled(sums: &Sums) -> bool {
    let mut outputs = sums.table.outputs.iter();
    outputs.all(|&sum| matches!(sum, ACCEPTED | REJECTED))
}

/// The partial sums whose outcome is still open: those above `low`, up to `high`.
#[derive(Clone, Copy)]
struct Doubt {
    low: f64,
    high: f64,
}

impl Doubt {
    /// The doubt before each term, and after the last. Scores within `rounding` of 0 stay open.
    fn before_each(terms: &[Term<'_>], bias: f64, rounding: f64) -> Vec<Self> {
        let mut doubt = Self {
            low: greatest_addend(bias, -rounding),
            high: greatest_addend(bias, rounding),
        };
        let mut doubts = vec![doubt];
        for &(_, weight) in terms.iter().rev() {
            match weight > 0.0 {
                true => doubt.low = greatest_addend(weight, doubt.low),
                false => doubt.high = greatest_addend(weight, doubt.high),
            }
            doubts.push(doubt);
        }
        doubts.reverse();
        doubts
    }

    fn settle(self, sum: f64) -> u64 {
        if sum <= self.low {
            REJECTED
        } else if sum > self.high {
            ACCEPTED
        } else {
            sum.to_bits()
        }
    }
}

/// The greatest `x` for which `x + weight`, as rounded, is at most `bound`.
fn greatest_addend(weight: f64, bound: f64) -> f64 {
    // Floats are in the order of their bits, taken as a sign and a magnitude.
    let float = |rank: i64| f64::from_bits(rank.unsigned_abs()).copysign(rank as f64);
    let (mut fits, mut too_big) = (-(ACCEPTED as i64), ACCEPTED as i64);
    while fits + 1 < too_big {
        let middle = fits.midpoint(too_big);
        match float(middle) + weight <= bound {
            true => fits = middle,
            false => too_big = middle,
        }
    }
    float(fits)
}
