//! Project tasks, run as `cargo xtask`.

fn main() {}
