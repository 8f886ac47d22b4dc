//! The exact solution of Gλ = 1, from a floating-point factor of G.
//!
//! Iterative refinement with exact residuals yields some binary digits of λ at each step, and
//! continued fractions turn enough digits into the fractions themselves.

use num_bigint::{BigInt, BigUint};

use super::{Budget, Certificate, nearest::NearestPoint};
use crate::kernel::{gather, scatter};

/// The most digits taken from one solve. A worse condition allows fewer.
const MAX_STEP: u64 = 40;

/// The certificate on the support of `point`, if there is one.
pub(super) fn certificate(point: &NearestPoint<'_>, budget: &mut Budget) -> Option<Certificate> {
    let size = point.support.len();
    let diagonal = point
        .support
        .iter()
        .map(|&i| point.examples.row(i).len() + 2);
    // What rounding each λ to a whole number can leave, twice over.
    let tolerated = (size * diagonal.clone().max()?) as u128;
    // Hadamard's inequality bounds the determinant, and so the denominators.
    let enough = 2 * diagonal
        .map(|square| u64::from(square.ilog2()) + 1)
        .sum::<u64>()
        + 256;
    let (mut numerators, mut residuals) = (vec![BigInt::ZERO; size], vec![1i128; size]);
    let (mut digits, mut step, mut next_attempt) = (0, MAX_STEP, 64);
    while digits < 2 * enough {
        budget.spend(2 * size * size + size * digits as usize / 16)?;
        let solution = point
            .factor
            .solve(residuals.iter().map(|&r| r as f64).collect());
        let scaled = |x: &f64| (x * (1u64 << step) as f64).clamp(-1e27, 1e27).round() as i128;
        let more: Vec<_> = solution.iter().map(scaled).collect();
        let left = residuals.iter().zip(gram_times(point, &more));
        let left: Vec<_> = left
            .map(|(residual, met)| (residual << step) - met)
            .collect();
        if left
            .iter()
            .any(|residual| residual.unsigned_abs() > tolerated)
        {
            step = step.checked_sub(4).filter(|&step| step > 0)?;
            continue;
        }
        for (numerator, more) in numerators.iter_mut().zip(more) {
            *numerator <<= step;
            *numerator += more;
        }
        (residuals, digits) = (left, digits + step);
        if digits >= next_attempt {
            next_attempt = digits + digits / 4;
            let terms = whole_multiples(&numerators, digits)
                .map(|weights| point.support.iter().copied().zip(weights));
            if let Some(found) =
                terms.and_then(|terms| Certificate::verified(point.examples, terms))
            {
                return Some(found);
            }
        }
    }
    None
}

fn gram_times(point: &NearestPoint<'_>, values: &[i128]) -> Vec<i128> {
    let examples = point.examples;
    let signed = |i: usize, value: i128| if examples.labels[i] { value } else { -value };
    let (mut weights, mut bias) = (vec![0; examples.columns()], 0);
    for (&i, &value) in point.support.iter().zip(values) {
        scatter(examples.row(i), signed(i, value), &mut weights);
        bias += signed(i, value);
    }
    let total: i128 = values.iter().sum();
    let product = |&i: &usize| signed(i, gather(examples.row(i), &weights) + bias) + total;
    point.support.iter().map(product).collect()
}

/// Takes each of `numerators` / 2^`digits` for a nearby fraction, and multiplies all by their common
/// denominator. `None` if that is too long for so few digits to determine.
fn whole_multiples(numerators: &[BigInt], digits: u64) -> Option<Vec<BigUint>> {
    let one = BigUint::from(1u8) << digits;
    let fraction_bits = &one - 1u8;
    let mut denominator = BigUint::from(1u8);
    for numerator in numerators {
        // Euclid's algorithm, which keeps the denominators of the last two convergents.
        let (mut larger, mut smaller) = (
            one.clone(),
            (numerator.magnitude() * &denominator) & &fraction_bits,
        );
        let (mut previous, mut current) = (BigUint::ZERO, BigUint::from(1u8));
        while smaller.bits() > digits / 2 {
            let quotient = &larger / &smaller;
            let remainder = larger - &quotient * &smaller;
            (larger, smaller) = (smaller, remainder);
            previous += quotient * &current;
            std::mem::swap(&mut previous, &mut current);
        }
        denominator *= current;
        if denominator.bits() + 8 > digits / 2 {
            return None;
        }
    }
    let half = one >> 1u8;
    Some(
        numerators
            .iter()
            .map(|n| (n.magnitude() * &denominator + &half) >> digits)
            .collect(),
    )
}
