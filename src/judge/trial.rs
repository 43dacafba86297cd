//! Runs a solution on the tests, up to its first failure.

use std::process::ExitStatus;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::compare::Fault;
use super::problem::{Convention, Problem};
use super::problems::Test;
use super::process::Ending;
use super::program::{Program, Run, Solution};
use super::shrink::{self, Shrinking};
use crate::Result;

/// An output may be this many bytes longer than twice the expected one.
const OUTPUT_SLACK: u64 = 256 << 10;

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

pub enum Finding {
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

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    WrongAnswer,
    RuntimeError,
    TimeLimit,
    OutputLimit,
}

pub struct Failure {
    pub verdict: Verdict,
    pub fault: Fault,
    pub input: String,
    pub expected: String,
    pub actual: String,
    pub stderr: String,
}

pub struct Attempt {
    pub elapsed: Duration,
    pub failure: Option<Failure>,
}

impl Attempt {
    pub fn verdict(&self) -> Option<Verdict> {
        self.failure.as_ref().map(|failure| failure.verdict)
    }
}

impl Finding {
    pub fn verdict(&self) -> &'static str {
        match self {
            Self::Accepted { .. } => "accepted",
            Self::CompileError(_) => "compile-error",
            Self::Failed { failure, .. } => match failure.verdict {
                Verdict::WrongAnswer => "wrong-answer",
                Verdict::RuntimeError => "runtime-error",
                Verdict::TimeLimit => "time-limit",
                Verdict::OutputLimit => "output-limit",
            },
        }
    }
}

impl Trial<'_> {
    pub fn hold(&self, solution: &Solution, tests: &[Test]) -> Result<Finding> {
        (self.progress)(Stage::Building);
        let interrupted = || self.interrupted.load(Relaxed);
        let program = match Program::build(solution, self.convention, &interrupted)? {
            Ok(program) => program,
            Err(complaint) => return Ok(Finding::CompileError(complaint)),
        };
        let runner = Runner { trial: self, program: &program, time_limit: self.time_limit };
        let cases: Vec<_> = tests.iter().map(|test| &*test.case).collect();
        let mut attempts = runner.until(&cases, Stage::Testing, |_| true)?;
        let Some(Attempt { elapsed, failure: Some(failure) }) =
            attempts.pop_if(|last| last.failure.is_some())
        else {
            let slowest = attempts.iter().map(|attempt| attempt.elapsed).max();
            return Ok(Finding::Accepted { slowest: slowest.unwrap_or_default() });
        };
        let test = attempts.len();
        let start_up = attempts.iter().map(|attempt| attempt.elapsed).min().unwrap_or_default();
        let usual = if failure.verdict == Verdict::TimeLimit { start_up } else { elapsed };
        let (failure, shrinking) = shrink::shrink(runner, cases[test], failure, usual)?;
        Ok(Finding::Failed { test, failure: Box::new(failure), shrinking })
    }
}

#[derive(Clone, Copy)]
pub struct Runner<'a> {
    pub trial: &'a Trial<'a>,
    pub program: &'a Program,
    pub time_limit: Duration,
}

impl Runner<'_> {
    /// The attempts up to and with the first whose verdict is `sought`.
    ///
    /// Every thread takes the next case in turn, so the result is that of a run in order.
    pub fn until(
        &self,
        cases: &[&dyn Problem],
        stage: Stage,
        sought: impl Fn(Verdict) -> bool + Sync,
    ) -> Result<Vec<Attempt>> {
        let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(cases.len()));
        let work = |_: rayon::BroadcastContext| {
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            let attempt = |index| {
                let needless =
                    || index >= end.load(Relaxed) || self.trial.interrupted.load(Relaxed);
                let attempt = self.attempt(cases[index], &needless);
                if attempt.as_ref().map_or(true, |attempt| attempt.verdict().is_some_and(&sought)) {
                    end.fetch_min(index + 1, Relaxed);
                }
                (self.trial.progress)(stage);
                (index, attempt)
            };
            indices.take_while(|&index| index < end.load(Relaxed)).map(attempt).collect::<Vec<_>>()
        };
        let mut attempts: Vec<_> = rayon::broadcast(work).into_iter().flatten().collect();
        attempts.sort_by_key(|&(index, _)| index);
        attempts.into_iter().take(end.into_inner()).map(|(_, attempt)| attempt).collect()
    }

    fn attempt(&self, case: &dyn Problem, cancelled: &dyn Fn() -> bool) -> Result<Attempt> {
        let (input, expected) = (case.to_string(), case.answer()?);
        let max_output = 2 * expected.len() as u64 + OUTPUT_SLACK;
        let run = || self.program.run(&input, self.time_limit, max_output, cancelled);
        let Run { ending, output: actual, stderr, elapsed } = match run()? {
            // It may have been asleep, or the machine may have stalled.
            Run { ending: Ending::OutOfTime { busy: false }, .. } => run()?,
            first => first,
        };
        let failure = match ending {
            Ending::Exited(status) if status.success() => {
                case.check(&actual, &expected).err().map(|fault| (Verdict::WrongAnswer, fault))
            }
            Ending::Exited(status) => Some((Verdict::RuntimeError, Fault::new(crash(status)))),
            Ending::OutOfTime { .. } => {
                let reason = format!("still running after {} s", self.time_limit.as_secs_f64());
                Some((Verdict::TimeLimit, Fault::new(reason)))
            }
            Ending::Flooded => {
                Some((Verdict::OutputLimit, Fault::new("wrote far more than any answer needs")))
            }
        };
        let failure = failure.map(|(verdict, fault)| Failure {
            verdict,
            fault,
            input,
            expected,
            actual,
            stderr,
        });
        Ok(Attempt { elapsed, failure })
    }
}

fn crash(status: ExitStatus) -> String {
    #[cfg(unix)]
    if let Some(number) = std::os::unix::process::ExitStatusExt::signal(&status) {
        use nix::sys::signal::Signal;
        let meaning = match Signal::try_from(number) {
            Ok(Signal::SIGSEGV | Signal::SIGBUS) => {
                ": a bad index or pointer, or too deep a recursion"
            }
            Ok(Signal::SIGFPE) => ": a division by zero",
            Ok(Signal::SIGKILL) => ": perhaps it ran out of memory",
            _ => "",
        };
        return format!("killed by {status}{meaning}").replace("signal:", "signal");
    }
    format!("ended with exit code {}", status.code().unwrap_or(-1))
}
