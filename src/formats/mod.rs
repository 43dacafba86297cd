//! Bytes to the engines' types, and back.

pub mod board;
pub mod grid;
pub mod numbers;
pub mod text;
