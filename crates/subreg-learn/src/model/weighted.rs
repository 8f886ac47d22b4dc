//! A weight for each predicate.

use subreg_automata::Dfa;
use subreg_classes::Atom;
use subreg_core::{Alphabet, FeatureMap};
use subreg_linear::LinearModel;

use crate::Error;

#[derive(Clone, Debug)]
pub(super) struct Weighted {
    pub(super) features: FeatureMap,
    pub(super) linear: LinearModel,
}

impl Weighted {
    pub(super) fn new(features: &FeatureMap, linear: &LinearModel) -> Result<Self, Error> {
        let (model, rows) = (linear.weights().len(), features.len());
        if model != rows {
            return Err(subreg_linear::Error::Columns { model, rows }.into());
        }
        let single = |weight: f64| f64::from(weight as f32);
        let weights = linear.weights().iter().map(|&weight| single(weight));
        let weights: Vec<_> = weights.filter(|&weight| weight != 0.0).collect();
        let features = if weights.len() == features.len() {
            features.clone()
        } else {
            features.filter(|column| single(linear.weights()[column]) != 0.0)
        };
        let linear = LinearModel::new(weights, single(linear.bias()))?;
        Ok(Self { features, linear })
    }

    pub(super) fn weight(&self, column: usize) -> f64 {
        self.linear.weights()[column]
    }

    /// The `top` of `columns` whose weights are furthest from 0, the furthest first.
    pub(super) fn strongest(&self, mut columns: Vec<usize>, top: usize) -> Vec<usize> {
        let order = |a: &usize, b: &usize| {
            let (first, second) = (self.weight(*a).abs(), self.weight(*b).abs());
            second.total_cmp(&first).then(a.cmp(b))
        };
        if top < columns.len() {
            columns.select_nth_unstable_by(top, order);
            columns.truncate(top);
        }
        columns.sort_unstable_by(order);
        columns
    }

    pub(super) fn compile(&self, alphabet: &Alphabet, budget: usize) -> Result<Dfa, Error> {
        let term = |column| Some((self.features.predicate(column)?, self.weight(column)));
        let terms: Vec<_> = (0..self.features.len()).filter_map(term).collect();
        let bias = self.linear.bias();
        Ok(Dfa::compile_weighted(alphabet, &terms, bias, budget)?)
    }
}

/// The predicate of `column`, as a grammar would hold it.
pub(super) fn atom(features: &FeatureMap, column: usize) -> Option<Atom> {
    features.predicate(column).map(Atom::of)
}
