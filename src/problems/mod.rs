//! The judge's problems: reading, generating and shrinking their inputs, and checking an output.
//!
//! Nothing here starts a process or reads a clock. Whoever has a program to test runs it.

mod builtin;
mod compare;
mod entry;
mod explain;
mod format;
mod formatted;
mod generators;
mod grid;
mod plural;
mod problem;
mod row;
mod shrink;
mod solvers;
mod table;
pub mod trial;
mod verdict;

pub use compare::Fault;
pub use entry::{Entry, Test, all, find};
pub use explain::{Picture, Step};
pub use format::{Parameter, Signature};
pub use generators::placements::safe_columns;
pub use plural::plural;
pub use problem::{Case, Convention, Problem, Scope};
pub use row::Row;
pub use shrink::{Shrinking, Stop, shrink};
pub use verdict::{Failure, Verdict};
