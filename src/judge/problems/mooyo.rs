//! Mooyo Mooyo: the board that is left when the cascade ends.

use std::io::Write;

use super::{Problem, Solved};
use crate::Result;
use crate::formats::{board, text::Text};

pub struct Mooyo;

impl Problem for Mooyo {
    fn names(&self) -> &'static [&'static str] {
        &["boj-16768", "mooyo"]
    }

    fn solve(&self, input: &Text, out: &mut dyn Write) -> Result<Solved> {
        let mut board = board::read_mooyo(input)?;
        let note = "some cells float; they get one chance to pop before they fall";
        let notes = if board.is_settled() { vec![] } else { vec![note.to_owned()] };
        board.run();
        board::write_digits(out, &board)?;
        Ok(Solved::Answered { notes })
    }
}
