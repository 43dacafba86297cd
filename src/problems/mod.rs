//! The judge's problems: reading, generating and shrinking their inputs, and checking an output.
//!
//! Nothing here starts a process or reads a clock. Whoever has a program to test runs it.

mod builtin;
mod compare;
mod explain;
mod generators;
mod plural;
mod problem;
mod shrink;
mod table;
mod verdict;

pub use compare::Fault;
pub use plural::plural;
pub use problem::{Case, Convention, Problem, Scope};
pub use shrink::{Shrinking, Stop, shrink};
pub use table::{Entry, Test, all, find};
pub use verdict::{Failure, Verdict};
