//! The limit of finite observability: no finite predicate set captures every regular language.

use hashbrown::HashMap;
use subreg_core::{Alphabet, Families, Symbol, Word, limits::WORD_LENGTH};

use crate::Error;

/// Two strings in one cell, of which only one has a length divisible by m.
///
/// So no model over those predicates decides the regular language {x : |x| ≡ 0 mod m}.
///
/// ```
/// use subreg_classes::Sl;
/// use subreg_core::{Alphabet, Families};
/// use subreg_linear::SplitCell;
///
/// let bigrams = Families::new().with(Sl::new(2));
/// let split = SplitCell::find(&bigrams, &Alphabet::from_symbols(["a", "b"])?, 1000)?;
/// assert_eq!(split.modulus(), 3);
/// assert_eq!(split.inside().to_string(), "a a a");
/// assert_eq!(split.outside().to_string(), "a a");
/// # Ok::<(), subreg_linear::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SplitCell {
    alphabet: Alphabet,
    longer: Vec<Symbol>,
    shorter: usize,
}

impl SplitCell {
    /// Repeats the first symbol of `alphabet` until a truth vector recurs, which with n predicates
    /// happens by length 2ⁿ + 1. The time is quadratic in the length, so `max_length` bounds it.
    pub fn find(
        predicates: &Families,
        alphabet: &Alphabet,
        max_length: usize,
    ) -> Result<Self, Error> {
        let symbol = alphabet.symbols().next().ok_or(Error::EmptyAlphabet)?;
        let witnesses = predicates.iter().map(|family| family.witness(alphabet));
        let witnesses = witnesses.collect::<Result<Vec<_>, _>>()?;
        let (mut longer, mut lengths) = (Vec::new(), HashMap::new());
        while longer.len() < max_length {
            longer.push(symbol);
            WORD_LENGTH.check(longer.len())?;
            let truth = witnesses
                .iter()
                .map(|w| w.truth_vector(Word::new(&longer, alphabet)));
            if let Some(shorter) =
                lengths.insert(truth.collect::<Result<Vec<_>, _>>()?, longer.len())
            {
                return Ok(Self {
                    alphabet: alphabet.clone(),
                    longer,
                    shorter,
                });
            }
        }
        Err(Error::LengthBudget(max_length))
    }

    /// m.
    pub fn modulus(&self) -> usize {
        self.longer.len()
    }

    /// The string of length m, which is in the language.
    pub fn inside(&self) -> Word<'_> {
        Word::new(&self.longer, &self.alphabet)
    }

    /// A shorter string of the same cell, which is not.
    pub fn outside(&self) -> Word<'_> {
        Word::new(&self.longer[..self.shorter], &self.alphabet)
    }
}
