//! Models and learners against plain evaluation, brute force and real data.

mod agreement;
mod attested;
mod file;
mod fixtures;
mod lexicons;
mod maxent;
mod rules;
mod rules_auto;
mod rules_input;
mod support;
mod trainer;
