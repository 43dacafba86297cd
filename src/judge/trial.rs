//! Runs a solution on the tests, up to its first failure.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::program::{Program, Solution};
use super::runner::{Attempt, Runner};
use crate::Result;
use crate::problems::{self, Convention, Failure, Problem, Shrinking, Stop, Test, Verdict};

/// While shrinking, a run gets four times its usual time, but no less than this.
const LEAST_TIME_LIMIT: Duration = Duration::from_millis(250);

pub struct Trial<'a> {
    pub convention: Convention,
    pub time_limit: Duration,
    /// Whether shrinking may leave the judge's limits.
    pub beyond_limits: bool,
    /// Setting this ends the trial with an error.
    pub interrupted: &'a AtomicBool,
    /// Called before the build, and after each run.
    pub progress: &'a (dyn Fn(Stage) + Sync),
}

#[derive(Clone, Copy)]
pub enum Stage {
    Building,
    Testing,
    Shrinking { bytes: usize },
}

pub enum Outcome {
    Accepted {
        slowest: Duration,
    },
    CompileError(String),
    /// The test of this index failed, and `failure` is what was left of it.
    Failed {
        test: usize,
        failure: Box<Failure>,
        shrinking: Shrinking,
    },
}

impl Outcome {
    pub fn verdict(&self) -> &'static str {
        match self {
            Self::Accepted { .. } => "accepted",
            Self::CompileError(_) => "compile-error",
            Self::Failed { failure, .. } => failure.verdict.name(),
        }
    }
}

impl Trial<'_> {
    pub fn run(&self, solution: &Solution, tests: &[Test]) -> Result<Outcome> {
        (self.progress)(Stage::Building);
        let interrupted = || self.interrupted.load(Relaxed);
        let program = match Program::build(solution, self.convention, &interrupted)? {
            Ok(program) => program,
            Err(complaint) => return Ok(Outcome::CompileError(complaint)),
        };
        let runner = Runner {
            program: &program,
            time_limit: self.time_limit,
            interrupted: self.interrupted,
        };
        let cases: Vec<_> = tests.iter().map(|test| &*test.case).collect();
        let mut attempts =
            runner.run_until(&cases, |_| true, || (self.progress)(Stage::Testing))?;
        let Some(Attempt { elapsed, failure: Some(failure) }) =
            attempts.pop_if(|last| last.failure.is_some())
        else {
            let slowest = attempts.iter().map(|attempt| attempt.elapsed).max();
            return Ok(Outcome::Accepted { slowest: slowest.unwrap_or_default() });
        };
        let test = attempts.len();
        let start_up = attempts.iter().map(|attempt| attempt.elapsed).min().unwrap_or_default();
        let usual = if failure.verdict == Verdict::TimeLimit { start_up } else { elapsed };
        let (failure, shrinking) = self.shrink(runner, cases[test], failure, usual)?;
        Ok(Outcome::Failed { test, failure: Box::new(failure), shrinking })
    }

    /// `usual` is how long a run that ends should take at most.
    fn shrink(
        &self,
        runner: Runner,
        case: &dyn Problem,
        failure: Failure,
        usual: Duration,
    ) -> Result<(Failure, Shrinking)> {
        // Waiting out the whole limit at each step would take minutes.
        let time_limit = (4 * usual).max(LEAST_TIME_LIMIT).min(runner.time_limit);
        let hurried = Runner { time_limit, ..runner };
        let verdict = failure.verdict;
        let run = |runner: Runner, cases: &[&dyn Problem], bytes| -> Result<Vec<_>> {
            let progress = || (self.progress)(Stage::Shrinking { bytes });
            let attempts = runner.run_until(cases, |found| found == verdict, progress)?;
            Ok(attempts.into_iter().map(|attempt| attempt.failure).collect())
        };
        let (smallest, shrinking) =
            problems::shrink(case, &failure, self.beyond_limits, &mut |cases, bytes| {
                run(hurried, cases, bytes)
            })?;
        let Some((case, last)) = smallest else { return Ok((failure, shrinking)) };
        if verdict != Verdict::TimeLimit || time_limit == runner.time_limit {
            return Ok((last, shrinking));
        }
        // Only a run under the full limit tells a hang from a slow program.
        Ok(match run(runner, &[&*case], last.input.len())?.pop().flatten() {
            Some(confirmed) if confirmed.verdict == verdict => (confirmed, shrinking),
            _ => (failure, Shrinking { steps: 0, stop: Stop::MerelySlow, ..shrinking }),
        })
    }
}
