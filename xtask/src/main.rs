//! Project tasks, run as `cargo xtask`.

mod mlregtest;
mod reproduce;
mod scoreboard;
mod suite;

use anyhow::Result;
use clap::Parser;

/// Project tasks.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    Mlregtest(mlregtest::Args),
    Reproduce(reproduce::Args),
    Suite(suite::Args),
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Mlregtest(args) => mlregtest::run(&args),
        Task::Reproduce(args) => reproduce::run(&args),
        Task::Suite(args) => suite::run(&args),
    }
}
