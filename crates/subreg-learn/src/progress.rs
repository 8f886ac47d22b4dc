/// How far a learner has got, as told to a callback.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// What it is doing, in a few words.
    pub stage: &'static str,
    /// Steps of this stage that are finished.
    pub done: usize,
    /// Steps that this stage may need. It can end sooner.
    pub total: usize,
}
