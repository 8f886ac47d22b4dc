//! Uniform samples of any automaton's language.

use std::{collections::VecDeque, ops::RangeInclusive};

use subreg_automata::Dfa;
use subreg_core::{Corpus, Dataset, Tokenizer, limits::WORD_LENGTH};

use crate::{
    Error,
    drawn::Drawn,
    graph::Graph,
    limits,
    near_miss::NearMisses,
    random::{Purpose, Random},
    walks::Walks,
};

/// After so many near misses in a row that were drawn before, a length counts as used up.
const PATIENCE: usize = 2000;

/// Draws strings that an automaton accepts or rejects.
///
/// Within one label and length every string is exactly as likely as any other, however rare the
/// label is. A sample is spread evenly over those of its lengths that have a string to give.
///
/// ```
/// use subreg_automata::{DEFAULT_BUDGET, Dfa};
/// use subreg_synth::Sampler;
///
/// let no_aa = Dfa::from_att("0 0 b\n0 1 a\n1 0 b\n0\n1\n", DEFAULT_BUDGET)?;
/// let mut sampler = Sampler::new(&no_aa, 1).distinct();
///
/// let all = sampler.strings(true, 3, 2..=2)?;
/// let mut texts: Vec<_> = all.iter().map(|word| word.to_string()).collect();
/// texts.sort();
/// assert_eq!(texts, ["a b", "b a", "b b"]);
/// assert!(sampler.strings(true, 1, 2..=2).is_err());
/// # Ok::<(), subreg_synth::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sampler<'a> {
    dfa: &'a Dfa,
    random: Random,
    /// The walks for rejected strings and for accepted ones, each made at first need.
    walks: [Option<Walks>; 2],
    near_misses: NearMisses,
    drawn: Option<Drawn>,
}

impl<'a> Sampler<'a> {
    /// A sampler whose draws are independent, so that a string may come more than once.
    pub fn new(dfa: &'a Dfa, seed: u64) -> Self {
        Self {
            dfa,
            random: Random::new(seed, Purpose::Strings),
            walks: Default::default(),
            near_misses: NearMisses::default(),
            drawn: None,
        }
    }

    /// From now on, never gives a string twice, in one sample or across several.
    #[must_use]
    pub fn distinct(mut self) -> Self {
        self.drawn.get_or_insert_default();
        self
    }

    /// `count` strings that are accepted if `label` is true, and rejected if it is false.
    pub fn strings(
        &mut self,
        label: bool,
        count: usize,
        lengths: RangeInclusive<usize>,
    ) -> Result<Corpus, Error> {
        check_request(count, &lengths)?;
        let mut corpus = Corpus::new(self.dfa.alphabet().clone());
        if count == 0 {
            return Ok(corpus);
        }
        let graph = || Graph::of_strings(self.dfa, label);
        let walks = Walks::prepared(&mut self.walks[usize::from(label)], graph, *lengths.end())?;
        let mut open = shuffled(&lengths, &mut self.random);
        open.retain(|&length| walks.paths(length) > 0);
        if open.is_empty() {
            return Err(Error::NoString { label, lengths });
        }
        let left = |drawn: &Drawn, length| walks.paths(length) - drawn.count(label, length);
        if let Some(drawn) = &self.drawn {
            let available = open.iter().map(|&length| left(drawn, length));
            let (wanted, available) = (count, available.fold(0, usize::saturating_add));
            if available < wanted {
                return Err(Error::TooFewStrings {
                    label,
                    lengths,
                    wanted,
                    available,
                });
            }
        }

        let mut pair = Default::default();
        take_turns(open, count, |length| {
            if self.drawn.as_ref().is_some_and(|d| left(d, length) == 0) {
                return Ok(false);
            }
            walks.draw(length, &mut self.random, &mut pair);
            while self
                .drawn
                .as_mut()
                .is_some_and(|d| !d.insert(label, &pair[0]))
            {
                walks.draw(length, &mut self.random, &mut pair);
            }
            corpus.push(&pair[0])?;
            Ok(true)
        })?;
        Ok(corpus)
    }

