//! N-Queen: any valid placement.

use std::io::Write;

use super::{Problem, Solved};
use crate::formats::{numbers, text::Text};
use crate::{Result, queens};

pub struct Queens;

impl Problem for Queens {
    fn names(&self) -> &'static [&'static str] {
        &["boj-3344", "queens", "queens-place"]
    }

    fn solve(&self, input: &Text, out: &mut dyn Write) -> Result<Solved> {
        let mut words = input.as_str().split_whitespace();
        let n = input.number(words.next(), "N")?;
        input.expect_end(words.next(), "N")?;
        let n = queens::size(n, queens::MAX_N)
            .map_err(|error| input.locate(input.as_str().trim_start(), error))?;
        let Some(columns) = queens::place(n)? else {
            return Ok(Solved::Impossible(format!("there is no solution for N = {n}")));
        };
        numbers::write_joined(out, columns.map(|column| column + 1), b'\n')?;
        writeln!(out)?;
        Ok(Solved::QUIETLY)
    }
}
