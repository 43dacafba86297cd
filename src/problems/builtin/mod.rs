//! The problems, one file each.

pub mod digit_square;
pub mod mooyo;
pub mod puyo;
pub mod queens;
pub mod queens_complete;
pub mod queens_count;
pub mod rectangle;
pub mod square;
