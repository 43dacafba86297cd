//! One run in a new process.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::process::ExitStatus;

use super::folder::Folder;
use super::memory::SIGNS_OF_LACK;
use super::output::{MAX_LOG_BYTES, read_end, size};
use super::process::{self, Ended, Ending};
use super::sanitizer;
use super::workshop::{Role, Workshop};
use crate::judge::trial::{AbnormalEnd, Convention, Job, Run};
use crate::{Error, Result};

const LOG_BYTES_KEPT: u64 = 8 << 10;

/// A run that was idle at its time limit gets another, as the machine may have stalled.
pub fn run(
    words: &[OsString],
    workshop: &Workshop,
    convention: &Convention,
    job: &Job,
) -> Result<Run> {
    let run = || run_once(words, workshop, convention, job);
    let (ending, mut run) = match run()? {
        (Ending::OutOfTime { busy: false }, _) => run()?,
        first => first,
    };
    let out_of_memory = AbnormalEnd::OutOfMemory(workshop.memory.allowed);
    let abnormal_end = match ending {
        Ending::Exited(status) if status.success() => None,
        Ending::Exited(status) if workshop.role == Role::Sanitized => {
            let finding = sanitizer::finding(&mut run.stderr, &workshop.name);
            Some(finding.map_or_else(|| crash(status), AbnormalEnd::Report))
        }
        Ending::Exited(_) if SIGNS_OF_LACK.iter().any(|sign| run.stderr.contains(sign)) => {
            Some(out_of_memory)
        }
        Ending::Exited(status) => Some(crash(status)),
        Ending::OutOfMemory => Some(out_of_memory),
        Ending::OutOfTime { .. } => Some(AbnormalEnd::OutOfTime(job.patience)),
        Ending::TooMuchOutput => Some(AbnormalEnd::TooMuchOutput),
    };
    Ok(Run { abnormal_end, ..run })
}

fn run_once(
    words: &[OsString],
    workshop: &Workshop,
    convention: &Convention,
    job: &Job,
) -> Result<(Ending, Run)> {
    let folder = Folder::new(workshop.folder(), convention)?;
    folder.fill(job.input)?;
    let stderr = folder.path(".stderr");
    let log = File::create(&stderr)?;
    let mut command = folder.command(words)?;
    for &(word, text) in job.arguments {
        command.arg(word);
        text.map(|text| fs::write(folder.path(word), text)).transpose()?;
    }
    if workshop.role == Role::Sanitized {
        command.envs(sanitizer::ENVIRONMENT);
    }
    if convention.is_function() {
        command.stdout(log.try_clone()?);
    }
    command.stderr(log);

    let wrote_too_much = || {
        let (answer, logged) = folder.written();
        answer > job.max_output || logged + size(&stderr) > MAX_LOG_BYTES
    };
    let megabytes = workshop.memory.ceiling;
    let ended = process::run(command, job.patience, megabytes, &wrote_too_much, job.is_needless);
    let Ended { how, elapsed, memory } = ended.map_err(|error| {
        let missing = error.kind() == io::ErrorKind::NotFound;
        let error = if missing { io::Error::new(error.kind(), "no such program") } else { error };
        Error::from(error).within(format_args!("cannot run {}", words[0].display()))
    })?;
    let stderr = workshop.without_temp_paths(&read_end(&stderr, LOG_BYTES_KEPT));
    Ok((how, Run { elapsed, memory, stderr, ..folder.what_is_left(job.max_output) }))
}

fn crash(status: ExitStatus) -> AbnormalEnd {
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
        let reason = format!("killed by {status}{meaning}").replace("signal:", "signal");
        return AbnormalEnd::Crash(reason);
    }
    AbnormalEnd::ExitCode(status.code().unwrap_or(-1))
}
