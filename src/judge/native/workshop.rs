//! The temporary folder in which one program is built, and the tools that build it.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::cache::Entry;
use super::folder::command_in;
use super::language::Language;
use super::memory::Memory;
use super::output::{MAX_LOG_BYTES, read_start, size};
use super::process::{self, Ending};
use crate::judge::trial::Run;
use crate::{Error, Hint, Result, Setting};

/// In megabytes, for a problem whose judge states no limit on memory.
const USUAL_MEMORY: u32 = 512;
const USUAL_STACK: u32 = 256;
/// Compilers need the least, and the JVM takes no more than the most.
const STACKS: (u32, u32) = (64, 1024);
/// For what is not on trial, this only keeps the machine safe.
const AMPLE_MEMORY: u32 = 2048;
const BUILD_TIME: Duration = Duration::from_secs(120);
const MESSAGE_BYTES_KEPT: u64 = 64 << 10;

/// What a tool said, as an error if it failed.
pub type Said = Result<String, String>;

/// What every build shares.
pub struct Tools {
    /// The user's choice of interpreter, with its arguments.
    pub(super) python: Option<Vec<String>>,
    /// The bytes of stack that a new process gets, where that can be set.
    pub(super) stack: Option<u64>,
    /// The problem's limit on memory.
    megabytes: u32,
    /// The folder of `testlib.h`.
    pub(super) library: Option<PathBuf>,
    /// Setting this ends builds and runs with an error.
    interrupted: &'static AtomicBool,
    microseconds_run: AtomicU64,
}

impl Tools {
    /// Also gives every later process a stack as large as the problem's limit on memory.
    pub fn new(
        python: Option<Vec<String>>,
        megabytes: Option<u32>,
        library: Option<PathBuf>,
        interrupted: &'static AtomicBool,
    ) -> Self {
        let stack = megabytes.unwrap_or(USUAL_STACK).clamp(STACKS.0, STACKS.1);
        let stack = process::set_stack(u64::from(stack) << 20);
        let megabytes = megabytes.unwrap_or(USUAL_MEMORY);
        Self { python, stack, megabytes, library, interrupted, microseconds_run: 0.into() }
    }

    /// The times of all runs so far, added up. Unlike the clock, a busy machine hardly moves it.
    pub fn time_run(&self) -> Duration {
        Duration::from_micros(self.microseconds_run.load(Relaxed))
    }

    pub(super) fn count(&self, run: &Run) {
        self.microseconds_run.fetch_add(run.elapsed.as_micros() as u64, Relaxed);
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Relaxed)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Solution,
    /// A solution in C or C++, under the sanitizers.
    Sanitized,
    Reference,
    /// A generator, a validator or a checker. It takes longer to optimise than to run.
    Helper,
}

pub struct Workshop<'a> {
    pub tools: &'a Tools,
    pub role: Role,
    /// As the archive tags it: `cpp14`, `pypy3`.
    pub dialect: String,
    pub memory: Memory,
    /// The files outside that a build may read. Only with these is it cached.
    pub dependencies: Option<BTreeSet<PathBuf>>,
    /// A build is cancelled at this time.
    pub deadline: Option<Instant>,
    /// What messages call the program.
    pub name: String,
    /// Holds the builds, and a folder for each run.
    dir: TempDir,
    /// What came of each ladder: the rung that held, or every complaint.
    ladders: Mutex<HashMap<String, Result<usize, Vec<String>>>>,
    /// The files that hold the learner's source.
    copies: Mutex<HashSet<String>>,
}

impl<'a> Workshop<'a> {
    pub fn new(
        tools: &'a Tools,
        name: String,
        role: Role,
        language: Option<Language>,
        dialect: &str,
    ) -> Result<Self> {
        let is_pypy = tools.python.iter().flatten().any(|word| word.contains("pypy"));
        let least = if role == Role::Solution { 0 } else { AMPLE_MEMORY };
        let mut dir = tempfile::Builder::new();
        // It holds a copy of the source, and a classroom may share one machine.
        #[cfg(unix)]
        dir.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        Ok(Self {
            tools,
            role,
            dialect: dialect.into(),
            memory: Memory::under(tools.megabytes.max(least), language, is_pypy),
            dependencies: None,
            deadline: None,
            name,
            dir: dir.prefix("gridwright-").tempdir()?,
            ladders: Mutex::default(),
            copies: Mutex::default(),
        })
    }

