//! Runs a built program on many inputs at once, and gives each run its verdict.

use std::process::ExitStatus;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::process::Ending;
use super::program::{Program, Run};
use crate::Result;
use crate::problems::{Failure, Fault, Problem, Verdict};

/// An output may be this many bytes longer than twice the expected one.
const OUTPUT_SLACK: u64 = 256 << 10;

pub struct Attempt {
    pub elapsed: Duration,
    pub failure: Option<Failure>,
}

impl Attempt {
    pub fn verdict(&self) -> Option<Verdict> {
        self.failure.as_ref().map(|failure| failure.verdict)
    }
}

#[derive(Clone, Copy)]
pub struct Runner<'a> {
    pub program: &'a Program,
    pub time_limit: Duration,
    pub interrupted: &'a AtomicBool,
}

impl Runner<'_> {
    /// The attempts up to and with the first whose verdict is `sought`.
    ///
    /// Every thread takes the next case in turn, so the result is that of a run in order.
    pub fn run_until(
        &self,
        cases: &[&dyn Problem],
        sought: impl Fn(Verdict) -> bool + Sync,
        after_each: impl Fn() + Sync,
    ) -> Result<Vec<Attempt>> {
        let next = AtomicUsize::new(0);
        let end = AtomicUsize::new(cases.len());
        let work = |_: rayon::BroadcastContext| {
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            let attempt = |index| {
                let needless = || index >= end.load(Relaxed) || self.interrupted.load(Relaxed);
                let attempt = self.attempt(cases[index], &needless);
                if attempt.as_ref().map_or(true, |attempt| attempt.verdict().is_some_and(&sought)) {
                    end.fetch_min(index + 1, Relaxed);
                }
                after_each();
                (index, attempt)
            };
            indices.take_while(|&index| index < end.load(Relaxed)).map(attempt).collect::<Vec<_>>()
        };
        let mut attempts: Vec<_> = rayon::broadcast(work).into_iter().flatten().collect();
        attempts.sort_by_key(|&(index, _)| index);
        attempts.into_iter().take(end.into_inner()).map(|(_, attempt)| attempt).collect()
    }

    fn attempt(&self, case: &dyn Problem, cancelled: &dyn Fn() -> bool) -> Result<Attempt> {
        let input = case.to_string();
        let expected = case.answer()?;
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
            Ending::TooMuchOutput => {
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
