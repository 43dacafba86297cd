//! The textbook methods, worked on the learner's own input. Rows and columns count from 1.

mod queens;
mod rounds;
mod tables;

pub use queens::{completion, construction, count};
pub use rounds::cascade;
pub use tables::{rectangle, square};
