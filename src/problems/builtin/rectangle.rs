//! The area of the largest rectangle with no tree in it.

use std::fmt;
use std::io::Write;

use fastrand::Rng;

use crate::Result;
use crate::formats::{board, text::Text};
use crate::mask::Mask;
use crate::problems::explain;
use crate::problems::generators::masks;
use crate::problems::problem::{
    Candidates, Convention, Problem, Scope, Statement, Tests, candidates, map_tests,
};

/// Blocked, then free.
const SYMBOLS: &str = "*.";

pub struct Rectangle(Mask);

impl Problem for Rectangle {
    fn statement() -> Statement {
        Statement {
            id: "cses-1147",
            aliases: &[],
            title: "Largest rectangle",
            input: "`n m`, then n rows of m cells: . is free, * is blocked",
            limits: "1 ≤ n, m ≤ 1000",
            output: "the area of the largest free rectangle",
            convention: Convention::StreamsOnly,
        }
    }

    fn read(text: &Text) -> Result<Self> {
        board::read_mask(text, SYMBOLS).map(Self)
    }

    fn generate(rng: &mut Rng) -> Tests<Self> {
        map_tests(masks::generate(rng), Self)
    }

    fn scope(&self) -> Scope {
        masks::scope(&self.0)
    }

    fn solve(&self, out: &mut dyn Write) -> Result<()> {
        Ok(writeln!(out, "{}", self.0.largest_rectangle().map_or(0, |best| best.area()))?)
    }

    fn explain(&self, out: &mut dyn Write, colour: bool) -> Result<()> {
        explain::rectangle(out, &self.0, colour)
    }

    fn shrink(&self) -> Candidates<'_> {
        candidates(masks::shrink(&self.0).map(Self))
    }
}

impl fmt::Display for Rectangle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&board::mask_text(&self.0, SYMBOLS))
    }
}
