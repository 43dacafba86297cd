//! Runs a program on many inputs at once, and gives each run its verdict.

use std::num::NonZeroUsize;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

use super::excerpt::tidied;
use super::jury::Jury;
use super::outcome::{Failure, Finding, Outcome, Shrinking, Stop, Verdict};
use super::program::Program;
use super::run::{AbnormalEnd, Run};
use super::runner::{Job, MAX_OUTPUT, Occasion, PREPARING, Runner, Stage, ends_the_trial};
use crate::base::parallel;
use crate::judge::problems::TestInput;
use crate::{Error, Result};

/// An output may be this many bytes longer than twice the expected one.
const OUTPUT_SLACK: u64 = 256 << 10;
/// Larger inputs get a new process, so that time, memory and stack are as on a judge.
const MAX_WARM_BYTES: usize = 32 << 10;

pub struct Batch<'a, R: Runner> {
    pub jury: &'a Jury<'a, R>,
    pub program: &'a Program<'a, R>,
    pub threads: NonZeroUsize,
    pub time_limit: Duration,
    /// As in a [`Job`].
    pub patience: Duration,
    /// Whether a failure in processes that stay up is enough for now.
    pub is_tentative: bool,
    pub purpose: Purpose<'a>,
}

#[derive(Clone, Copy)]
pub enum Purpose<'a> {
    /// Any failure ends the batch, and an input that can get no verdict is an error.
    Testing,
    /// Only the verdict of `smallest` ends it, and such an input is passed over. The failure began
    /// as this test, and has taken this many runs. At `end`, every input is passed over.
    Shrinking { smallest: &'a Failure, test: usize, runs: usize, end: Instant },
}

#[derive(Default)]
pub struct Attempt {
    /// Whether it was not passed over.
    pub has_run: bool,
    pub elapsed: Duration,
    pub memory: Option<u64>,
    pub has_started: bool,
    pub failure: Option<Failure>,
}

