//! Models and learners against plain evaluation, brute force and real data.

mod agreement;
mod file;
mod support;
mod trainer;
