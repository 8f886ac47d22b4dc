//! Accuracy against training size and label noise, for three languages.

use std::path::Path;

use anyhow::Result;
use rayon::prelude::*;
use subreg::{
    figures::{self, Axis, Curve},
    prelude::*,
    synth::{Generator, flip_labels},
};

use super::{SEEDS, save, spread};

const TEST_STRINGS: usize = 5_000;
const SIZES: [f64; 7] = [50.0, 100.0, 200.0, 500.0, 1_000.0, 2_000.0, 5_000.0];
const NOISE: [f64; 6] = [0.0, 0.1, 0.2, 0.3, 0.4, 0.5];
const NOISY_SIZE: usize = 1_000;

struct Task {
    generator: Generator,
    class: Class,
    /// One for each seed.
    tests: Vec<Dataset>,
}

pub(super) fn run(directory: &Path) -> Result<()> {
    println!("Test accuracy in per cent, as the mean of {SEEDS} seeds.");
    for (name, generator, class) in [
        ("sl3", Generator::sl3(), Sl::new(3).into()),
        ("sp2", Generator::sp2(), Sp::new(2).into()),
        ("ltt2", Generator::ltt2(), Ltt::new(2, 2).into()),
    ] {
        let tests = (0..SEEDS).map(|seed| generator.generate(TEST_STRINGS, SEEDS + seed));
        let task = Task {
            tests: tests.collect::<Result<_, _>>()?,
            generator,
            class,
        };
        let stem = |panel| directory.join(format!("{name}-{panel}"));
        let axis = Axis::Logarithmic("training strings");
        task.panel(&stem("size"), axis, &SIZES, |size| (size as usize, 0.0))?;
        let axis = Axis::Linear("share of labels flipped");
        task.panel(&stem("noise"), axis, &NOISE, |noise| (NOISY_SIZE, noise))?;
    }
    Ok(())
}

impl Task {
    /// `setting` gives the size and the noise at each of `xs`.
    fn panel(
        &self,
        stem: &Path,
        axis: Axis<'_>,
        xs: &[f64],
        setting: fn(f64) -> (usize, f64),
    ) -> Result<()> {
        let measure = |&x: &f64| {
            let runs = (0..SEEDS).map(|seed| self.accuracy(setting(x), seed));
            Ok((x, spread(&runs.collect::<Result<Vec<_>>>()?)))
        };
        let results = xs.par_iter().map(measure).collect::<Result<Vec<_>>>()?;
        let points: Vec<_> = results.iter().map(|&(x, (mean, _))| (x, mean)).collect();

        let (Axis::Linear(title) | Axis::Logarithmic(title)) = axis;
        let name = &self.class.to_string();
        let cells = points.iter().map(|(x, y)| format!("{x}: {:.2}", 100.0 * y));
        println!("{name}, by {title}\n  {}", Vec::from_iter(cells).join("  "));

        let svg = figures::curves(axis, "test accuracy", &[Curve { name, points }])?;
        let rows = results.iter();
        let rows = rows.map(|(x, (mean, sd))| [x, mean, sd].map(f64::to_string));
        save(stem, &svg, [title, "accuracy", "standard deviation"], rows)
    }

    fn accuracy(&self, (size, noise): (usize, f64), seed: u64) -> Result<f64> {
        let data = flip_labels(&self.generator.generate(size, seed)?, noise, seed)?;
        let trainer = Trainer::new().learner(Learner::Logistic);
        let model = trainer.class(self.class.clone()).train(&data)?;
        let evaluation = model.evaluate(&self.tests[seed as usize])?;
        Ok(evaluation.confusion.accuracy())
    }
}
