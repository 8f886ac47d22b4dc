//! The four layered crates, composed with no facade: sample, extract, fit and measure.
//!
//!     cargo run -p subreg --example layered

use subreg_classes::Sp;
use subreg_core::{Families, FeatureMap};
use subreg_linear::{Logistic, Metrics, Problem};
use subreg_synth::Generator;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let language = Generator::sp2();
    let (train, test) = (language.generate(1000, 1)?, language.generate(1000, 2)?);
    println!("{}", language.grammar());

    let features = FeatureMap::fit(&Families::new().with(Sp::new(2)), train.corpus())?;
    let rows = features.rows(train.corpus())?;
    let problem = Problem::new(&rows, train.labels().ok_or("no labels")?)?;
    let model = Logistic::new().fit(&problem)?.model;

    let mut weights: Vec<_> = features.names().zip(model.weights()).collect();
    weights.sort_by(|a, b| a.1.total_cmp(b.1));
    for (name, weight) in &weights[..4] {
        println!("{weight:+.2}  {name}");
    }

    let scores = model.scores(&features.rows(test.corpus())?);
    let metrics = Metrics::new(&scores, test.labels().ok_or("no labels")?, None)?;
    println!(
        "accuracy on new strings: {}",
        metrics.confusion().accuracy()
    );
    Ok(())
}
