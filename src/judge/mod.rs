//! An offline judge: problems, their tests, and the search for a small input that breaks a program.

mod compare;
mod explain;
mod families;
mod problem;
pub mod problems;
mod process;
mod program;
pub mod report;
mod shrink;
mod trial;

pub use problem::{Case, Convention, Scope};
pub use program::Solution;
pub use trial::{Finding, Stage, Trial};

/// `1 round`, `2 rounds`.
fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
