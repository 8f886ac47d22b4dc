//! The record, kept in a model, of how it was learned.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{Error, Rule};

/// A way to learn. It parses from, and displays as, its name in lower case.
///
/// ```
/// assert_eq!("svm".parse::<subreg_learn::Learner>()?, subreg_learn::Learner::Svm);
/// # Ok::<(), subreg_learn::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Learner {
    /// With labels, rules unless logistic regression does better on held-out rows. Without, maxent.
    #[default]
    Auto,
    /// The few predicates that decide the language, as a grammar: see [`Rules`](crate::Rules).
    Rules,
    /// Logistic regression with an L2 penalty, solved exactly.
    Logistic,
    /// Logistic regression with an L1 penalty, which leaves most weights at 0.
    L1,
    /// Logistic regression by stochastic gradient descent.
    Sgd,
    /// A linear support vector machine.
    Svm,
    /// The perceptron.
    Perceptron,
    /// Accepts the cells in which most strings are labelled true, and no cell that is unseen.
    Minterm,
    /// Graded phonotactics from a word list: see [`Maxent`](crate::Maxent).
    Maxent,
    /// Forbids what a word list does not attest: see [`Attested`](crate::Attested).
    Attested,
}

impl Learner {
    /// Every learner.
    pub const ALL: &[Self] = &[
        Self::Auto,
        Self::Rules,
        Self::Logistic,
        Self::L1,
        Self::Sgd,
        Self::Svm,
        Self::Perceptron,
        Self::Minterm,
        Self::Maxent,
        Self::Attested,
    ];

    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Rules => "rules",
            Self::Logistic => "logistic",
            Self::L1 => "l1",
            Self::Sgd => "sgd",
            Self::Svm => "svm",
            Self::Perceptron => "perceptron",
            Self::Minterm => "minterm",
            Self::Maxent => "maxent",
            Self::Attested => "attested",
        }
    }

    /// Whether it weighs its loss against a penalty by a cost C.
    pub const fn has_cost(self) -> bool {
        matches!(self, Self::Logistic | Self::L1 | Self::Sgd | Self::Svm)
    }
}

impl FromStr for Learner {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let mut all = Self::ALL.iter().copied();
        let found = all.find(|learner| learner.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| Error::Setting(format!("`{name}` is not a learner")))
    }
}

impl fmt::Display for Learner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How a [`Model`](crate::Model) was learned. It holds none of the training strings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Training {
    /// The learner that made it, which is never [`Learner::Auto`].
    pub learner: Learner,
    /// Its families or, for discovered rules, the lowest class that they fall in.
    pub classes: Vec<String>,
    /// The cost C, for a learner that has one.
    pub c: Option<f64>,
    /// The seed.
    pub seed: u64,
    /// How many strings it saw, each counted by its weight.
    pub strings: f64,
    /// Whether the solver met its tolerance, or the perceptron separated the strings.
    pub converged: Option<bool>,
    /// What else the learner reports, as sentences.
    pub remarks: Vec<String>,
    /// The candidates that were compared on held-out rows, if any were.
    pub trials: Vec<Trial>,
    /// For discovered rules, how each line of the grammar fares on the training strings.
    pub rules: Vec<Support>,
}

/// A candidate that was fitted to four fifths of the rows, and tried on the rest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Trial {
    /// Its learner.
    pub learner: Learner,
    /// Its families, or the class of its rules.
    pub classes: Vec<String>,
    /// Its cost C.
    pub c: Option<f64>,
    /// Its accuracy on the held-out rows.
    pub accuracy: f64,
}

/// How many training rows break one rule.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Support {
    /// Those labelled false, which the rule explains.
    pub support: usize,
    /// Those labelled true.
    pub exceptions: usize,
}

impl From<&Rule> for Support {
    fn from(rule: &Rule) -> Self {
        let (support, exceptions) = (rule.support, rule.exceptions);
        Self {
            support,
            exceptions,
        }
    }
}

fn write_choice(
    f: &mut fmt::Formatter<'_>,
    learner: Learner,
    classes: &[String],
    c: Option<f64>,
) -> fmt::Result {
    write!(f, "{learner}")?;
    if !classes.is_empty() {
        write!(f, ", {}", classes.join(" + "))?;
    }
    c.map_or(Ok(()), |c| write!(f, ", C = {c}"))
}

impl fmt::Display for Training {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_choice(f, self.learner, &self.classes, self.c)?;
        write!(f, ", from {} strings", (self.strings * 1e3).round() / 1e3)
    }
}

impl fmt::Display for Trial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_choice(f, self.learner, &self.classes, self.c)?;
        write!(f, ": accuracy {:.3}", self.accuracy)
    }
}
