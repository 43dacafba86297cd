//! Exact answers on grids, fast.
//!
//! | Module | Answers |
//! |---|---|
//! | [`mask`] | Where is the largest free square? |
//! | [`queens`] | How do N queens stand so that none attacks another? |
//! | [`cascade`] | What remains after groups pop and pieces fall? |
//!
//! A cell is a bit, and a step treats a whole word or vector of cells at once. The instruction
//! set is chosen at run time: see [`simd_level`]. Rows, columns and coordinates count from 0.
//!
//! With `default-features = false` the crate holds the engines alone.

pub mod cascade;
pub mod mask;
pub mod puyo;
pub mod queens;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod draw;
#[cfg(feature = "cli")]
mod formats;
#[cfg(feature = "cli")]
mod judge;

mod error;
mod simd;

pub use error::{Error, ErrorKind};
pub use simd::simd_level;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;
