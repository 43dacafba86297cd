//! What came of a trial.

use std::time::Duration;

use crate::base::text::plural;
use crate::judge::problems::{Fault, TestInput};
use crate::{Hint, Note, Setting};

pub struct Outcome {
    pub finding: Finding,
    /// The index and the time of the slowest test that ran.
    pub slowest: Option<(usize, Duration)>,
    /// The peak of any test, in bytes, where the system tells it.
    pub memory: Option<u64>,
    /// What a real judge might see otherwise.
    pub notes: Vec<Note>,
}

pub enum Finding {
    Accepted,
    CompileError(String),
    /// The test of this index failed, and `failure` is what was left of it.
    Failed {
        test: usize,
        failure: Box<Failure>,
        shrinking: Shrinking,
    },
}

#[derive(Clone)]
pub struct Failure {
    pub verdict: Verdict,
    pub fault: Fault,
    pub input: TestInput,
    pub expected: String,
    pub actual: String,
    pub stderr: String,
    /// Whether it may rest on what earlier runs left behind in a process that stayed up.
    pub(super) is_tentative: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    WrongAnswer,
    RuntimeError,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
}

pub struct Shrinking {
    pub runs: usize,
    /// How many of them gave a smaller failure.
    pub steps: usize,
    pub stop: Stop,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    /// No single step keeps the verdict.
    Minimal,
    /// The budget of runs or of time is spent.
    OutOfRuns,
    /// The program is slow, not stuck, and the size at which it passes the limit would not repeat.
    MerelySlow,
    /// No smaller input could be judged, or the runner cannot go on after this failure.
    Skipped,
}

impl Outcome {
    pub(super) fn of(finding: Finding) -> Self {
        Self { finding, slowest: None, memory: None, notes: Vec::new() }
    }

    pub fn megabytes(&self) -> Option<u64> {
        self.memory.map(|bytes| bytes.div_ceil(1 << 20))
    }

    pub fn verdict(&self) -> &'static str {
        match &self.finding {
            Finding::Accepted => "accepted",
            Finding::CompileError(_) => "compile-error",
            Finding::Failed { failure, .. } => failure.verdict.name(),
        }
    }

    /// What to try.
    pub fn advice(&self) -> Option<Note> {
        const LONGER: Hint = Hint::new(Setting::TimeLimit, "{} gives it longer");
        let Finding::Failed { failure, shrinking, .. } = &self.finding else { return None };
        match failure.verdict {
            Verdict::WrongAnswer if failure.actual.trim().is_empty() => Some(Note::new(
                "nothing was printed: is there a main part that reads the input and calls your function?",
            )),
            Verdict::TimeLimit if shrinking.stop == Stop::MerelySlow => {
                Some(Note::new("it is slow, not stuck: smaller inputs finish").with_hint(LONGER))
            }
            Verdict::TimeLimit => Some(Note::new("it may be only slow").with_hint(LONGER)),
            _ => None,
        }
    }
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::WrongAnswer => "wrong-answer",
            Self::RuntimeError => "runtime-error",
            Self::TimeLimit => "time-limit",
            Self::MemoryLimit => "memory-limit",
            Self::OutputLimit => "output-limit",
        }
    }
}

impl Shrinking {
    pub(super) const SKIPPED: Self = Self { runs: 0, steps: 0, stop: Stop::Skipped };

    /// How the input came to be, unless it is a test as it stood.
    pub fn words(&self) -> Option<String> {
        let runs = plural(self.runs, "run");
        match self.stop {
            Stop::Minimal if self.steps == 0 => Some("no single step makes it smaller".into()),
            Stop::Minimal => Some(format!("shrunk in {runs}; no single step makes it smaller")),
            Stop::OutOfRuns => Some(format!("shrinking stopped after {runs}")),
            Stop::MerelySlow | Stop::Skipped => None,
        }
    }
}
