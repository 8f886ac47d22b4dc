//! The six data sets of an MLRegTest language.

use std::ops::RangeInclusive;

use subreg_automata::Dfa;
use subreg_core::Dataset;

use crate::{Error, Sampler};

const SHORT: RangeInclusive<usize> = 20..=29;
const LONG: RangeInclusive<usize> = 31..=50;

/// Six balanced sets of `size` rows, with the names and lengths of MLRegTest (van der Poel and
/// others, 2024). No string occurs twice in the six.
///
/// | name | lengths | strings |
/// |---|---|---|
/// | `Train`, `Dev`, `TestSR` | 20 to 29 | [uniform](Sampler::balanced) |
/// | `TestSA` | 20 to 29 | [near misses](Sampler::near_misses) |
/// | `TestLR` | 31 to 50 | uniform |
/// | `TestLA` | 31 to 50 | near misses |
///
/// ```
/// use subreg_automata::{DEFAULT_BUDGET, Dfa};
///
/// let no_aa = Dfa::from_att("0 0 b\n0 1 a\n1 0 b\n0\n1\n", DEFAULT_BUDGET)?;
/// let [(name, train), ..] = subreg_synth::suite(&no_aa, 1000, 1)?;
/// assert_eq!((name, train.len()), ("Train", 1000));
/// # Ok::<(), subreg_synth::Error>(())
/// ```
pub fn suite(dfa: &Dfa, size: usize, seed: u64) -> Result<[(&'static str, Dataset); 6], Error> {
    let mut sampler = Sampler::new(dfa, seed).distinct();
    let mut adversarial = |lengths| {
        let pairs = sampler.near_misses(size.div_ceil(2), lengths)?;
        Ok::<_, Error>(pairs.select(&Vec::from_iter(0..size)))
    };
    // Near misses are the scarcest, so they choose first.
    let (short, long) = (adversarial(SHORT)?, adversarial(LONG)?);
    Ok([
        ("Train", sampler.balanced(size, SHORT)?),
        ("Dev", sampler.balanced(size, SHORT)?),
        ("TestSR", sampler.balanced(size, SHORT)?),
        ("TestSA", short),
        ("TestLR", sampler.balanced(size, LONG)?),
        ("TestLA", long),
    ])
}
