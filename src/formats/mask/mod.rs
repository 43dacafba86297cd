//! Masks from images, arrays and text.

mod grid;

use super::text::Text;
use crate::Result;
use crate::mask::Mask;

/// Reads any text grid by the default rule, and returns it with the notes for the user.
pub fn read_text(text: &Text) -> Result<(Mask, Vec<String>)> {
    Ok((grid::read(text)?, Vec::new()))
}
