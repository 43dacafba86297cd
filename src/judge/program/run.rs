//! One run of a program, in a folder of its own.
//!
//! Its streams are files, so it may ignore its input, and nothing it leaves behind can hold a pipe.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::output::{MAX_LOG_BYTES, read_end, read_start, size};
use crate::judge::process::{self, Ending};
use crate::problems::Convention;
use crate::{Error, Result};

const LOG_BYTES_KEPT: u64 = 8 << 10;

pub struct Program {
    /// Holds the build, and a folder for each run.
    pub(super) dir: TempDir,
    pub(super) command: Vec<OsString>,
    pub(super) convention: Convention,
    /// The path of the source's copy, and the path by which the learner knows it.
    pub(super) copy_of: Option<(String, String)>,
}

pub struct Run {
    pub ending: Ending,
    pub output: String,
    /// The end of standard error.
    pub stderr: String,
    pub elapsed: Duration,
}

impl Program {
    pub fn run(
        &self,
        input: &str,
        time_limit: Duration,
        max_output: u64,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Run> {
        let dir = tempfile::tempdir_in(&self.dir)?;
        let stem = match self.convention {
            Convention::Files(stem) => stem,
            _ => "gridwright",
        };
        let names = [".stdin", ".stdout", ".stderr", &format!("{stem}.in"), &format!("{stem}.out")];
        let [stdin, stdout, stderr, in_file, out_file] = names.map(|name| dir.path().join(name));
        fs::write(&stdin, input)?;
        if self.convention != Convention::StreamsOnly {
            fs::write(in_file, input)?;
        }
        let log = File::create(&stderr)?;
        // What a function prints is no part of its answer.
        let is_function = self.convention == Convention::Function;
        let printed = if is_function { log.try_clone()? } else { File::create(&stdout)? };
        let mut command = command_in(dir.path(), &self.command);
        command.stdin(File::open(stdin)?).stdout(printed).stderr(log);

        let wrote_too_much = || {
            // Once the answer has a file of its own, standard output is only a log.
            let (answer, logged) =
                if out_file.exists() { (&out_file, size(&stdout)) } else { (&stdout, 0) };
            size(answer) > max_output || logged + size(&stderr) > MAX_LOG_BYTES
        };
        let start = Instant::now();
        let ending =
            process::run(command, time_limit, &wrote_too_much, cancelled).map_err(|error| {
                let missing = error.kind() == io::ErrorKind::NotFound;
                let error =
                    if missing { io::Error::new(error.kind(), "no such program") } else { error };
                Error::from(error).within(format_args!("cannot run {}", self.command[0].display()))
            })?;
        let elapsed = start.elapsed();

        let mut output = read_start(&out_file, max_output);
        if output.trim().is_empty() {
            output = read_start(&stdout, max_output);
        }
        let stderr = self.without_temp_paths(&read_end(&stderr, LOG_BYTES_KEPT));
        Ok(Run { ending, output, stderr, elapsed })
    }

    /// Takes the temporary folder out of a message.
    pub(super) fn without_temp_paths(&self, message: &str) -> String {
        let Some((copy, original)) = &self.copy_of else { return message.into() };
        message.replace(copy, original).replace(&self.dir.path().join("").display().to_string(), "")
    }
}

pub fn command_in(dir: &Path, words: &[OsString]) -> Command {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).current_dir(dir).env("TMPDIR", dir).env("PYTHONUTF8", "1");
    command.env_remove("PYTHONUNBUFFERED");
    command
}
