//! Project tasks, run as `cargo xtask`.

mod reproduce;

use anyhow::Result;
use clap::Parser;

/// Project tasks.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    Reproduce(reproduce::Args),
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Reproduce(args) => reproduce::run(&args),
    }
}
