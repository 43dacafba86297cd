//! The rounds of a cascade.

mod animation;
mod font;
mod frame;
mod strip;
mod svg;

pub use frame::{Frame, is_empty};
pub use strip::{Panel, Strip};
