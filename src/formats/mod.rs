//! Bytes to the engines' types, and back.

pub mod board;
pub mod checkpoint;
pub mod file;
pub mod mask;
pub mod numbers;
pub mod puyo;
pub mod queens;
pub mod text;
