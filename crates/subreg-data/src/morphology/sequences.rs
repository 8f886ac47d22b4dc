use std::{fmt, fs, io, path::Path};

use hashbrown::HashMap;
use subreg_core::{Corpus, Dataset, Tokenizer, write_atomically};

use crate::{Delimiter, Error, escape_cell};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Example {
    pub(super) word: String,
    /// The affixes, joined by `;`.
    sequence: String,
    label: bool,
}

impl Example {
    pub(super) fn new(word: &str, affixes: &[String], label: bool) -> Self {
        Self {
            word: word.into(),
            sequence: affixes.join(";"),
            label,
        }
    }
}

/// Labelled affix sequences in three parts: train, dev and test. No word is in two of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sequences {
    pub(super) parts: [Vec<Example>; 3],
    pub(super) words: usize,
    pub(super) affixes: usize,
    pub(super) sequences: usize,
    pub(super) attested_negatives: usize,
}

impl Sequences {
    /// The names of the files that [`save`](Self::save) writes.
    pub const FILES: [&str; 3] = ["train.csv", "dev.csv", "test.csv"];

    /// Train, dev and test, each as a [`Reader`](crate::Reader) reads its saved file.
    pub fn datasets(&self) -> Result<[Dataset; 3], Error> {
        let [train, dev, test] = self.parts.each_ref().map(|rows| {
            let sequences = rows.iter().map(|row| &row.sequence);
            let corpus = Corpus::parse(sequences, &Tokenizer::Separator(';'))?;
            let tokenizer = Tokenizer::for_alphabet(corpus.alphabet());
            Dataset::new(corpus, tokenizer).with_labels(rows.iter().map(|row| row.label).collect())
        });
        Ok([train?, dev?, test?])
    }

    /// Writes the three [`FILES`](Self::FILES) in `directory`, which is made if need be. Their
    /// columns are `word,affix_seq,label`. No file is replaced until all three are written.
    pub fn save(&self, directory: impl AsRef<Path>) -> Result<(), Error> {
        let directory = directory.as_ref();
        let saved = fs::create_dir_all(directory).and_then(|()| self.save_from(0, directory));
        saved.map_err(|error| Error::from(error).in_file(&directory.display().to_string()))
    }

    fn save_from(&self, part: usize, directory: &Path) -> io::Result<()> {
        let Some(rows) = self.parts.get(part) else {
            return Ok(());
        };
        write_atomically(directory.join(Self::FILES[part]), |out| {
            writeln!(out, "word,affix_seq,label")?;
            for row in rows {
                let cells = [&row.word, &row.sequence];
                let [word, sequence] = cells.map(|cell| escape_cell(cell, Delimiter::COMMA));
                writeln!(out, "{word},{sequence},{}", u8::from(row.label))?;
            }
            out.flush()?;
            self.save_from(part + 1, directory)
        })
    }

    /// The sizes, and the figures against which to read a model's accuracy.
    pub fn summary(&self) -> Summary {
        let [train, _, test] = &self.parts;
        let (train_votes, test_votes) = (votes(train), votes(test));
        let share = |test_passes: &dyn Fn(&Example) -> bool| {
            let passed = test.iter().filter(|row| test_passes(row)).count();
            (!test.is_empty()).then(|| passed as f64 / test.len() as f64)
        };
        let is_right = |votes: &HashMap<&str, isize>, row: &Example| {
            votes.get(&*row.sequence).is_some_and(|&lead| lead > 0) == row.label
        };
        Summary {
            words: self.words,
            affixes: self.affixes,
            sequences: self.sequences,
            attested_negatives: self.attested_negatives,
            rows: self.parts.each_ref().map(Vec::len),
            best_accuracy: share(&|row| is_right(&test_votes, row)),
            lookup_accuracy: share(&|row| is_right(&train_votes, row)),
            seen_in_training: share(&|row| train_votes.contains_key(&*row.sequence)),
        }
    }
}

/// For each sequence, its positive rows less its negative ones.
fn votes(rows: &[Example]) -> HashMap<&str, isize> {
    let mut votes = HashMap::new();
    for row in rows {
        *votes.entry(&*row.sequence).or_default() += if row.label { 1 } else { -1 };
    }
    votes
}

/// What [`Sequences`] hold, and how hard their test is. It prints as a few lines for the user.
/// The shares are of the test rows, and are `None` if there are none.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The lexicon's words that have affixes.
    pub words: usize,
    /// Its distinct affixes.
    pub affixes: usize,
    /// Its distinct affix sequences.
    pub sequences: usize,
    /// The negatives made that are some word's real sequence, whether kept or dropped.
    pub attested_negatives: usize,
    /// The rows of train, dev and test.
    pub rows: [usize; 3],
    /// The accuracy that no classifier can pass, since one sequence may have both labels.
    pub best_accuracy: Option<f64>,
    /// The accuracy of giving a sequence its usual label in training, or false if it is new.
    pub lookup_accuracy: Option<f64>,
    /// The share of test rows whose sequence is in training.
    pub seen_in_training: Option<f64>,
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            words,
            affixes,
            sequences,
            rows: [train, dev, test],
            ..
        } = self;
        writeln!(
            f,
            "{words} words with {affixes} affixes in {sequences} distinct sequences"
        )?;
        writeln!(f, "{:<33}{train} train, {dev} dev, {test} test", "rows")?;
        write!(
            f,
            "{:<33}{}",
            "negatives found to be attested", self.attested_negatives
        )?;
        for (name, share) in [
            ("best possible accuracy", self.best_accuracy),
            ("lookup-table baseline", self.lookup_accuracy),
            ("test sequences seen in training", self.seen_in_training),
        ] {
            match share {
                Some(share) => write!(f, "\n{name:<33}{share:.3}")?,
                None => write!(f, "\n{name:<33}no test rows")?,
            }
        }
        Ok(())
    }
}
