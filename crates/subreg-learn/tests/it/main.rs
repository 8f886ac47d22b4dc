//! Models and learners against plain evaluation, brute force and real data.

mod agreement;
mod attested;
mod file;
mod lexicons;
mod maxent;
mod support;
mod trainer;