    /// `count` labelled strings in a random order. Half are accepted, as is any odd one.
    pub fn balanced(
        &mut self,
        count: usize,
        lengths: RangeInclusive<usize>,
    ) -> Result<Dataset, Error> {
        check_request(count, &lengths)?;
        let accepted = self.strings(true, count.div_ceil(2), lengths.clone())?;
        let rejected = self.strings(false, count / 2, lengths)?;
        mix(accepted, &rejected, &mut self.random)
    }

    /// Twice `pairs` labelled strings: an accepted one of one of these `lengths`, then a rejected
    /// one that a single insertion, deletion or substitution makes of it, and so on.
    ///
    /// Within a length, every choice of a string and such an edit is equally likely. A
    /// [distinct](Self::distinct) sampler leaves a length once 2,000 pairs in a row repeat a string.
    ///
    /// ```
    /// use subreg_automata::{DEFAULT_BUDGET, Dfa};
    /// use subreg_synth::Sampler;
    ///
    /// let has_a = Dfa::from_att("0 0 b\n0 1 a\n1 1 a\n1 1 b\n1\n", DEFAULT_BUDGET)?;
    /// let pair = Sampler::new(&has_a, 1).near_misses(1, 100..=100)?;
    /// assert_eq!(pair.labels(), Some(&[true, false][..]));
    ///
    /// // Only a string with a single `a` is one edit from having none.
    /// let texts = pair.corpus().iter().flat_map(|word| word.texts());
    /// assert_eq!(texts.filter(|&text| text == "a").count(), 1);
    /// # Ok::<(), subreg_synth::Error>(())
    /// ```
    pub fn near_misses(
        &mut self,
        pairs: usize,
        lengths: RangeInclusive<usize>,
    ) -> Result<Dataset, Error> {
        check_request(pairs.saturating_mul(2), &lengths)?;
        let mut corpus = Corpus::new(self.dfa.alphabet().clone());
        let mut pair = Default::default();
        let found = take_turns(shuffled(&lengths, &mut self.random), pairs, |length| {
            let (source, lengths) = (&mut self.near_misses, (length, *lengths.end()));
            for _ in 0..PATIENCE {
                if !source.draw(self.dfa, lengths, &mut self.random, &mut pair)? {
                    break;
                }
                if self.drawn.as_mut().is_none_or(|d| d.insert_pair(&pair)) {
                    pair.iter().try_for_each(|string| corpus.push(string))?;
                    return Ok(true);
                }
            }
            Ok(false)
        })?;
        if found < pairs {
            return Err(Error::TooFewPairs {
                lengths,
                wanted: pairs,
                found,
            });
        }
        label(corpus, [true, false].repeat(pairs))
    }
}

fn check_request(count: usize, lengths: &RangeInclusive<usize>) -> Result<(), Error> {
    WORD_LENGTH.check(*lengths.end())?;
    Ok(limits::SAMPLE.check(count.saturating_mul(lengths.end() + 2))?)
}

/// The lengths in a random order, so that a small sample favours none.
fn shuffled(lengths: &RangeInclusive<usize>, random: &mut Random) -> Vec<usize> {
    let order = random.permutation(lengths.clone().count());
    order.into_iter().map(|at| lengths.start() + at).collect()
}

/// Lets the lengths `draw` in turn until `count` draws succeed, and returns how many did. A
/// length that fails has no more turns.
fn take_turns(
    lengths: Vec<usize>,
    count: usize,
    mut draw: impl FnMut(usize) -> Result<bool, Error>,
) -> Result<usize, Error> {
    let mut queue = VecDeque::from(lengths);
    let mut done = 0;
    while done < count
        && let Some(length) = queue.pop_front()
    {
        if draw(length)? {
            queue.push_back(length);
            done += 1;
        }
    }
    Ok(done)
}

/// The strings of both labels, in a random order.
pub(crate) fn mix(
    mut accepted: Corpus,
    rejected: &Corpus,
    random: &mut Random,
) -> Result<Dataset, Error> {
    let first_rejected = accepted.len();
    accepted.append(rejected)?;
    let order = random.permutation(accepted.len());
    let labels = order.iter().map(|&row| row < first_rejected).collect();
    label(accepted.select(order), labels)
}

fn label(corpus: Corpus, labels: Vec<bool>) -> Result<Dataset, Error> {
    let tokenizer = Tokenizer::for_alphabet(corpus.alphabet());
    Ok(Dataset::new(corpus, tokenizer).with_labels(labels)?)
}
