//! One table of weights: the grams of the whole string, or of one tier.

use super::limits;
use crate::Error;

/// The digit of `^` in a context, and of `$` after one.
pub(super) const EDGE: usize = 0;

/// Numbers the k-grams of a tier. A gram's *cell* is its digits read as one number, and its
/// *context* is all but the last digit.
#[derive(Clone, Debug)]
pub(super) struct Layer {
    pub(super) k: usize,
    /// The units on the tier. Their digits count from 1.
    pub(super) members: Vec<usize>,
    /// By unit.
    digits: Vec<Option<usize>>,
    contexts: usize,
}

pub(super) fn check_k(k: usize) -> Result<(), Error> {
    if !(1..=3).contains(&k) {
        return Err(Error::Setting(format!(
            "maxent weighs grams of 1 to 3 symbols, not {k}; for more use the attested learner"
        )));
    }
    Ok(())
}

impl Layer {
    pub(super) fn new(k: usize, on_tier: &[bool]) -> Result<Self, Error> {
        check_k(k)?;
        let members: Vec<_> = (0..on_tier.len()).filter(|&unit| on_tier[unit]).collect();
        let base = members.len() + 1;
        limits::WEIGHTS.check(base.saturating_pow(k as u32))?;
        let digit = |unit| Some(members.binary_search(&unit).ok()? + 1);
        Ok(Self {
            k,
            digits: (0..on_tier.len()).map(digit).collect(),
            contexts: base.pow(k as u32 - 1),
            members,
        })
    }

    /// How many digits there are.
    pub(super) fn base(&self) -> usize {
        self.members.len() + 1
    }

    pub(super) fn cells(&self) -> usize {
        self.contexts * self.base()
    }

    pub(super) fn digit(&self, unit: usize) -> Option<usize> {
        self.digits[unit]
    }

    /// The context that `cell` leaves for the next symbol.
    pub(super) fn context_after(&self, cell: usize) -> usize {
        cell % self.contexts
    }

    /// The digits of `cell`, from left to right.
    pub(super) fn gram(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let base = self.base();
        (0..self.k as u32)
            .rev()
            .map(move |place| cell / base.pow(place) % base)
    }

    /// Whether `cell` ends in two symbols or, for a unigram, one.
    pub(super) fn is_interior(&self, cell: usize) -> bool {
        let base = self.base();
        cell % base != EDGE && (self.k == 1 || cell / base % base != EDGE)
    }

    /// Calls `visit` with the cell of each gram of a word and the position where it ends, which
    /// for `$` is the word's length. Units that are `None` are skipped, and a gram that spans one
    /// has no cell if the layer is `local`.
    #[inline]
    pub(super) fn walk(
        &self,
        units: impl Iterator<Item = Option<usize>>,
        local: bool,
        mut visit: impl FnMut(Option<usize>, usize),
    ) {
        let base = self.base();
        // Multiplying by these keeps the last k − 1 digits without a division.
        let (older_place, last_place) = (base * usize::from(self.k > 2), usize::from(self.k > 1));
        let (mut older, mut last, mut blind, mut position) = (EDGE, EDGE, 0usize, 0);
        let mut step = |digit: Option<usize>, position| {
            blind = digit.map_or(self.k, |_| blind.saturating_sub(1));
            let digit = digit.unwrap_or(EDGE);
            let cell = (older * older_place + last * last_place) * base + digit;
            visit((blind == 0).then_some(cell), position);
            (older, last) = (last, digit);
        };
        for unit in units {
            let digit = unit.and_then(|unit| self.digits[unit]);
            if local || digit.is_some() {
                step(digit, position);
            }
            position += 1;
        }
        step(Some(EDGE), position);
    }
}

/// Where each layer's cells lie in one vector that holds those of all `layers`.
pub(super) fn ranges(layers: &[Layer]) -> Vec<std::ops::Range<usize>> {
    let mut end = 0;
    let next = |layer: &Layer| {
        end += layer.cells();
        end - layer.cells()..end
    };
    layers.iter().map(next).collect()
}
