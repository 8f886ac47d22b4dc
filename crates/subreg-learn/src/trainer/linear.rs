//! Fitting one of the linear learners to features that are already chosen.

use hashbrown::HashMap;
use subreg_classes::Class;
use subreg_core::{Dataset, Families, FeatureMap};
use subreg_linear::{
    Fit, Generalisation, LinearModel, Logistic, MintermSeparator, Outcome, Penalty, Perceptron,
    Problem, Sgd, Svm,
};

use super::Trainer;
use crate::{Error, Learner, Model, Training, model::Cells};

pub(super) const DEFAULT_COST: f64 = 1.0;

/// Everything that a linear learner needs to be told.
#[derive(Clone, Debug)]
pub(super) struct Choice {
    pub(super) learner: Learner,
    pub(super) classes: Vec<Class>,
    pub(super) c: f64,
}

impl Trainer {
    pub(super) fn fit_linear(&self, choice: &Choice, data: &Dataset) -> Result<Model, Error> {
        let &Choice { learner, c, .. } = choice;
        // The perceptron meets each repeat in turn, so only the learners with a loss may merge them.
        let counted = if learner.has_cost() {
            count_repeats(data)?
        } else {
            None
        };
        let data = counted.as_ref().unwrap_or(data);
        let labels = data.labels().ok_or(Error::NeedsLabels(learner.name()))?;
        let built_in: Families = choice.classes.iter().cloned().collect();
        let families = self.families.iter().cloned().fold(built_in, Families::with);
        // A penalty sees the families concatenated, as in the paper. The model is then given one
        // weight for each predicate.
        let features = match learner.has_cost() {
            true => FeatureMap::side_by_side(&families, data.corpus())?,
            false => FeatureMap::fit(&families, data.corpus())?,
        };
        let rows = features.rows(data.corpus())?;
        let problem = Problem::weighted(&rows, labels, data.weights())?;

        let mut training = Training {
            classes: families.iter().map(|family| family.name()).collect(),
            c: learner.has_cost().then_some(c),
            ..self.record(learner, data)
        };
        let linear = match learner {
            Learner::Minterm => {
                let separator = minterm(&problem, &mut training);
                let cells = Cells::new(features, Some(separator.accepted().rows()));
                return Ok(Model::from(cells).with_training(training));
            }
            Learner::Perceptron => {
                let model = self.perceptron(&problem, &mut training)?;
                training
                    .remarks
                    .extend(error_bounds(&model, &problem, &families, &features)?);
                model
            }
            Learner::L1 => noted(
                Logistic::new().penalty(Penalty::L1).c(c).fit(&problem)?,
                &mut training,
            ),
            Learner::Sgd => Sgd::new().c(c).seed(self.seed).fit(&problem)?,
            Learner::Svm => noted(Svm::new().c(c).fit(&problem)?, &mut training),
            _ => noted(Logistic::new().c(c).fit(&problem)?, &mut training),
        };
        drop(rows);
        if learner == Learner::L1 && linear.norm() == 0.0 {
            training
                .remarks
                .push("no predicate is worth its penalty; use a larger C".into());
        }
        let mut weights = linear.weights().to_vec();
        for (later, first) in features.repeats() {
            weights[first] += std::mem::take(&mut weights[later]);
        }
        let linear = LinearModel::new(weights, linear.bias())?;
        Ok(Model::weighted(&features, &linear)?.with_training(training))
    }

    fn perceptron(
        &self,
        problem: &Problem<'_>,
        training: &mut Training,
    ) -> Result<LinearModel, Error> {
        let run = Perceptron::new().seed(self.seed).fit(problem);
        let (mistakes, epochs) = (run.mistakes, run.epochs);
        training.converged = Some(run.outcome == Outcome::Separated);
        let gave_up = |why| {
            format!(
                "{why} after {mistakes} mistakes in {epochs} passes, so these are the mean weights"
            )
        };
        match run.outcome {
            Outcome::Separated => {
                training
                    .remarks
                    .push(format!("separated in {epochs} passes"));
                training
                    .remarks
                    .extend(run.check(problem)?.map(|bound| bound.to_string()));
            }
            Outcome::Cycled => training
                .remarks
                .push(gave_up("not separable: the weights cycled")),
            Outcome::OutOfEpochs => training
                .remarks
                .push(gave_up("not converged: still not separated")),
        }
        Ok(run.model)
    }
}

/// Each labelled string once, with its total weight, which spares finding its features again.
/// `None` as soon as repeats seem too few to pay for the search.
fn count_repeats(data: &Dataset) -> Result<Option<Dataset>, Error> {
    const SAMPLE: usize = 1024;
    let labels = data.labels().unwrap_or_default();
    let (mut places, mut firsts, mut weights) = (HashMap::new(), Vec::new(), Vec::new());
    for (row, (word, label)) in data.corpus().iter().zip(labels).enumerate() {
        let place = *places.entry((word.symbols(), label)).or_insert_with(|| {
            firsts.push(row);
            weights.push(0.0);
            firsts.len() - 1
        });
        weights[place] += data.weight(row);
        if row >= SAMPLE && 4 * firsts.len() > 3 * row {
            return Ok(None);
        }
    }
    let repeats = firsts.len() < labels.len();
    Ok(repeats
        .then(|| data.select(&firsts).with_weights(weights))
        .transpose()?)
}

fn noted(fit: Fit, training: &mut Training) -> LinearModel {
    training.converged = Some(fit.convergence.converged);
    if !fit.convergence.converged {
        training.remarks.push(fit.convergence.to_string());
    }
    fit.model
}

/// What theory promises of `model` on new strings, if that is anything.
fn error_bounds(
    model: &LinearModel,
    problem: &Problem<'_>,
    families: &Families,
    features: &FeatureMap,
) -> Result<Option<String>, Error> {
    let mut predicates = 0u128;
    for family in families.iter() {
        predicates = predicates.saturating_add(family.witness(features.alphabet())?.size());
    }
    let Generalisation {
        vc_bound,
        margin_bound,
        ..
    } = Generalisation::of(model, problem, predicates, 0.05)?;
    Ok((vc_bound.min(margin_bound) < 1.0).then(|| format!("true error, each with 95% confidence: at most {vc_bound:.3} by VC dimension, {margin_bound:.3} by margin")))
}

fn minterm(problem: &Problem<'_>, training: &mut Training) -> MintermSeparator {
    let fit = MintermSeparator::fit(problem);
    let (accepted, seen, mixed) = (
        fit.separator.accepted().len(),
        fit.cells,
        fit.conflicts.len(),
    );
    training.remarks.push(format!(
        "accepts {accepted} of the {seen} cells seen, and no other; {mixed} hold both labels"
    ));
    let margin = fit.separator.geometric_margin();
    let margins = margin.map(|m| format!("functional margin 0.5, geometric margin {m:.4}"));
    training.remarks.extend(margins);
    fit.separator
}
