//! The `subreg` command.

fn main() {}
