//! The arguments that say how to read a data file or a language.

use std::{
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
};

use anyhow::{Context, Error, Result, ensure};
use clap::ValueEnum;
use subreg::{
    Class, Model, Reader, Registry,
    automata::{self, DEFAULT_BUDGET},
    base::{Alphabet, FeatureTable},
    data::{Column, Delimiter, Encoding, Symbols, Table, describe_missing},
    learn::{self, Score},
};

use crate::output::{Output, tell};

#[derive(clap::Args)]
#[command(next_help_heading = "Reading data (inferred unless given)")]
pub(crate) struct Reading {
    /// The column of strings, by name or by number from 1
    #[arg(long, value_name = "COLUMN")]
    string_column: Option<Column>,

    /// The column of labels, or `none`
    #[arg(long, value_name = "COLUMN")]
    label_column: Option<Column>,

    /// The column of counts, or `none`
    #[arg(long, value_name = "COLUMN")]
    count_column: Option<Column>,

    /// The column of ratings, or `none`
    #[arg(long, value_name = "COLUMN")]
    rating_column: Option<Column>,

    /// The column that says who gave each rating, or `none`
    #[arg(long, value_name = "COLUMN")]
    subject_column: Option<Column>,

    /// What separates columns: tab, comma, semicolon, space, none, or a character
    #[arg(long)]
    delimiter: Option<Delimiter>,

    /// The file has a header
    #[arg(long, conflicts_with = "no_header")]
    header: bool,

    /// Every row is data
    #[arg(long)]
    no_header: bool,

    /// How strings divide: characters, spaces, or the character between symbols
    #[arg(long, value_name = "HOW")]
    symbols: Option<Symbols>,

    /// The encoding of a file with no byte-order mark [default: utf-8]
    #[arg(long)]
    encoding: Option<Encoding>,

    /// The sheet of a workbook, by name or by number from 1
    #[arg(long)]
    sheet: Option<String>,
}

impl Reading {
    pub(crate) fn reader(&self) -> Reader {
        fn set<T: Clone>(
            reader: Reader,
            value: &Option<T>,
            setter: fn(Reader, T) -> Reader,
        ) -> Reader {
            value.iter().cloned().fold(reader, setter)
        }
        let header = (self.header || self.no_header).then_some(self.header);
        let mut reader = set(Reader::new(), &header, Reader::header);
        reader = set(reader, &self.string_column, Reader::string_column);
        reader = set(reader, &self.label_column, Reader::label_column);
        reader = set(reader, &self.count_column, Reader::count_column);
        reader = set(reader, &self.rating_column, Reader::rating_column);
        reader = set(reader, &self.subject_column, Reader::subject_column);
        reader = set(reader, &self.delimiter, Reader::delimiter);
        reader = set(reader, &self.symbols, Reader::symbols);
        reader = set(reader, &self.encoding, Reader::encoding);
        set(reader, &self.sheet, Reader::sheet)
    }

    /// Only the encoding applies to a feature table: the other options describe the data file.
    pub(crate) fn feature_table(&self, path: &Path) -> Result<FeatureTable> {
        let reader = self
            .encoding
            .iter()
            .cloned()
            .fold(Reader::new(), Reader::encoding);
        Ok(reader.read_feature_table(path)?)
    }

    /// A reader that splits strings into the symbols of `model`.
    pub(crate) fn reader_for(&self, model: &Model) -> Reader {
        self.reader().for_model(model.tokenizer(), model.alphabet())
    }

    /// Reads strings for `model` to judge, and warns of the symbols that it has not seen.
    pub(crate) fn read_for(&self, model: &Model, path: &Path, out: &Output) -> Result<Table> {
        let table = read(&self.reader_for(model), path, out)?;
        out.warn_unseen(unseen_symbols(model, &table));
        Ok(table)
    }
}

