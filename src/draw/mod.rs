//! Pictures: terminal, SVG, PNG and GIF.

pub mod boxes;
pub mod queens;
pub mod rounds;
