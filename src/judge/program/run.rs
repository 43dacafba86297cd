//! One run of a program, in a folder of its own.
//!
//! Its streams are files, so it may ignore its input, and nothing it leaves behind can hold a pipe.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::time::{Duration, Instant};

use super::{Program, command_in};
use crate::formats::text::Text;
use crate::judge::problem::Convention;
use crate::judge::process::{self, Ending};
use crate::{Error, Result};

/// Room for a debugging line about each of a million cells.
pub const MAX_LOG_BYTES: u64 = 128 << 20;
const LOG_BYTES_KEPT: u64 = 8 << 10;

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

        let flooded = || {
            // Once the answer has a file of its own, standard output is only a log.
            let (answer, chatter) =
                if out_file.exists() { (&out_file, size(&stdout)) } else { (&stdout, 0) };
            size(answer) > max_output || chatter + size(&stderr) > MAX_LOG_BYTES
        };
        let start = Instant::now();
        let ending = process::run(command, time_limit, &flooded, cancelled).map_err(|error| {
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
        let stderr = self.in_learners_terms(&read_end(&stderr, LOG_BYTES_KEPT));
        Ok(Run { ending, output, stderr, elapsed })
    }
}

pub fn size(path: &Path) -> u64 {
    path.metadata().map_or(0, |metadata| metadata.len())
}

pub fn read_start(path: &Path, len: u64) -> String {
    read_part(path, 0, len).unwrap_or_default()
}

fn read_end(path: &Path, len: u64) -> String {
    read_part(path, size(path).saturating_sub(len), len).unwrap_or_default()
}

/// The program may have put anything there, or nothing.
fn read_part(path: &Path, start: u64, len: u64) -> Option<String> {
    let mut file = path.is_file().then(|| File::open(path))?.ok()?;
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(start)).and_then(|_| file.take(len).read_to_end(&mut bytes)).ok()?;
    Some(Text::from(String::from_utf8_lossy(&bytes).into_owned()).as_str().to_owned())
}
