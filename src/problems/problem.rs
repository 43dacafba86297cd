//! What the judge needs to know about a problem.

use std::fmt::Display;
use std::io::Write;

use fastrand::Rng;

use super::compare::{self, Fault};
use crate::formats::text::Text;
use crate::{Note, Result};

/// One input of some problem.
pub type Case = Box<dyn Problem>;

/// Inputs with the names of what they test, in the order in which they run.
pub type Tests<T> = Vec<(&'static str, T)>;

/// Inputs one step smaller than another, boldest step first.
pub type Candidates<'a> = Box<dyn Iterator<Item = Case> + 'a>;

/// A problem, as the type of its inputs. An input displays as the judge would send it.
pub trait Problem: Display + Send + Sync {
    fn statement() -> Statement
    where
        Self: Sized;

    /// Reads the judge's format, at any size.
    fn read(text: &Text) -> Result<Self>
    where
        Self: Sized;

    /// Tiny inputs, then edge cases, random ones and the largest. [`Problem::scope`] filters them.
    fn generate(rng: &mut Rng) -> Tests<Self>
    where
        Self: Sized;

    fn scope(&self) -> Scope;

    /// What the reader had to assume.
    fn notes(&self) -> &[Note] {
        &[]
    }

    /// Writes the judge's output.
    fn solve(&self, out: &mut dyn Write) -> Result<()>;

    /// Shows the method at work on this input.
    fn explain(&self, out: &mut dyn Write, colour: bool) -> Result<()>;

    /// Judges an output, given that of [`Problem::solve`].
    fn check(&self, output: &str, expected: &str) -> Result<(), Fault> {
        compare::lines(output, expected)
    }

    /// No chain of these steps may lead back to where it began. [`Problem::scope`] filters them.
    fn shrink(&self) -> Candidates<'_>;

    /// The output of [`Problem::solve`].
    fn answer(&self) -> Result<String> {
        let mut out = Vec::new();
        self.solve(&mut out)?;
        Ok(String::from_utf8_lossy(&out).into_owned())
    }
}

pub struct Statement {
    /// `judge-number`
    pub id: &'static str,
    pub aliases: &'static [&'static str],
    pub title: &'static str,
    pub input: &'static str,
    pub limits: &'static str,
    pub output: &'static str,
    pub convention: Convention,
}

/// What a solution may do in place of using standard input and output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Convention {
    StreamsOnly,
    /// Read `STEM.in` and write `STEM.out`.
    Files(&'static str),
    /// Define `solution(board)`.
    Function,
}

/// Whether a solution may be tested on an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// The judge could send it.
    Judge,
    /// The judge never sends it, but the answer is beyond dispute.
    Beyond,
    /// It breaks a promise of the statement, so right programs may disagree.
    Illegal(&'static str),
    /// There is no answer, and the judge has no way to say so.
    Unsolvable(&'static str),
}

impl Scope {
    pub fn judge_if(within_limits: bool) -> Self {
        if within_limits { Self::Judge } else { Self::Beyond }
    }

    pub fn is_fair(self, beyond_limits: bool) -> bool {
        self == Self::Judge || self == Self::Beyond && beyond_limits
    }
}

pub fn candidates<'a, P: Problem + 'static>(
    inputs: impl Iterator<Item = P> + 'a,
) -> Candidates<'a> {
    Box::new(inputs.map(|input| Box::new(input) as Case))
}

pub fn map_tests<T, U>(tests: Tests<T>, convert: impl Fn(T) -> U) -> Tests<U> {
    tests.into_iter().map(|(name, input)| (name, convert(input))).collect()
}
