//! Compiles a learner's program, runs it on a problem's tests, and reports what came of it.

mod process;
mod program;
mod report;
mod runner;
mod shell;
mod trial;

pub use program::Solution;
pub use report::Report;
pub use shell::shell_line;
pub use trial::{Outcome, Stage, Trial};
