//! Puyo Puyo fields as text and as links.

mod ips;
mod link;
mod nexus;
mod puyop;
mod replay;
mod rows;
mod stack;

use std::str::FromStr;

use super::text::Text;
use crate::puyo::Field;
use crate::{Error, Result};
pub use link::Site;
pub use replay::{Replay, Turn};
pub use rows::one_line;

/// Why an input was refused, and the slice of it where that shows.
///
/// The caller turns the slice into a place: a batch knows its line without counting from the top.
pub struct Fault<'a> {
    pub at: &'a str,
    pub cause: String,
}

impl Fault<'_> {
    /// Where the fault is in the line that was read, counted from 1.
    pub fn column(&self, line: &str) -> usize {
        line[..self.at.as_ptr().addr() - line.as_ptr().addr()].chars().count() + 1
    }
}

type Reading<'a, T> = Result<T, Fault<'a>>;

fn fault<T>(at: &str, cause: impl Into<String>) -> Reading<'_, T> {
    Err(Fault { at, cause: cause.into() })
}

/// Reads a text that holds one field or one link.
pub fn read(text: &Text) -> Result<Replay> {
    read_part(data(text)?).map_err(|fault| text.error(fault.at, fault.cause))
}

/// Reads one field or one link from a part of a text.
pub fn read_part(part: &str) -> Reading<'_, Replay> {
    if link::is_link(part.trim()) { link::read(part.trim()) } else { rows::read(part) }
}

/// The text without the blank lines around it. Spaces on the other lines stay: they may be cells.
pub fn data(text: &Text) -> Result<&str> {
    let all = text.as_str();
    let first = all.find(|c: char| !c.is_whitespace());
    let first = first.ok_or_else(|| text.missing("a field or a link"))?;
    let last = all.trim_end().len();
    let start = all[..first].rfind('\n').map_or(0, |at| at + 1);
    Ok(&all[start..all[last..].find('\n').map_or(all.len(), |at| last + at)])
}

/// Whether an argument was meant as a field or a link, rather than as the name of a file.
pub fn is_inline(argument: &str) -> bool {
    link::is_link(argument) || rows::resembles(argument)
}

impl FromStr for Replay {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        read(&text.to_owned().into())
    }
}

/// Reads whatever [`Replay`] reads, and gives the field before any move.
///
/// ```
/// use gridwright::puyo::Field;
///
/// let field: Field = "G..Y../GGRRYO".parse()?;
/// assert_eq!(field, "https://www.puyop.com/s/g40i9C".parse()?);
/// # Ok::<(), gridwright::Error>(())
/// ```
impl FromStr for Field {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(text.parse::<Replay>()?.field())
    }
}
