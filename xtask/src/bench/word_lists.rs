//! Learning from a plain word list.

use anyhow::Result;
use subreg::{automata::DEFAULT_BUDGET, prelude::*, synth::Sampler};

use super::{
    measure::Bench,
    table::{comparison, comparisons},
    tasks::write_strings,
};

const HARMONY: &str = "alphabet: a o u e i y p t k b d g m n s l r
    !([a o u e i y]<a e> | [a o u e i y]<o i> | [a o u e i y]<u y>)
    !([a o u e i y]<e a> | [a o u e i y]<i o> | [a o u e i y]<y u>)";

pub(super) fn run(bench: &Bench<'_>) -> Result<()> {
    let dfa = HARMONY.parse::<Model>()?.to_dfa(DEFAULT_BUDGET)?;
    let words = Sampler::new(&dfa, 0)
        .distinct()
        .strings(true, 50_000, 4..=12)?;
    write_strings(
        &Dataset::new(words, Tokenizer::Characters),
        &bench.path("words.txt"),
    )?;

    comparisons("50,000 words of 4-12 letters out of 17");
    for (family, k) in [("sl", "2"), ("sl", "3"), ("sp", "2"), ("tsl", "2")] {
        let class = format!("{family}:{k}");
        if bench.wants(&class) {
            let train = "train words.txt -o model.json --learner attested --class";
            let ours = bench.program(&bench.subreg(train, &[&class]))?;
            let (theirs, _) = bench.python("sigmapie", &["words.txt", family, k])?;
            comparison(&format!("attested {class}"), "SigmaPie", [ours, theirs], "");
        }
    }
    Ok(())
}
