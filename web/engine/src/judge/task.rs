//! What the worker is asked to run, and what it answers.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Clone, Copy, Deserialize, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Python,
    JavaScript,
}

#[derive(Clone, Deserialize, Serialize, Tsify)]
pub struct Code {
    pub language: Language,
    pub source: String,
}

/// One run. A function's arguments are in the first of `inputs`, and its result goes to the first
/// of `outputs`; what it prints goes to standard error.
#[derive(Serialize, Tsify)]
pub struct Task {
    pub code: Code,
    pub function: Option<String>,
    pub input: String,
    /// The files that hold the input too, and those that may get the answer.
    #[tsify(type = "string[]")]
    pub inputs: Vec<PathBuf>,
    #[tsify(type = "string[]")]
    pub outputs: Vec<PathBuf>,
    pub max_output: u64,
}

#[derive(Deserialize, Tsify)]
pub struct Run {
    pub ending: Ending,
    pub stdout: String,
    pub stderr: String,
    /// Those of the task's `outputs` that were made.
    pub files: Vec<String>,
    pub has_read: bool,
    pub seconds: f64,
}

#[derive(Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Ending {
    Exited {
        code: i32,
    },
    TooMuchOutput,
    /// It needs what a browser lacks, which is no fault of its own.
    Unsupported {
        need: String,
    },
}
