//! The area of the largest square of ones, in a JSON array.

use std::fmt;
use std::io::Write;

use fastrand::Rng;

use crate::formats::{self, text::Text};
use crate::mask::Mask;
use crate::problems::explain;
use crate::problems::generators::masks;
use crate::problems::problem::{
    Candidates, Convention, Problem, Scope, Statement, Tests, candidates, map_tests,
};
use crate::{Note, Result};

pub struct Square {
    mask: Mask,
    notes: Vec<Note>,
}

impl Square {
    fn new(mask: Mask) -> Self {
        Self { mask, notes: Vec::new() }
    }
}

impl Problem for Square {
    fn statement() -> Statement {
        Statement {
            id: "programmers-12905",
            aliases: &["square"],
            title: "Largest square",
            input: "a JSON array of rows of 0 and 1",
            limits: "up to 1000 rows and 1000 columns",
            output: "the area of the largest square of 1s",
            convention: Convention::Function,
        }
    }

    fn read(text: &Text) -> Result<Self> {
        let (mask, notes) = formats::mask::read_text(text)?;
        Ok(Self { mask, notes })
    }

    fn generate(rng: &mut Rng) -> Tests<Self> {
        map_tests(masks::generate(rng), Self::new)
    }

    fn scope(&self) -> Scope {
        masks::scope(&self.mask)
    }

    fn notes(&self) -> &[Note] {
        &self.notes
    }

    fn solve(&self, out: &mut dyn Write) -> Result<()> {
        Ok(writeln!(out, "{}", self.mask.largest_square().map_or(0, |square| square.area()))?)
    }

    fn explain(&self, out: &mut dyn Write, colour: bool) -> Result<()> {
        explain::square(out, &self.mask, colour)
    }

    fn shrink(&self) -> Candidates<'_> {
        candidates(masks::shrink(&self.mask).map(Self::new))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |y| {
            let cell = |x| if self.mask.is_free(x, y) { ",1" } else { ",0" };
            (0..self.mask.width()).map(cell).collect::<String>().split_off(1)
        };
        writeln!(f, "[[{}]]", (0..self.mask.height()).map(row).collect::<Vec<_>>().join("],["))
    }
}
