//! How much work a test may do.

use crate::{Error, limits::STEPS};

/// The size of the first, small search. Each next one is this many times larger.
const GROWTH: usize = 64;

pub(super) struct Effort {
    /// How many nodes one search may find.
    pub(super) budget: usize,
    steps: usize,
    /// Why some search was left unfinished, if one was.
    shortfall: Option<Error>,
}

impl Effort {
    /// What allocating a list and finding it in a hash table costs, in steps.
    pub(super) const LOOK_UP: usize = 16;

    pub(super) fn new(budget: usize) -> Self {
        Self {
            budget,
            steps: 0,
            shortfall: None,
        }
    }

    /// Runs a `test` that looks for a violation, with growing budgets. What it finds in unfinished
    /// searches is a violation all the same, so most answers of "no" come cheap.
    pub(super) fn deepening(
        budget: usize,
        test: impl Fn(&mut Self) -> Result<bool, Error>,
    ) -> Result<bool, Error> {
        let mut allowed = GROWTH;
        loop {
            let mut effort = Self::new(allowed.min(budget));
            let holds = test(&mut effort)?;
            match effort.shortfall.filter(|_| holds) {
                None => return Ok(holds),
                Some(Error::Budget { .. }) if allowed < budget => {
                    allowed = allowed.saturating_mul(GROWTH);
                }
                Some(error) => return Err(error),
            }
        }
    }

    #[inline]
    pub(super) fn spend(&mut self, steps: usize) -> Result<(), Error> {
        self.steps = self.steps.saturating_add(steps);
        Ok(STEPS.check(self.steps)?)
    }

    /// Whether a search may go on that has found `nodes`, stored in so many `entries`. If not,
    /// the test can no longer say "yes".
    pub(super) fn allows(&mut self, nodes: usize, entries: usize) -> bool {
        let (budget, of) = (self.budget, "sets of states");
        let shortfall = match crate::limits::TRANSITIONS.check(entries) {
            Err(error) => error.into(),
            Ok(()) if nodes > budget => Error::Budget { budget, of },
            Ok(()) => return true,
        };
        self.shortfall = Some(shortfall);
        false
    }
}
