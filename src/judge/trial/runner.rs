//! What a trial asks of whatever runs a program.

use std::time::Duration;

use super::convention::Convention;
use super::outcome::Outcome;
use super::run::Run;
use crate::judge::format::Signature;
use crate::{Error, ErrorKind, Note, Result};

/// In bytes, for an output whose size is not known.
pub(super) const MAX_OUTPUT: u64 = 128 << 20;

/// Builds and runs one program: a solution, or one of the jury's.
pub trait Runner: Sync {
    type Build: Sync;

    /// What messages call it.
    fn name(&self) -> &str;

    /// A command has none.
    fn source(&self) -> Option<&str>;

    /// Whether it is in a language for which judges state their limits.
    fn is_native(&self) -> bool;

    /// What might help it within the time limit.
    fn way_to_speed_up(&self) -> Option<Note> {
        None
    }

    /// Builds it to call `function`, or else as a whole program. The inner error is the learner's.
    fn build(&self, function: Option<&Signature>) -> Result<Result<Self::Build, Refusal>>;

    /// Runs a whole program or a function again, on an input that crashed it, in a way that shows
    /// where.
    fn diagnose(&self, _: &Convention, _: &Job) -> Option<Run> {
        None
    }

    /// An error of I/O ends the trial. Any other says only that this input can get no verdict.
    fn run(&self, build: &Self::Build, convention: &Convention, job: &Job) -> Result<Run>;
}

/// As [`Runner::run`] has it.
pub fn ends_the_trial(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::Io(_))
}

/// One run to do.
pub struct Job<'a> {
    pub input: &'a str,
    /// Each word after the program's name, and what a file of that name holds, if it is one.
    pub arguments: &'a [(&'a str, Option<&'a str>)],
    pub time_limit: Duration,
    /// A runner that can end a run does so after this long, which may be short of the limit.
    pub patience: Duration,
    /// In bytes.
    pub max_output: u64,
    /// With this, the run may be one of a process that stays up, if that passes this test.
    /// Otherwise it is done again in a new one.
    pub passes_warm: Option<&'a dyn Fn(&Run) -> bool>,
    pub stage: Stage,
    /// Whether another run has made this one needless, so that it may end with any error.
    pub is_needless: &'a dyn Fn() -> bool,
    /// What the trial comes to if this run never ends, for a runner that cannot end it.
    pub if_it_hangs: &'a dyn Fn() -> Result<Outcome>,
}

/// Where a run stands in its trial.
pub(super) struct Occasion<'a> {
    pub stage: Stage,
    pub is_needless: &'a dyn Fn() -> bool,
    /// The outcome so far, if it would stand without this run.
    pub so_far: &'a dyn Fn() -> Option<Outcome>,
}

pub(super) const PREPARING: Occasion =
    Occasion { stage: Stage::Preparing, is_needless: &|| false, so_far: &|| None };

impl<'a> Job<'a> {
    /// One in a new process.
    pub(super) fn new(input: &'a str, time_limit: Duration, occasion: &Occasion<'a>) -> Self {
        Self {
            input,
            arguments: &[],
            time_limit,
            patience: time_limit,
            max_output: MAX_OUTPUT,
            passes_warm: None,
            stage: occasion.stage,
            is_needless: occasion.is_needless,
            if_it_hangs: &|| Err(Error::invalid("a program did not end")),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Stage {
    /// Building a program, or finding out how to call it.
    Preparing,
    Testing {
        index: usize,
    },
    /// With the size of the smallest failing input so far.
    Shrinking {
        bytes: usize,
    },
}

/// Why a program cannot be called in some way.
pub enum Refusal {
    NoMain,
    NoFunction(String),
    /// It may have the function, but we cannot call one of that kind in its language.
    CannotCall(String),
    /// What the compiler said.
    Complaint(String),
}

impl Refusal {
    /// That of a program which lacks this function, or else its `main`.
    pub fn lacks(function: Option<&Signature>) -> Self {
        function.map_or(Self::NoMain, |function| Self::NoFunction(function.name.clone()))
    }

    pub(super) fn is_complaint(&self) -> bool {
        matches!(self, Self::Complaint(_))
    }

    pub(super) fn message(&self) -> String {
        match self {
            Self::NoMain => {
                "there is no main function, to read the input and print the answer\n".into()
            }
            Self::NoFunction(name) => {
                format!("there is no function {name} that can be called with these arguments\n")
            }
            Self::CannotCall(name) => {
                format!("gridwright cannot call {name} with these arguments in this language\n")
            }
            Self::Complaint(said) => said.clone(),
        }
    }

    /// What was missing, and then the first thing that a compiler said.
    pub(super) fn summary(all: &[Self]) -> String {
        let told = all.split_inclusive(Self::is_complaint).next().unwrap_or_default();
        told.iter().map(Self::message).collect()
    }
}
