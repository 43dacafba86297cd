//! Compiles a learner's program, runs it on a problem's tests, and reports what came of it.

mod outcome;
mod process;
mod program;
mod reference;
mod report;
mod runner;
mod shell;
mod trial;

pub use outcome::{Finding, Outcome};
pub use program::{Solution, Source, Tools};
pub use reference::Reference;
pub use report::Report;
pub use shell::shell_line;
pub use trial::{Stage, Trial};
