//! Which cells are free.
//!
//! A [`Rule`] is what the user asked for, and a layout is what the samples mean. [`table`] decides
//! from the two, and a [`Classifier`] turns rows of samples into that mask, wherever they come from.

mod bands;
mod canvas;
mod classifier;
mod collar;
mod findings;
mod flags;
mod layer;
mod no_data;
mod padding;
mod photo;
mod predicate;
mod robot;
mod rule;
mod stats;
mod table;
mod tones;

pub use crate::image::layout::Kind;
pub use classifier::Classifier;
pub use layer::{Layer, Reading, Specks};
pub use rule::{Amount, Channel, Colour, Rule, ValueRule};
