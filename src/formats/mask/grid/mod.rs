//! Text grids, as people save and paste them.

mod heading;
mod list;
mod rows;
mod style;
mod table;

use super::{Options, Progress, Reading};
use crate::formats::text::{Text, quote};
use crate::{Error, Result};

/// What the cells of a text grid are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cells {
    /// Each character is a cell, so `255` is three.
    Chars,
    /// Each number is a cell, so `255` is one.
    Numbers,
}

impl std::str::FromStr for Cells {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.to_ascii_lowercase().as_str() {
            "chars" => Ok(Self::Chars),
            "numbers" => Ok(Self::Numbers),
            _ => Err(Error::invalid("expected chars or numbers")),
        }
    }
}

/// A line above the grid, and what it was taken for.
#[derive(Clone)]
struct Skipped<'a> {
    line: &'a str,
    role: &'static str,
}

pub fn read(text: &Text, options: &Options, progress: Progress) -> Result<Reading> {
    let rows = rows::Rows::new(text, options, progress);
    match list::find(text.as_str(), options) {
        Some(start) => list::read(start, rows),
        None => table::read(rows),
    }
}

/// Tells the user of each run of skipped lines.
fn report(skipped: &[Skipped], reading: &mut Reading) {
    reading.skipped_lines = skipped.len();
    for run in skipped.chunk_by(|a, b| a.role == b.role) {
        let (role, line) = (run[0].role, quote(run[0].line.trim()));
        reading.notes.push(match run.len() {
            1 => format!("skipped {role}: {line}"),
            lines => format!("skipped {role} of {lines} lines, from {line}"),
        });
    }
}