    pub fn folder(&self) -> &Path {
        self.dir.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> Result<PathBuf> {
        fs::write(self.path(name), content)?;
        Ok(self.path(name))
    }

    /// Writes a copy of the learner's source, which messages will call by its original's name.
    pub fn write_copy(&self, name: &str, content: impl AsRef<[u8]>) -> Result<PathBuf> {
        let copy = self.path(name).display().to_string();
        self.copies.lock().unwrap_or_else(PoisonError::into_inner).insert(copy);
        self.write(name, content)
    }

    /// The first of the dialects in which `compile` succeeds, or else its complaint about each.
    ///
    /// `product` names what it makes. Whatever comes of that, it is tried only once.
    pub fn first_dialect<D: Copy>(
        &self,
        product: &str,
        dialects: &[D],
        compile: impl Fn(D) -> Result<Said>,
    ) -> Result<Result<D, Vec<String>>> {
        let climb = || -> Result<_> {
            let mut complaints = Vec::new();
            for (rung, &dialect) in dialects.iter().enumerate() {
                let Err(complaint) = compile(dialect)? else { return Ok(Ok(rung)) };
                complaints.push(complaint);
            }
            Ok(Err(complaints))
        };
        let mut ladders = self.ladders.lock().unwrap_or_else(PoisonError::into_inner);
        if !ladders.contains_key(product) {
            ladders.insert(product.into(), climb()?);
        }
        Ok(ladders[product].clone().map(|rung| dialects[rung]))
    }

    /// Runs a compiler, unless the cache has what that would make.
    pub fn compile(&self, words: Vec<OsString>) -> Result<Said> {
        let entry = self.dependencies.as_ref().and_then(|it| Entry::of(&words, self.folder(), it));
        if entry.as_ref().is_some_and(|entry| entry.restore(self.folder()).is_ok()) {
            return Ok(Ok(String::new()));
        }
        let said = self.run_tool(words)?;
        if let (Some(entry), Ok(_)) = (entry, &said) {
            // A cache that cannot be written only costs time.
            let _ = entry.store(self.folder());
        }
        Ok(said)
    }

    /// Runs a compiler or the like in the folder.
    pub fn run_tool(&self, words: Vec<OsString>) -> Result<Said> {
        let path = self.path("build.log");
        let log = File::create(&path)?;
        let mut command = command_in(self.folder(), &words);
        command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log);
        // A translated message would come in the locale's encoding, and we read UTF-8.
        command.env("LC_MESSAGES", "C").env("LANGUAGE", "C");
        let wrote_too_much = || size(&path) > MAX_LOG_BYTES;
        let is_late = || self.deadline.is_some_and(|deadline| Instant::now() > deadline);
        let cancelled = || self.tools.is_interrupted() || is_late();
        let ended =
            process::run(command, BUILD_TIME, 2 * AMPLE_MEMORY, &wrote_too_much, &cancelled);
        let said = read_start(&path, MESSAGE_BYTES_KEPT);
        fs::remove_file(&path)?;
        Ok(match ended.map_err(|error| Error::from(error).within(words[0].display()))?.how {
            Ending::Exited(status) if status.success() => Ok(said),
            Ending::OutOfTime { .. } => Err("the compiler did not finish in two minutes".into()),
            Ending::OutOfMemory => Err("the compiler ran out of memory".into()),
            _ => Err(self.without_temp_paths(&said)),
        })
    }

    /// Takes the temporary folder out of a message, and gives the copy its original's name.
    pub fn without_temp_paths(&self, message: &str) -> String {
        let mut message = message.to_owned();
        for copy in self.copies.lock().unwrap_or_else(PoisonError::into_inner).iter() {
            message = message.replace(copy, &self.name);
        }
        message.replace(&self.path("").display().to_string(), "")
    }
}

/// The first of these programs that is installed.
pub fn find_tool(names: &[impl AsRef<OsStr>]) -> Result<OsString> {
    let found = names.iter().find_map(|name| which::which(name).ok()).ok_or_else(|| {
        Error::invalid(format!("{} is not on the PATH", names[0].as_ref().display()))
            .with_hint(Hint::new(Setting::Command, "install it, or use {}"))
    })?;
    Ok(std::path::absolute(found)?.into())
}
