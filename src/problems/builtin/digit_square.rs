//! The area of the largest square of ones, in rows of digits.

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
const SYMBOLS: &str = "01";

pub struct DigitSquare(Mask);

impl Problem for DigitSquare {
    fn statement() -> Statement {
        Statement {
            id: "boj-1915",
            aliases: &[],
            title: "Largest square, in rows of digits",
            input: "`n m`, then n rows of m digits, 0 or 1, with no spaces",
            limits: "1 ≤ n, m ≤ 1000",
            output: "the area of the largest square of 1s",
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
        Ok(writeln!(out, "{}", self.0.largest_square().map_or(0, |best| best.area()))?)
    }

    fn explain(&self, out: &mut dyn Write, colour: bool) -> Result<()> {
        explain::square(out, &self.0, colour)
    }

    fn shrink(&self) -> Candidates<'_> {
        candidates(masks::shrink(&self.0).map(Self))
    }
}

impl fmt::Display for DigitSquare {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&board::mask_text(&self.0, SYMBOLS))
    }
}
