//! What a program left behind in one run.

use std::time::Duration;

use super::outcome::Verdict;
use crate::judge::problems::Fault;

#[derive(Default)]
pub struct Run {
    pub abnormal_end: Option<AbnormalEnd>,
    /// Those of the convention's outputs that it made, in their order.
    pub files: Vec<String>,
    pub stdout: String,
    /// The end of it.
    pub stderr: String,
    /// Whether it read its input, by any name.
    pub has_read: bool,
    /// Less any wait for a core, where the system tells it.
    pub elapsed: Duration,
    /// The peak, in bytes, where the system tells it.
    pub memory: Option<u64>,
    /// Whether its process had done earlier runs.
    pub is_warm: bool,
}

/// What was wrong with a run, whatever it printed.
pub enum AbnormalEnd {
    ExitCode(i32),
    /// How it ended, in words.
    Crash(String),
    /// What a sanitizer found, and where.
    Report(String),
    OutOfTime(Duration),
    /// It needed more than this many megabytes.
    OutOfMemory(u32),
    TooMuchOutput,
}

impl AbnormalEnd {
    pub(super) fn verdict(&self) -> Verdict {
        match self {
            Self::ExitCode(_) | Self::Crash(_) | Self::Report(_) => Verdict::RuntimeError,
            Self::OutOfTime(_) => Verdict::TimeLimit,
            Self::OutOfMemory(_) => Verdict::MemoryLimit,
            Self::TooMuchOutput => Verdict::OutputLimit,
        }
    }

    pub(super) fn fault(&self) -> Fault {
        Fault::new(match self {
            Self::ExitCode(code) => format!("ended with exit code {code}"),
            Self::Crash(reason) | Self::Report(reason) => reason.clone(),
            Self::OutOfTime(limit) => format!("still running after {} s", limit.as_secs_f64()),
            Self::OutOfMemory(limit) => format!("needed more than {limit} MB"),
            Self::TooMuchOutput => "wrote far more than any answer needs".into(),
        })
    }
}
