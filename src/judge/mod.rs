//! The judge problems.

pub mod problems;
