//! The problems, one file each.

mod digit_square;
mod mooyo;
mod puyo;
mod queens;
mod queens_complete;
mod queens_count;
mod rectangle;
mod square;

use std::collections::HashSet;

use fastrand::Rng;

use super::problem::{Case, Problem, Statement, Tests, map_tests};
use crate::formats::text::{Text, quote};
use crate::{Error, Result};

pub fn all() -> Vec<Entry> {
    vec![
        Entry::of::<mooyo::Mooyo>(),
        Entry::of::<queens::Queens>(),
        Entry::of::<square::Square>(),
        Entry::of::<digit_square::DigitSquare>(),
        Entry::of::<rectangle::Rectangle>(),
        Entry::of::<puyo::Puyo>(),
        Entry::of::<queens_count::QueensCount>(),
        Entry::of::<queens_complete::QueensComplete>(),
    ]
}

/// The problem with this id, alias or bare number.
pub fn find(name: &str) -> Result<Entry> {
    all().into_iter().find(|entry| entry.is_called(name)).ok_or_else(|| {
        let known: Vec<_> = all().iter().map(|entry| entry.names().join(" or ")).collect();
        Error::invalid(format!("no problem is called {}; use {}", quote(name), known.join(", ")))
    })
}

/// A [`Problem`] chosen at run time.
pub struct Entry {
    pub statement: Statement,
    pub read: fn(&Text) -> Result<Case>,
    generate: fn(&mut Rng) -> Tests<Case>,
}

pub struct Test {
    /// A number and what it tests, as in `012-last-row`.
    pub name: String,
    pub case: Case,
}

impl Entry {
    fn of<P: Problem + 'static>() -> Self {
        Self {
            statement: P::statement(),
            read: |text| Ok(Box::new(P::read(text)?)),
            generate: |rng| map_tests(P::generate(rng), |input| Box::new(input) as Case),
        }
    }

    /// The id, then the aliases.
    pub fn names(&self) -> Vec<&'static str> {
        [&[self.statement.id], self.statement.aliases].concat()
    }

    fn is_called(&self, name: &str) -> bool {
        self.statement.id.rsplit('-').next() == Some(name)
            || self.names().iter().any(|known| known.eq_ignore_ascii_case(name))
    }

    /// The tests for a seed, each input once.
    pub fn tests(&self, seed: u64, beyond_limits: bool) -> Vec<Test> {
        let mut seen = HashSet::new();
        (self.generate)(&mut Rng::with_seed(seed))
            .into_iter()
            .filter(|(_, case)| case.scope().is_fair(beyond_limits))
            .filter(|(_, case)| seen.insert(case.to_string()))
            .zip(1..)
            .map(|((name, case), number)| Test { name: format!("{number:03}-{name}"), case })
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::problem::Scope;

    #[test]
    fn every_test_reads_back_and_passes_its_own_check() {
        for entry in all() {
            for Test { name, case } in entry.tests(7, false) {
                let input = case.to_string();
                let read = (entry.read)(&input.clone().into()).unwrap();
                assert_eq!((read.to_string(), read.scope()), (input, Scope::Judge), "{name}");
                let answer = read.answer().unwrap();
                assert!(case.check(&answer, &answer).is_ok(), "{name}");
                assert!(case.check("", &answer).is_err(), "{name}");
                case.explain(&mut Vec::new(), false).unwrap();
            }
        }
    }

    #[test]
    fn shrinking_never_goes_round_in_a_circle() {
        let mut rng = Rng::with_seed(1);
        for entry in all() {
            let small = entry.tests(1, true).into_iter().map(|test| test.case);
            for mut case in small.filter(|case| case.to_string().len() < 120).step_by(9) {
                let mut seen = HashSet::new();
                while let Some(next) = rng.choice(case.shrink().collect::<Vec<_>>()) {
                    assert!(seen.insert(next.to_string()), "{next}");
                    case = next;
                }
            }
        }
    }
}
