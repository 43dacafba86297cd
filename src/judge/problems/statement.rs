//! What the table says about a problem.

use std::time::Duration;

use super::cases::Cases;
use super::check::Fault;
use super::instance::Instance;
use super::scope::Scope;
use crate::Result;
use crate::base::text::Text;
use crate::judge::format::{Format, Record, Rng};

pub struct Statement {
    /// `judge-number`
    pub id: &'static str,
    pub aliases: &'static [&'static str],
    pub title: &'static str,
    /// Its other titles, first the one that it has on its judge.
    pub known_as: &'static [&'static str],
    pub format: &'static str,
    pub input: &'static str,
    pub limits: &'static str,
    pub output: &'static str,
    /// For each test, in C, C++ or Rust. It is never under 2, whatever the judge allows.
    pub seconds: u32,
    /// The judge's limit on memory, where it states one.
    pub megabytes: Option<u32>,
    /// A solution may read `STEM.in` and write `STEM.out`.
    pub files: Option<&'static str>,
    /// Problems that share this are twins: a solution to one is easily handed in for another.
    pub(super) question: Option<&'static str>,
    /// The character that shrinking turns others into, where a cell may hold it.
    pub(super) blank: char,
    pub(super) solver: Option<Solver>,
    /// Named inputs on which the usual slow method fails, where the format's own tests have none.
    pub(super) traps: &'static [Trap],
    /// For a problem with several right outputs.
    pub(super) check: Option<Check>,
}

type Trap = (&'static str, fn() -> Record);

/// Takes an input, an output and a right output.
type Check = fn(&Record, &str, &str) -> Result<(), Fault>;

#[derive(Clone, Copy)]
pub(super) enum Solver {
    /// `scope` is for a constraint that the format cannot state.
    Plain {
        solve: fn(&Record) -> String,
        scope: fn(&Record) -> Scope,
    },
    Engine(Engine),
}

#[derive(Clone, Copy)]
pub(super) struct Engine {
    /// Takes more layouts than the judge's, and any size.
    pub read: fn(&Text) -> Result<Instance>,
    /// Makes the tests in place of the format, which finds no chain of 300 rounds.
    pub cases: fn(&mut Rng) -> Cases,
    /// The format in which this input shrinks past the judge's limits. It has the same parts.
    pub wider: fn(&Record) -> String,
}

/// Also the statement of a user's own format.
pub(super) const DEFAULTS: Statement = Statement {
    id: "",
    aliases: &[],
    title: "",
    known_as: &[],
    format: "",
    input: "",
    limits: "",
    output: "",
    seconds: 2,
    megabytes: None,
    files: None,
    question: None,
    blank: '.',
    solver: None,
    traps: &[],
    check: None,
};

impl Statement {
    /// The id, then the aliases.
    pub fn names(&self) -> Vec<&'static str> {
        [&[self.id], self.aliases].concat()
    }

    /// `line` is one of the table's, or has been parsed before.
    pub(super) fn parse(&self, line: &str) -> Format {
        let mut format = Format::parse_at_any_size(line).expect("the line is valid");
        format.blank = self.blank;
        format
    }

    /// Whether this is its id, an alias, its number or a title.
    pub(super) fn is_called(&self, name: &str) -> bool {
        self.id.rsplit('-').next() == Some(name)
            || self.names().iter().any(|known| known.eq_ignore_ascii_case(name))
            || [&self.title].into_iter().chain(self.known_as).any(|it| is_same_title(it, name))
    }

    /// As in `Maze, 미로 탐색`.
    pub fn titles(&self) -> String {
        [&[self.title], &self.known_as[..self.known_as.len().min(1)]].concat().join(", ")
    }
}

/// Case and spaces do not count. A number is always an id, whatever has it for a title.
pub fn is_same_title(title: &str, name: &str) -> bool {
    let [title, name] = [title, name].map(|it| it.to_lowercase().replace(char::is_whitespace, ""));
    title == name && !name.bytes().all(|byte| byte.is_ascii_digit())
}

/// A judge's limit, or in other languages three times that and two seconds more.
pub fn time_limit(stated: Duration, is_native: bool) -> Duration {
    if is_native { stated } else { 3 * stated + Duration::from_secs(2) }
}

/// The stated limit that would give a program this long.
pub fn native_time(time: Duration, is_native: bool) -> Duration {
    if is_native { time } else { time.saturating_sub(Duration::from_secs(2)) / 3 }
}
