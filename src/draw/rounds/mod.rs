//! The rounds of a cascade.

mod animation;
mod cascade;
mod font;
mod frame;
mod replay;
mod strip;
mod svg;

pub use cascade::{Round, Rounds};
pub use frame::{Frame, is_empty};
pub use replay::Scene;
pub use strip::{Panel, Strip, colour_of};
