//! How a program fails a test.

use super::compare::Fault;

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

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::WrongAnswer => "wrong-answer",
            Self::RuntimeError => "runtime-error",
            Self::TimeLimit => "time-limit",
            Self::OutputLimit => "output-limit",
        }
    }
}
