//! The inputs and jobs that `cargo bench` and `cargo xtask bench` share.

mod inputs;
mod jobs;

pub use inputs::{SHAPES, Script, Shape, Workload, forbidding};
pub use jobs::{JOBS, Job};
