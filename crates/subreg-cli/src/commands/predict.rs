use std::{collections::BTreeSet, path::PathBuf};

use anyhow::Result;
use serde_json::json;
use subreg::{
    Model, Word,
    classes::quote,
    data::{Delimiter, escape_cell},
};

use crate::{
    input::{Judge, Reading},
    output::{NAMED_SYMBOLS, Output},
};

/// Label and score strings, a row of TSV for each, in order
///
/// The columns are string, label, score and unseen: the symbols that the model has not seen. Any
/// amount of input streams through in constant memory.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  subreg predict model.json words.txt
  echo saʃi | subreg predict grammar.subreg
  subreg predict model.json wugs.txt --score tier")]
pub(crate) struct Args {
    #[command(flatten)]
    judge: Judge,

    /// The strings, alone or as a column of a table
    #[arg(default_value = "-")]
    file: PathBuf,

    #[command(flatten)]
    reading: Reading,
}

impl Args {
    pub(crate) fn run(self, out: &mut Output) -> Result<()> {
        let model = self.judge.load(Some(&self.file))?;
        let batches = self.reading.reader_for(&model).stream(&self.file)?;
        if let Some(layout) = batches.layout() {
            out.note(format_args!("{}: {layout}", self.file.display()));
        }
        let (opening, closing) = match out.json {
            true => ("{\"predictions\": [", "\n]}\n"),
            false => ("string\tlabel\tscore\tunseen\n", ""),
        };
        out.write(|out| out.write_all(opening.as_bytes()))?;

        let (mut all_unseen, mut rows, mut separator) = (BTreeSet::new(), String::new(), "\n");
        for batch in batches {
            let batch = batch?;
            let corpus = batch.corpus();
            let new_symbols = corpus.alphabet().texts().skip(model.alphabet().len());
            let any_unseen = new_symbols.len() > 0;
            if all_unseen.len() <= NAMED_SYMBOLS {
                all_unseen.extend(new_symbols.map(String::from));
            }
            rows.clear();
            for ((text, word), score) in batch.texts().zip(corpus.iter()).zip(model.scores(corpus)?)
            {
                let unseen = if any_unseen {
                    unseen(&model, word)
                } else {
                    Vec::new()
                };
                if out.json {
                    let row = json!({"string": text, "label": score > 0.0, "score": score, "unseen": unseen});
                    rows += &format!("{}  {row}", std::mem::replace(&mut separator, ",\n"));
                } else {
                    push_row(&mut rows, text, score, &unseen);
                }
            }
            // Whoever feeds a pipe may be waiting for these answers.
            out.write(|out| out.write_all(rows.as_bytes()).and_then(|()| out.flush()))?;
        }
        out.warn_unseen(all_unseen);
        out.write(|out| out.write_all(closing.as_bytes()))
    }
}

fn unseen<'a>(model: &Model, word: Word<'a>) -> Vec<&'a str> {
    Vec::from_iter(model.unseen(word).collect::<BTreeSet<_>>())
}

fn push_row(rows: &mut String, text: &str, score: f64, unseen: &[&str]) {
    rows.push_str(&escape_cell(text, Delimiter::TAB));
    rows.push_str(if score > 0.0 { "\ttrue\t" } else { "\tfalse\t" });
    rows.push_str(ryu::Buffer::new().format(score));
    rows.push('\t');
    if !unseen.is_empty() {
        let quoted: Vec<_> = unseen
            .iter()
            .map(|symbol| quote(symbol).to_string())
            .collect();
        rows.push_str(&escape_cell(&quoted.join(" "), Delimiter::TAB));
    }
    rows.push('\n');
}
