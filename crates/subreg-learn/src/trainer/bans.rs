//! Strict languages with too many bans for each to pay its way, such as strict CV syllables.

use subreg_classes::{Class, Sl};
use subreg_core::Dataset;

use super::{Trainer, holdout::Holdout};
use crate::{Attested, Error, Model, Trial};

const LARGEST_K: usize = 4;
/// A list that fits every row may fall this far behind a weighted model on the held-out ones.
const SLACK: f64 = 0.005;

impl Trainer {
    /// The grammar that forbids whatever no true string has, if it rejects every false one, and on
    /// held-out rows beats the first of `trials` and keeps up with the rest.
    pub(super) fn list_of_bans(
        &self,
        holdout: &Holdout,
        data: &Dataset,
        trials: &mut Vec<Trial>,
    ) -> Result<Option<Model>, Error> {
        let candidates = match self.classes.is_empty() {
            true => Vec::from_iter((1..=LARGEST_K).map(|k| vec![Sl::new(k).into()])),
            false => vec![self.classes.clone()],
        };
        // Past a limit, a class is no candidate.
        let fits = |classes: &Vec<Class>| separates(classes, &holdout.train).unwrap_or(false);
        let Some(classes) = candidates.into_iter().find(fits) else {
            return Ok(None);
        };
        let (seed, best) = (
            self.seed,
            trials.iter().map(|t| t.accuracy).fold(0.0, f64::max),
        );
        let trainer = Self {
            classes,
            seed,
            ..Self::new()
        };
        let (ours, rules) = (accuracy(&trainer.classes, holdout)?, trials.first());
        if rules.is_some_and(|rules| ours <= rules.accuracy)
            || ours + SLACK < best
            || !separates(&trainer.classes, data).unwrap_or(false)
        {
            return Ok(None);
        }
        let model = trainer.attested(data)?;
        trials.extend(model.training().map(|training| Trial {
            learner: training.learner,
            classes: training.classes.clone(),
            c: None,
            accuracy: ours,
        }));
        Ok(model.grammar().is_some().then_some(model))
    }
}

/// Whether each row of `tested` is decided rightly by what the true rows of `data` attest.
fn verdicts(classes: &[Class], data: &Dataset, tested: &Dataset) -> Result<Vec<bool>, Error> {
    let learner = classes
        .iter()
        .cloned()
        .fold(Attested::new(), Attested::class);
    let accepted = learner.fit(data)?.accepts(tested.corpus())?;
    let labels = tested.labels().unwrap_or_default();
    Ok(accepted.iter().zip(labels).map(|(a, b)| a == b).collect())
}

fn separates(classes: &[Class], data: &Dataset) -> Result<bool, Error> {
    Ok(!verdicts(classes, data, data)?.contains(&false))
}

fn accuracy(classes: &[Class], holdout: &Holdout) -> Result<f64, Error> {
    let held = &holdout.held;
    let right = verdicts(classes, &holdout.train, held)?;
    let weight = |counts: &dyn Fn(&usize) -> bool| {
        (0..held.len())
            .filter(counts)
            .map(|row| held.weight(row))
            .sum::<f64>()
    };
    Ok(weight(&|&row| right[row]) / weight(&|_| true))
}
