//! The synthetic tasks of Hayashi and Kamigaito, for any grammar.

use std::ops::RangeInclusive;

use subreg_automata::{DEFAULT_BUDGET, Dfa};
use subreg_classes::Grammar;
use subreg_core::{Dataset, Predicate, Symbol, Word};

use crate::{
    Error, Sampler,
    edit::falsify,
    random::{Purpose, Random},
    sampler::label,
};

/// How many lines are tried on one string, and how many ways to break each.
const ATTEMPTS: usize = 16;

/// What a [`Generator`] starts from when it breaks a line of its grammar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Negatives {
    /// A random string, so that a forbidden gram or subsequence is planted in noise. This is the
    /// way of the SL and SP tasks.
    Planted,
    /// An accepted string, so that the negative is a small edit away. This is the way of the LTT
    /// task.
    Edited,
}

/// Labelled data for a grammar, in which each line has its share of the negatives.
///
/// Positives are uniform for their length. For a negative, one line is chosen and symbols are
/// overwritten until it is false, so length tells nothing of the label. Where no edit is found, a
/// uniform rejected string stands in. Every label is the string's true membership.
///
/// ```
/// use subreg_synth::{Generator, Negatives};
///
/// let grammar = "alphabet: p b a\n!<b $>\n!<p b>".parse()?;
/// let devoicing = Generator::new(grammar, 4..=8, Negatives::Planted)?;
/// let data = devoicing.generate(100, 1)?;
/// assert_eq!(data.labels().unwrap(), devoicing.dfa().accepts_all(data.corpus()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    grammar: Grammar,
    dfa: Dfa,
    lengths: RangeInclusive<usize>,
    negatives: Negatives,
}

impl Generator {
    /// A generator of strings of these `lengths`. The grammar must compile within
    /// [`DEFAULT_BUDGET`].
    pub fn new(
        grammar: Grammar,
        lengths: RangeInclusive<usize>,
        negatives: Negatives,
    ) -> Result<Self, Error> {
        let dfa = Dfa::compile(grammar.alphabet(), grammar.formula(), DEFAULT_BUDGET)?;
        Ok(Self {
            grammar,
            dfa,
            lengths,
            negatives,
        })
    }

    /// The SL₃ task: six forbidden trigrams, two of them at a boundary, at lengths 5 to 15.
    pub fn sl3() -> Self {
        let text = "alphabet: a b c d
            !<a b a> & !<b b b> & !<c a d> & !<d c c> & !<^ a b> & !<c d $>";
        Self::preset(text, 5..=15, Negatives::Planted)
    }

    /// The SP₂ task: no `c` after an `a` and no `d` after a `b`, at lengths 6 to 18.
    pub fn sp2() -> Self {
        let text = "alphabet: a b c d
            !<a .. c> & !<b .. d>";
        Self::preset(text, 6..=18, Negatives::Planted)
    }

    /// The LTT₂ task: `a` first and at least twice, `b b` at most once, and no final `c`, at
    /// lengths 5 to 15.
    pub fn ltt2() -> Self {
        let text = "alphabet: a b c
            <a> >= 2 & <^ a> & !(<b b> >= 2) & !<c $>";
        Self::preset(text, 5..=15, Negatives::Edited)
    }

    fn preset(text: &str, lengths: RangeInclusive<usize>, negatives: Negatives) -> Self {
        let grammar = text.parse().expect("a preset is in the notation");
        Self::new(grammar, lengths, negatives).expect("a preset is small")
    }

    /// The language.
    pub fn grammar(&self) -> &Grammar {
        &self.grammar
    }

    /// The language, compiled.
    pub fn dfa(&self) -> &Dfa {
        &self.dfa
    }

    /// `count` labelled strings in a random order. Half are accepted, as is any odd one. They are
    /// drawn independently, so a string may come twice.
    pub fn generate(&self, count: usize, seed: u64) -> Result<Dataset, Error> {
        let mut sampler = Sampler::new(&self.dfa, seed);
        let mut strings = |label, count| sampler.strings(label, count, self.lengths.clone());
        let positives = count.div_ceil(2);
        let mut corpus = strings(true, positives)?;
        let stand_ins = strings(false, count / 2)?;
        let originals = strings(self.negatives == Negatives::Edited, count / 2)?;

        let mut random = Random::new(seed, Purpose::Edits);
        for (original, stand_in) in originals.iter().zip(stand_ins.iter()) {
            let broken = (0..ATTEMPTS).find_map(|_| self.break_a_line(original, &mut random));
            corpus.push(broken.as_deref().unwrap_or(stand_in.symbols()))?;
        }
        let order = random.shuffled(0..count);
        let labels = order.iter().map(|&row| row < positives).collect();
        label(corpus.select(order), labels)
    }

    fn break_a_line(&self, original: Word<'_>, random: &mut Random) -> Option<Vec<Symbol>> {
        let (alphabet, lines) = (self.grammar.alphabet(), self.grammar.formula().conjuncts());
        let line = random.choose(lines)?;
        let mut start = original.symbols().to_vec();
        if self.negatives == Negatives::Planted {
            random.fill(&mut start, alphabet.len());
            return falsify(line, start, alphabet, random);
        }
        // A negative that breaks no other line shows best what this one says.
        let mut broken = None;
        for _ in 0..ATTEMPTS {
            let Some(edited) = falsify(line, start.clone(), alphabet, random) else {
                break;
            };
            let word = Word::new(broken.insert(edited), alphabet);
            let mut failing = lines
                .iter()
                .filter(|l| !l.eval(&mut |atom| atom.holds(word)));
            if failing.nth(1).is_none() {
                break;
            }
        }
        broken
    }
}
