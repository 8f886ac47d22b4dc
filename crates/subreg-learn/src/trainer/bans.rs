//! Strict languages with too many bans for each to pay its way, such as strict CV syllables.

use subreg_classes::{Class, Sl};
use subreg_core::Dataset;
use subreg_linear::Confusion;

use super::{Trainer, holdout::Holdout};
use crate::{Attested, AttestedLanguage, Error, Model, Trial};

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
        let fits = |classes: Vec<Class>| Some((separating(&classes, &holdout.train)?, classes));
        let Some((language, classes)) = candidates.into_iter().find_map(fits) else {
            return Ok(None);
        };
        let (held, mut confusion) = (&holdout.held, Confusion::default());
        let verdicts = language.accepts(held.corpus())?.into_iter();
        for (row, (accepted, &label)) in verdicts.zip(held.labels().unwrap_or_default()).enumerate()
        {
            confusion.add(label, accepted, held.weight(row));
        }
        let ours = confusion.accuracy();
        if trials.first().is_some_and(|rules| ours <= rules.accuracy)
            || trials.iter().any(|rival| ours + SLACK < rival.accuracy)
            || separating(&classes, data).is_none()
        {
            return Ok(None);
        }
        let trainer = Self {
            classes,
            seed: self.seed,
            ..Self::new()
        };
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

/// What the true rows of `data` attest, if that decides every row rightly. Past a limit, a class is
/// no candidate.
fn separating(classes: &[Class], data: &Dataset) -> Option<AttestedLanguage> {
    let learner = classes
        .iter()
        .cloned()
        .fold(Attested::new(), Attested::class);
    let language = learner.fit(data).ok()?;
    (language.accepts(data.corpus()).ok()? == data.labels()?).then_some(language)
}