impl<R: Runner> Batch<'_, R> {
    /// The attempts up to and with the one that ends the batch, as if they had run in order.
    pub fn run(&self, inputs: &[&TestInput]) -> Result<Vec<Attempt>> {
        let last = AtomicUsize::new(usize::MAX);
        let work = |index: usize| {
            let is_needless = || index > last.load(Relaxed) || self.is_over();
            if is_needless() {
                return Ok(Attempt::default());
            }
            let attempt = match self.attempt(inputs, index, &is_needless) {
                Err(_) if self.is_over() => Ok(Attempt::default()),
                Err(error) if !ends_the_trial(&error) => match self.purpose {
                    Purpose::Testing => Err(error.within("no verdict")),
                    Purpose::Shrinking { .. } => Ok(Attempt::default()),
                },
                attempt => attempt,
            };
            if attempt.as_ref().map_or(true, |attempt| self.ends_at(attempt)) {
                last.fetch_min(index, Relaxed);
            }
            attempt
        };
        let mut attempts = Vec::new();
        let _ = parallel::in_order(inputs.len(), self.threads, work, |attempt| {
            attempts.push(attempt);
            if attempts.len() > last.load(Relaxed) { Break(()) } else { Continue(()) }
        });
        attempts.into_iter().collect()
    }

    fn is_over(&self) -> bool {
        matches!(self.purpose, Purpose::Shrinking { end, .. } if Instant::now() > end)
    }

    fn ends_at(&self, attempt: &Attempt) -> bool {
        attempt.failure.as_ref().is_some_and(|failure| match self.purpose {
            Purpose::Testing => true,
            Purpose::Shrinking { smallest, .. } => failure.verdict == smallest.verdict,
        })
    }

    fn attempt(
        &self,
        inputs: &[&TestInput],
        index: usize,
        is_needless: &dyn Fn() -> bool,
    ) -> Result<Attempt> {
        let input = inputs[index];
        let (stage, needs_new_process) = match self.purpose {
            Purpose::Testing => (Stage::Testing { index }, index + 1 == inputs.len()),
            Purpose::Shrinking { smallest, .. } => {
                let bytes = smallest.input.text.len();
                (Stage::Shrinking { bytes }, smallest.verdict == Verdict::TimeLimit)
            }
        };
        let may_be_warm = !needs_new_process && input.text.len() <= MAX_WARM_BYTES;
        let is_tentative = self.is_tentative && may_be_warm;
        let occasion = Occasion { stage, is_needless, so_far: &|| self.outcome_so_far(index) };
        if let Purpose::Shrinking { .. } = self.purpose {
            self.jury.validate(&input.text, true, &occasion)?;
        }
        let expected = self.jury.expect(input, may_be_warm, &occasion)?;
        let judge = |expected: &str, run: &Run| self.failure(input, expected, run, &occasion);
        let passes = |run: &Run| {
            is_tentative && run.is_warm || matches!(judge(&expected.text, run), Ok(None))
        };
        let hang = || self.outcome_of_a_hang(index, input, &expected.text);
        // A checker may take an output of any length.
        let longest = 2 * expected.text.len() as u64 + OUTPUT_SLACK;
        let job = Job {
            patience: self.patience,
            max_output: if self.jury.checkers.is_empty() { longest } else { MAX_OUTPUT },
            passes_warm: if may_be_warm { Some(&passes) } else { None },
            if_it_hangs: &|| Ok(self.outcome_so_far(index).unwrap_or_else(hang)),
            ..Job::new(&input.text, self.time_limit, &occasion)
        };
        let run = self.program.run(&job)?;
        if let Some(name) = self.program.convention.lack(&run) {
            return Err(Error::invalid(format!(
                "it needs {name}, which its judge has and we lack"
            )));
        }
        let has_passed = run.is_warm && !is_tentative;
        let mut failure = if has_passed { None } else { judge(&expected.text, &run)? };
        if let Some(failure) = failure.as_mut().filter(|_| is_tentative) {
            failure.is_tentative =
                run.is_warm || expected.is_warm || !self.jury.validators.is_empty();
        } else if failure.is_some() {
            // A reference or a validator that stayed up can accuse no one either.
            if !input.text.is_empty() {
                self.jury.validate(&input.text, false, &occasion)?;
            }
            if expected.is_warm {
                failure = judge(&self.jury.confirm(input, &expected.text, &occasion)?, &run)?;
            }
        }
        // Only a validator could say whether blanks at the ends of lines were meant.
        if failure.is_some() && self.jury.problem.is_none() && self.jury.validators.is_empty() {
            let tidy = &tidied(&input.text);
            if *tidy != input.text {
                let again = self.program.run(&Job { input: tidy, passes_warm: None, ..job })?;
                failure = judge(&expected.text, &again)?;
            }
        }
        let Run { elapsed, memory, .. } = run;
        let has_started = self.program.convention.has_started(&run);
        Ok(Attempt { has_run: true, elapsed, memory, has_started, failure })
    }

    fn failure(
        &self,
        input: &TestInput,
        expected: &str,
        run: &Run,
        occasion: &Occasion,
    ) -> Result<Option<Failure>> {
        let actual = self.program.convention.answer(run);
        let found = match &run.abnormal_end {
            Some(end) => Some((end.verdict(), end.fault())),
            None => {
                let fault = self.jury.blame(input, actual, expected, occasion)?;
                fault.map(|fault| (Verdict::WrongAnswer, fault))
            }
        };
        Ok(found.map(|(verdict, fault)| Failure {
            verdict,
            fault,
            input: input.clone(),
            expected: expected.into(),
            actual: actual.into(),
            stderr: run.stderr.clone(),
            is_tentative: false,
        }))
    }

    /// A hang while shrinking leaves the smallest failure so far.
    fn outcome_so_far(&self, index: usize) -> Option<Outcome> {
        let Purpose::Shrinking { smallest, test, runs, .. } = self.purpose else { return None };
        let shrinking = Shrinking { runs: runs + index + 1, steps: 0, stop: Stop::OutOfRuns };
        Some(Outcome::of(Finding::Failed { test, failure: smallest.clone().into(), shrinking }))
    }

    fn outcome_of_a_hang(&self, test: usize, input: &TestInput, expected: &str) -> Outcome {
        let end = AbnormalEnd::OutOfTime(self.time_limit);
        let run = Run { abnormal_end: Some(end), ..Run::default() };
        let failure = self.failure(input, expected, &run, &PREPARING).ok().flatten();
        let failure = failure.expect("a hang is a failure").into();
        Outcome::of(Finding::Failed { test, failure, shrinking: Shrinking::SKIPPED })
    }
}
