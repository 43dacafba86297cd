//! A learner's solution, made ready to run.

mod build;
mod languages;
mod output;
mod run;
mod solution;
mod source;

pub use run::{Program, Run};
pub use solution::Solution;
