use std::{collections::BTreeMap, sync::Arc};

use crate::{Alphabet, Family, Predicate, families::Single};

/// A program's own predicates and families by name. Models and grammars save only the names, and
/// find the code again here.
///
/// ```
/// use subreg_core::{Predicate, Registry, Word};
///
/// struct Long;
///
/// impl Predicate for Long {
///     fn name(&self) -> String {
///         "long".into()
///     }
///     fn holds(&self, word: Word<'_>) -> bool {
///         word.len() > 8
///     }
/// }
///
/// let registry = Registry::new().with_predicate(Long);
/// assert!(registry.family("long").is_some());
/// assert!(registry.family("short").is_none());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Registry {
    families: BTreeMap<String, Arc<dyn Family>>,
}

impl Registry {
    /// A registry with nothing in it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a predicate, in place of any with its name.
    #[must_use]
    pub fn with_predicate(self, predicate: impl Predicate + 'static) -> Self {
        self.with_family(Single(Arc::new(predicate)))
    }

    /// Adds a family, in place of any with its name.
    #[must_use]
    pub fn with_family(mut self, family: impl Family + 'static) -> Self {
        self.families.insert(family.name(), Arc::new(family));
        self
    }

    /// The family called `name`. A predicate counts as a family of one.
    pub fn family(&self, name: &str) -> Option<Arc<dyn Family>> {
        self.families.get(name).cloned()
    }

    /// The predicate called `name`, alone or as a member of a family over `alphabet`.
    pub fn predicate(&self, name: &str, alphabet: &Alphabet) -> Option<Arc<dyn Predicate>> {
        self.families.values().find_map(|family| {
            let witness = family.witness(alphabet).ok()?;
            witness.predicate(witness.find(name)?)
        })
    }
}
