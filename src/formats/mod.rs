//! Bytes to the engines' types, and back.

pub mod board;
pub mod mask;
pub mod numbers;
pub mod polygon;
pub mod puyo;
pub mod queens;
pub mod text;
