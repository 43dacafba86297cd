//! The judge's problems: their tests, their answers, and what is wrong with an output.
//!
//! Nothing here starts a process or reads a clock.

mod cases;
mod check;
pub mod explain;
mod instance;
mod problem;
mod scope;
mod solvers;
mod statement;
mod table;
#[cfg(test)]
mod tests;

pub use check::{Comparison, Fault};
pub use problem::{Problem, Remarks, Test, TestInput, ambiguous};
pub use statement::{Statement, is_same_title, native_time, time_limit};
