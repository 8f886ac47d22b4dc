//! A progress bar that shows only once the work has proved long.

use std::{
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const DELAY: Duration = Duration::from_millis(400);
const TICK: Duration = Duration::from_millis(100);

#[derive(Clone)]
pub(crate) struct Progress(Option<ProgressBar>);

impl Progress {
    pub(crate) fn new(stage: &'static str, shown: bool) -> Self {
        let progress = Self(shown.then(ProgressBar::hidden));
        progress.update(stage, 0, 1);
        progress
    }

    pub(crate) fn update(&self, stage: &'static str, done: usize, total: usize) {
        let Some(bar) = &self.0 else { return };
        let template = match total {
            0 | 1 => "{spinner} {msg} {elapsed}",
            _ => "{spinner} {msg} {bar:30} {elapsed}",
        };
        if let Ok(style) = ProgressStyle::with_template(template) {
            bar.set_style(style);
        }
        bar.set_message(stage);
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    }

    /// Runs `work`, and leaves the terminal as it was.
    pub(crate) fn during<T>(&self, work: impl FnOnce() -> T) -> T {
        let Some(bar) = &self.0 else { return work() };
        thread::scope(|scope| {
            let (_working, done) = mpsc::channel::<()>();
            scope.spawn(move || {
                let still_working =
                    |wait| done.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
                if still_working(DELAY) {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                    while still_working(TICK) {
                        bar.tick();
                    }
                    bar.finish_and_clear();
                }
            });
            work()
        })
    }
}
