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
const SIZES: [usize; 7] = [50, 100, 200, 500, 1_000, 2_000, 5_000];
const NOISE: [f64; 6] = [0.0, 0.1, 0.2, 0.3, 0.4, 0.5];
const NOISY: [(&str, usize); 2] = [("1,000 strings", 1_000), ("2,000 strings", 2_000)];

/// How many training strings, and the share of their labels that is flipped.
type Setting = (usize, f64);

struct Task {
    generator: Generator,
    class: Class,
    /// One for each seed.
    tests: Vec<Dataset>,
}

pub(super) fn run(directory: &Path) -> Result<()> {
    println!("Test accuracy in per cent, by size and then by noise, as the mean of {SEEDS} seeds.");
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
        println!("{}", task.class);
        let stem = |panel| directory.join(format!("{name}-{panel}"));
        let by_size = [("no noise", SIZES.map(|size| (size, 0.0)).to_vec())];
        let axis = Axis::Logarithmic("training strings");
        task.panel(&stem("size"), axis, &by_size, |(size, _)| size as f64)?;
        let by_noise = NOISY.map(|(name, size)| (name, NOISE.map(|noise| (size, noise)).to_vec()));
        let axis = Axis::Linear("share of labels flipped");
        task.panel(&stem("noise"), axis, &by_noise, |(_, noise)| noise)?;
    }
    Ok(())
}

impl Task {
    /// Draws a curve for each named list of settings, with `x` of each setting along `axis`.
    fn panel(
        &self,
        stem: &Path,
        axis: Axis<'_>,
        series: &[(&str, Vec<Setting>)],
        x: fn(Setting) -> f64,
    ) -> Result<()> {
        let measure = |&setting: &Setting| {
            let runs = (0..SEEDS).map(|seed| self.accuracy(setting, seed));
            Ok((setting, spread(&runs.collect::<Result<Vec<_>>>()?)))
        };
        let (mut curves, mut rows) = (Vec::new(), Vec::new());
        for (name, settings) in series {
            let results: Vec<_> = settings.par_iter().map(measure).collect::<Result<_>>()?;
            let points = Vec::from_iter(results.iter().map(|&(at, (mean, _))| (x(at), mean)));
            let cells = points.iter().map(|(x, y)| format!("{x}: {:.2}", 100.0 * y));
            println!("  {name:14} {}", Vec::from_iter(cells).join("  "));
            curves.push(Curve { name, points });
            rows.extend(results.iter().map(|&((size, noise), (mean, sd))| {
                [size as f64, noise, mean, sd].map(|number| number.to_string())
            }));
        }
        let svg = figures::curves(axis, &format!("test accuracy, {}", self.class), &curves)?;
        save(
            stem,
            &svg,
            ["strings", "noise", "accuracy", "standard deviation"],
            rows,
        )
    }

    fn accuracy(&self, (size, noise): Setting, seed: u64) -> Result<f64> {
        let data = flip_labels(&self.generator.generate(size, seed)?, noise, seed)?;
        let trainer = Trainer::new().learner(Learner::Logistic);
        let model = trainer.class(self.class.clone()).train(&data)?;
        let evaluation = model.evaluate(&self.tests[seed as usize])?;
        Ok(evaluation.confusion.accuracy())
    }
}
