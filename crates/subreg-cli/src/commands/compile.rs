use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::ValueEnum;
use serde_json::json;

use crate::{
    input::{self, Budget},
    output::{Output, check_destination},
};

/// Write a language's minimal automaton, as AT&T text for OpenFST or as DOT for Graphviz
#[derive(clap::Args)]
#[command(after_help = "Examples:
  subreg compile model.json -o language.att --symbol-table language.syms
  subreg compile grammar.subreg --format dot | dot -Tsvg > language.svg")]
pub(crate) struct Args {
    /// A model, a grammar or an AT&T automaton
    lang: PathBuf,

    /// Where to write it, ending in .att or .dot [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The format [default: by the file's ending, or else att]
    #[arg(long, value_enum)]
    format: Option<Format>,

    /// Also write the symbol table that fstcompile needs
    #[arg(long, value_name = "FILE")]
    symbol_table: Option<PathBuf>,

    #[command(flatten)]
    budget: Budget,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Att,
    #[value(alias = "gv")]
    Dot,
}

impl Args {
    pub(crate) fn run(self, out: &mut Output) -> Result<()> {
        let file = self.output.as_deref().filter(|path| !input::is_stdin(path));
        for output in file.into_iter().chain(self.symbol_table.as_deref()) {
            check_destination(output, [&*self.lang])?;
        }
        ensure!(
            file.is_none() || file != self.symbol_table.as_deref(),
            "--symbol-table and -o need a file each"
        );
        let ending = file
            .and_then(|path| path.extension())
            .map(|e| e.to_string_lossy());
        let format = match (
            self.format,
            ending.as_ref().map(|ending| Format::from_str(ending, true)),
        ) {
            (Some(format), _) | (None, Some(Ok(format))) => format,
            (None, None) => Format::Att,
            (None, Some(Err(_))) => {
                bail!("end the output's name in .att or .dot, or give --format")
            }
        };

        let model = input::language(&self.lang)?;
        let dfa = out
            .progress("compiling")
            .during(|| model.to_dfa(self.budget.states))?;
        let text = match format {
            Format::Att => dfa.to_att()?,
            Format::Dot => dfa.to_dot(),
        };
        if let Some(path) = &self.symbol_table {
            let symbols = dfa.att_symbols()?;
            out.write_to(Some(path), |out| out.write_all(symbols.as_bytes()))?;
        }
        let (states, symbols) = (dfa.live_states(), dfa.alphabet().len());
        if file.is_none() {
            return out.result(
                || json!({"states": states, "symbols": symbols, "automaton": text}),
                || text.clone(),
            );
        }
        out.write_to(file, |out| out.write_all(text.as_bytes()))?;
        out.result(
            || json!({"states": states, "symbols": symbols}),
            || format!("{states} states over {symbols} symbols, not counting a dead state\n"),
        )
    }
}
