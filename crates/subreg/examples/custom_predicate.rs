//! A predicate of your own: trained, explained, saved and reloaded.
//!
//! Reduplication is beyond every subregular class, but one predicate brings it within reach. The
//! learner finds the rest of the grammar by itself.
//!
//!     cargo run -p subreg --example custom_predicate

use subreg::prelude::*;

/// The word is some string, twice.
struct Reduplicated;

impl Predicate for Reduplicated {
    fn name(&self) -> String {
        "reduplicated".into()
    }

    fn holds(&self, word: Word<'_>) -> bool {
        let (first, second) = word.symbols().split_at(word.len() / 2);
        first == second
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // A word is well formed if it is reduplicated and does not start with ŋ.
    let syllables = ["ta", "ki", "mu", "ŋa", "ŋi", "tu"];
    let stems: Vec<_> = syllables
        .iter()
        .flat_map(|a| syllables.map(|b| format!("{a}{b}")))
        .collect();
    let pairs = stems.iter().flat_map(|a| stems.iter().map(move |b| (a, b)));
    let rows = pairs.map(|(a, b)| (format!("{a}{b}"), a == b && !a.starts_with('ŋ')));
    let data = Dataset::labelled(rows, Tokenizer::Characters)?;

    let model = Trainer::new().predicate(Reduplicated).train(&data)?;
    println!("{model}");
    println!("{}", model.explain("takitamu")?);

    // The file holds the predicate's name. A registry supplies its code.
    let directory = tempfile::tempdir()?;
    let path = directory.path().join("model.json");
    model.save(&path)?;
    let reloaded = Model::load_with(&path, &Registry::new().with_predicate(Reduplicated))?;
    for word in ["mukitamukita", "mukitamukitu", "ŋakituŋakitu"] {
        println!("{word}: {}", reloaded.accepts(word)?);
    }
    Ok(())
}