pub(crate) fn unseen_symbols<'a>(model: &Model, table: &'a Table) -> Vec<&'a str> {
    let symbols = table.dataset().corpus().alphabet().texts();
    symbols
        .filter(|text| model.alphabet().get(text).is_none())
        .collect()
}

/// Reads a data file, and says how.
pub(crate) fn read(reader: &Reader, path: &Path, out: &Output) -> Result<Table> {
    let table = out.progress("reading").during(|| reader.read(path))?;
    out.note(format_args!("{}: {}", table.name(), table.layout()));
    Ok(table)
}

pub(crate) fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// Opens a model, a grammar or an automaton of at most `budget` states.
pub(crate) fn language(path: &Path, budget: usize) -> Result<Model> {
    let open = |bytes: io::Result<Vec<u8>>| -> Result<_> {
        Ok(Model::from_bytes_within(&bytes?, &Registry::new(), budget)?)
    };
    if !is_stdin(path) {
        return open(fs::read(path)).with_context(|| path.display().to_string());
    }
    let mut bytes = Vec::new();
    open(io::stdin().read_to_end(&mut bytes).map(|_| bytes)).context("standard input")
}

/// Refuses a tier that names none of the symbols of `source`, and warns if it names others too.
pub(crate) fn check_tiers<'a>(
    classes: impl IntoIterator<Item = &'a Class>,
    alphabet: &Alphabet,
    source: &str,
) -> Result<()> {
    for class in classes {
        let Class::Tsl(family) = class else { continue };
        let listed = family.tier().listed();
        let absent = listed.iter().filter(|text| alphabet.get(text).is_none());
        let absent: Vec<_> = absent.map(String::as_str).collect();
        if !absent.is_empty() {
            let lack = format!(
                "{source} lacks {}",
                describe_missing(absent.iter().copied(), alphabet)
            );
            ensure!(
                absent.len() < listed.len(),
                "no symbol of the tier of `{class}` occurs: {lack}; spell them as it does, with spaces between, as in 'tsl:2:a e i'"
            );
            tell(format_args!(
                "warning: not every symbol of the tier of `{class}` occurs: {lack}"
            ));
        }
    }
    Ok(())
}

/// The language that judges some strings.
#[derive(clap::Args)]
pub(crate) struct Judge {
    /// A model, a grammar or an AT&T automaton
    #[arg(value_name = "LANG")]
    pub(crate) path: PathBuf,

    /// The kind of score, for a model of a word list
    #[arg(long, value_enum, default_value_t)]
    score: ScoreKind,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum ScoreKind {
    /// The whole word's log-probability
    #[default]
    Total,
    /// The same for each symbol, to compare words of different lengths
    PerSymbol,
    /// How well the symbols on the tier go together, which shows harmony
    Tier,
}

impl Judge {
    /// `data` is where the strings will come from, if that is a file.
    pub(crate) fn load(&self, data: Option<&Path>) -> Result<Model> {
        let clash = is_stdin(&self.path) && data.is_some_and(is_stdin);
        ensure!(
            !clash,
            "the language and the strings cannot both be on standard input"
        );
        Ok(
            language(&self.path, DEFAULT_BUDGET)?.with_score(match self.score {
                ScoreKind::Total => Score::Total,
                ScoreKind::PerSymbol => Score::PerSymbol,
                ScoreKind::Tier => Score::Tier,
            })?,
        )
    }
}

#[derive(clap::Args)]
pub(crate) struct Budget {
    /// The most states that any automaton on the way may have
    #[arg(long = "budget", value_name = "STATES", default_value_t = DEFAULT_BUDGET)]
    pub(crate) states: usize,
}

impl Budget {
    /// Names the flag, if `error` is that the budget ran out.
    pub(crate) fn blame(error: Error) -> Error {
        let cause = match error.downcast_ref() {
            Some(learn::Error::Automata(cause)) => Some(cause),
            _ => error.downcast_ref(),
        };
        match cause {
            Some(automata::Error::Budget { .. }) => error.context("--budget is too low"),
            _ => error,
        }
    }
}
