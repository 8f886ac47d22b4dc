//! Uniform samples of any automaton's language.

use std::ops::RangeInclusive;

use hashbrown::{HashMap, HashSet};
use subreg_automata::Dfa;
use subreg_core::{Corpus, Dataset, Symbol, Tokenizer, limits::WORD_LENGTH};

use crate::{
    Error,
    graph::Graph,
    limits,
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
    /// The walks for rejected strings, accepted strings and near misses, each made at first need.
    walks: [Option<Walks>; 3],
    drawn: Option<Drawn>,
}

/// The place of the near misses in [`Sampler::walks`].
const NEAR_MISSES: usize = 2;

impl<'a> Sampler<'a> {
    /// A sampler whose draws are independent, so that a string may come more than once.
    pub fn new(dfa: &'a Dfa, seed: u64) -> Self {
        Self {
            dfa,
            random: Random::new(seed, Purpose::Strings),
            walks: Default::default(),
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
        let walks = prepared(&mut self.walks[usize::from(label)], graph, *lengths.end())?;
        let open = open_lengths(&lengths, |length| walks.paths(length), &mut self.random);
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
    /// Within a length, every choice of a string and such an edit is equally likely.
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
        let steps = lengths.end() + 1;
        let graph = || Graph::of_near_misses(self.dfa, steps);
        let walks = prepared(&mut self.walks[NEAR_MISSES], graph, steps)?;
        let open = open_lengths(&lengths, |length| walks.paths(length + 1), &mut self.random);

        let mut corpus = Corpus::new(self.dfa.alphabet().clone());
        let mut pair = Default::default();
        let found = take_turns(open, pairs, |length| {
            let is_new = (0..PATIENCE).any(|_| {
                walks.draw(length + 1, &mut self.random, &mut pair);
                self.drawn.as_mut().is_none_or(|d| d.insert_pair(&pair))
            });
            if is_new {
                pair.iter().try_for_each(|string| corpus.push(string))?;
            }
            Ok(is_new)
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

fn prepared(
    walks: &mut Option<Walks>,
    graph: impl FnOnce() -> Result<Graph, Error>,
    steps: usize,
) -> Result<&Walks, Error> {
    let walks = match walks {
        Some(walks) => walks,
        None => walks.insert(Walks::new(graph()?)),
    };
    walks.prepare(steps)?;
    Ok(walks)
}

/// The lengths that have a path, shuffled so that a small sample favours none.
fn open_lengths(
    lengths: &RangeInclusive<usize>,
    paths: impl Fn(usize) -> usize,
    random: &mut Random,
) -> Vec<usize> {
    let open: Vec<_> = lengths.clone().filter(|&n| paths(n) > 0).collect();
    let order = random.permutation(open.len());
    order.into_iter().map(|at| open[at]).collect()
}

/// Lets the lengths `draw` in turn until `count` draws succeed, and returns how many did. A
/// length that fails has no more turns.
fn take_turns(
    lengths: Vec<usize>,
    count: usize,
    mut draw: impl FnMut(usize) -> Result<bool, Error>,
) -> Result<usize, Error> {
    let mut queue = std::collections::VecDeque::from(lengths);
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

/// The strings that may not come again.
#[derive(Clone, Debug, Default)]
struct Drawn {
    strings: HashSet<Box<[Symbol]>>,
    /// How many have each label and length.
    counts: HashMap<(bool, usize), usize>,
}

impl Drawn {
    fn count(&self, label: bool, length: usize) -> usize {
        self.counts.get(&(label, length)).copied().unwrap_or(0)
    }

    /// Adds `string` if it is new, and says whether it was.
    fn insert(&mut self, label: bool, string: &[Symbol]) -> bool {
        let is_new = self.strings.insert(string.into());
        *self.counts.entry((label, string.len())).or_default() += usize::from(is_new);
        is_new
    }

    /// Adds both strings if both are new, and says whether they were.
    fn insert_pair(&mut self, [accepted, rejected]: &[Vec<Symbol>; 2]) -> bool {
        !self.strings.contains(&rejected[..])
            && self.insert(true, accepted)
            && self.insert(false, rejected)
    }
}
