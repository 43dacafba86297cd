//! Masks from images, arrays and text.
//!
//! Every front end takes one path: a [`Reader`] holds the options, a [`Stack`] takes files, bytes
//! and arrays, and a [`Reading`] holds the mask and finds its boxes.

mod array;
mod grid;
pub mod image;
mod options;
mod reader;
mod reading;
pub mod rule;
mod source;
mod stack;

pub use array::Array;
pub use options::Cells;
pub use reader::Reader;
pub use reading::Reading;
pub use rule::{Amount, Channel, Colour};
pub use source::Source;
pub use stack::{Stack, read_text};
