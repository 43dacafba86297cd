//! The area of the largest square of ones.

use std::io::Write;

use super::{Problem, Solved};
use crate::Result;
use crate::formats::{mask, text::Text};

pub struct Square;

impl Problem for Square {
    fn names(&self) -> &'static [&'static str] {
        &["programmers-12905", "square"]
    }

    fn solve(&self, input: &Text, out: &mut dyn Write) -> Result<Solved> {
        let (mask, notes) = mask::read_text(input)?;
        let square = mask.largest_square();
        writeln!(out, "{}", square.map_or(0, |square| square.area()))?;
        Ok(Solved::Answered { notes })
    }
}
