//! Exact answers on grids, fast.
//!
//! | Module | Answers |
//! |---|---|
//! | [`mask`] | Where is the largest free square or rectangle? |
//! | [`polygon`] | Where is it in a polygon, or at any angle? |
//! | [`queens`] | How do N queens stand so that none attacks another, and in how many ways? |
//! | [`cascade`] | What remains after groups pop and pieces fall? |
//! | [`puyo`] | What does a Puyo Puyo field set off, and what does it score? |
//!
//! A cell is a bit, and a step treats a whole word or vector of cells at once. The instruction
//! set is chosen at run time: see [`simd_level`]. Rows, columns and coordinates count from 0.
//!
//! | Feature | Adds |
//! |---|---|
//! | none | the engines |
//! | `formats` | masks from files and arrays, GeoJSON and WKT, Puyo fields from text and links, stored counts |
//! | `draw` | `formats`, and pictures of boards and fields |
//! | `cli` (default) | both, and the `gridwright` command |
//!
//! What these pages show keeps working in every later release. Hidden items are not part of that.

pub mod cascade;
pub mod mask;
pub mod polygon;
pub mod puyo;
pub mod queens;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "draw")]
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports, reason = "for the command"))]
pub mod draw;
#[cfg(feature = "formats")]
#[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "for the command"))]
mod files;
#[cfg(feature = "formats")]
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports, reason = "for the command"))]
mod formats;
#[cfg(feature = "cli")]
mod judge;
#[cfg(feature = "problems")]
#[doc(hidden)]
pub mod problems;

mod error;
mod memory;
mod note;
mod simd;

pub use error::{Error, ErrorKind};
pub use note::{Hint, Note};
pub use simd::simd_level;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
