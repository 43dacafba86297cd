//! Processes that stay up from one test to the next, for the languages that are slow to start.
//!
//! A run in one may see what earlier runs left behind, so it accuses no one: a failure that is
//! reported has been seen in a new process.
//!
//! Descriptor 2 of the process is a socket. It sends [`READY`] when it has started, and then for
//! each byte that it is sent it does a run, and answers [`READY`] or [`FAILED`].

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::folder::Folder;
use super::output::MAX_LOG_BYTES;
use super::process::{self, Group, Socket};
use super::workshop::Workshop;
use crate::judge::trial::{AbnormalEnd, Convention, Job, Run};

const READY: u8 = 0x06;
const FAILED: u8 = 0x15;
const START_TIME: Duration = Duration::from_secs(20);
/// A test that takes longer than this gains nothing from a warm start.
const MAX_RUN_TIME: Duration = Duration::from_secs(2);
/// A needless run gets this long to end by itself, since killing it costs a new start.
const GRACE: Duration = Duration::from_millis(250);
/// After this many runs that a new process had to put right, none is warm.
const MAX_MISSES: usize = 3;

pub struct Pool {
    command: Vec<OsString>,
    idle: Mutex<Vec<Server>>,
    misses: AtomicUsize,
}

struct Server {
    // The process must end before its folder goes.
    group: Group,
    /// In bytes.
    max_memory: u64,
    socket: Socket,
    folder: Folder,
}

impl Pool {
    pub fn new(command: Vec<OsString>) -> Self {
        Self { command, idle: Mutex::default(), misses: AtomicUsize::new(0) }
    }

    pub fn is_open(&self) -> bool {
        self.misses.load(Relaxed) < MAX_MISSES
    }

    /// Notes that a new process passed a test which a warm one did not.
    pub fn missed(&self) {
        self.misses.fetch_add(1, Relaxed);
        self.idle().clear();
    }

    /// A run that ended by itself. Of a failure, no more is known than that.
    pub fn run(&self, workshop: &Workshop, convention: &Convention, job: &Job) -> Option<Run> {
        let idle = self.idle().pop().filter(|server| server.folder.convention == *convention);
        let mut server = idle.or_else(|| self.start(workshop, convention, job))?;
        server.folder.fill(job.input).and_then(|()| server.socket.write_all(b"\n")).ok()?;
        let start = Instant::now();
        let cancelled = || start.elapsed() > GRACE && (job.is_needless)();
        let ended_well = server.reply(job.patience.min(MAX_RUN_TIME), job, &cancelled)?;
        let elapsed = start.elapsed();
        let run = Run { elapsed, is_warm: true, ..server.folder.what_is_left(job.max_output) };
        self.idle().push(server);
        Some(Run { abnormal_end: (!ended_well).then_some(AbnormalEnd::ExitCode(1)), ..run })
    }

    fn start(&self, workshop: &Workshop, convention: &Convention, job: &Job) -> Option<Server> {
        let folder = Folder::new(workshop.folder(), convention).ok()?;
        let mut command = folder.command(&self.command).ok()?;
        let socket = process::attach_socket(&mut command).ok()?;
        let max_memory = u64::from(workshop.memory.ceiling) << 20;
        let mut server = Server { group: Group::spawn(command).ok()?, max_memory, socket, folder };
        server.reply(START_TIME, job, &|| workshop.tools.is_interrupted())?.then_some(server)
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Server>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Server {
    /// Whether the run ended well, unless the server is of no more use.
    fn reply(&mut self, limit: Duration, job: &Job, cancelled: &dyn Fn() -> bool) -> Option<bool> {
        use io::ErrorKind::{Interrupted, TimedOut, WouldBlock};
        let start = Instant::now();
        let mut buffer = [0; 256];
        loop {
            // The runtime may write warnings here too.
            let heard = match self.socket.read(&mut buffer) {
                Ok(len @ 1..) => &buffer[..len],
                Err(error) if matches!(error.kind(), WouldBlock | TimedOut | Interrupted) => &[],
                _ => return None,
            };
            let (answer, logged) = self.folder.written();
            let wrote_too_much = answer > job.max_output || logged > MAX_LOG_BYTES;
            let is_too_large = heard.is_empty() && self.group.peak_memory() > Some(self.max_memory);
            if wrote_too_much || is_too_large || start.elapsed() > limit || cancelled() {
                return None;
            } else if heard.contains(&READY) || heard.contains(&FAILED) {
                return Some(!heard.contains(&FAILED));
            }
        }
    }
}
