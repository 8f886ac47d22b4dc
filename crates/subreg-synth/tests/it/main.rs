//! The samplers against full enumeration, and the generators against plain evaluation.

mod generators;
mod near_misses;
mod oracle;
mod strings;
