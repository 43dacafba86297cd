//! The problems, one file each.

mod mooyo;
mod queens;
mod square;

use std::io::Write;

use crate::formats::text::{Text, quote};
use crate::{Error, Result};

pub static ALL: &[&dyn Problem] = &[&mooyo::Mooyo, &queens::Queens, &square::Square];

pub trait Problem: Sync {
    /// The id, as `judge-number`, then the aliases.
    fn names(&self) -> &'static [&'static str];

    /// Reads the judge's input and writes the judge's output.
    fn solve(&self, input: &Text, out: &mut dyn Write) -> Result<Solved>;
}

/// How solving a well-formed input ended.
pub enum Solved {
    /// The output is written. Notes are for the user, not the judge.
    Answered { notes: Vec<String> },
    /// There is no answer, and the judge has no way to say so.
    Impossible(String),
}

impl Solved {
    const QUIETLY: Self = Self::Answered { notes: Vec::new() };
}

/// The problem with this id, alias or bare number.
pub fn find(name: &str) -> Result<&'static dyn Problem> {
    let is_named = |problem: &&dyn Problem| {
        let names = problem.names();
        let number = names[0].rsplit('-').next();
        number == Some(name) || names.iter().any(|known| known.eq_ignore_ascii_case(name))
    };
    ALL.iter().copied().find(is_named).ok_or_else(|| {
        let known: Vec<_> = ALL.iter().map(|problem| problem.names().join(" or ")).collect();
        Error::invalid(format!("no problem is called {}; use {}", quote(name), known.join(", ")))
    })
}
