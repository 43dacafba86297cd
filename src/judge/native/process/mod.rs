//! Runs a command under limits, and leaves nothing of it running.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(target_os = "linux"))]
mod portable;
#[cfg(unix)]
mod unix;
mod usage;
#[cfg(not(unix))]
mod windows;

use std::io;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

#[cfg(target_os = "linux")]
use linux as system;
#[cfg(not(target_os = "linux"))]
use portable as system;
#[cfg(unix)]
pub use unix::{Socket, attach_socket, set_stack};
use usage::Usage;
#[cfg(not(unix))]
pub use windows::{Socket, attach_socket, set_stack};

/// However busy the machine, a run ends after this many times its limit.
const PATIENCE: u32 = 50;

pub enum Ending {
    Exited(ExitStatus),
    /// `busy` is true when it was seen to compute, so that a stalled machine is not the cause.
    OutOfTime {
        busy: bool,
    },
    OutOfMemory,
    TooMuchOutput,
}

pub struct Ended {
    pub how: Ending,
    /// Less the time that its first thread waited for a core.
    pub elapsed: Duration,
    /// The most that was seen in use, in bytes.
    pub memory: Option<u64>,
}

/// `wrote_too_much` and `cancelled` are asked every few milliseconds. A cancelled run is an
/// [`io::ErrorKind::Interrupted`].
pub fn run(
    command: Command,
    limit: Duration,
    megabytes: u32,
    wrote_too_much: &dyn Fn() -> bool,
    cancelled: &dyn Fn() -> bool,
) -> io::Result<Ended> {
    let mut group = Group::spawn(command)?;
    let mut memory = None;
    let start = Instant::now();
    loop {
        memory = memory.max(group.peak_memory());
        let waited = system::waited(group.0.id());
        // The leader alone is awaited: what it leaves behind is killed.
        let status = group.0.inner_mut().try_wait()?;
        let elapsed = start.elapsed();
        let ended = |how| Ok(Ended { how, elapsed: elapsed.saturating_sub(waited), memory });
        if cancelled() {
            return Err(io::ErrorKind::Interrupted.into());
        } else if memory > Some(u64::from(megabytes) << 20) {
            return ended(Ending::OutOfMemory);
        } else if wrote_too_much() {
            return ended(Ending::TooMuchOutput);
        } else if let Some(status) = status {
            return ended(Ending::Exited(status));
        } else if elapsed > limit {
            let Usage { running, queued } = system::usage(group.0.id());
            if running.max(elapsed.saturating_sub(queued)).max(elapsed / PATIENCE) > limit {
                return ended(Ending::OutOfTime { busy: running > limit / 2 });
            }
        }
        std::thread::sleep(
            (elapsed / 16).clamp(Duration::from_micros(200), Duration::from_millis(5)),
        );
    }
}

/// A process group, which dies with this value.
pub struct Group(Box<dyn ChildWrapper>);

impl Group {
    pub fn spawn(command: Command) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        system::spawn(&mut command).map(Self)
    }

    /// In bytes, where the system tells it.
    pub fn peak_memory(&self) -> Option<u64> {
        system::peak_memory(self.0.id())
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // These fail when everything has ended already.
        let _ = self.0.inner_mut().start_kill();
        let _ = self.0.start_kill();
        let _ = self.0.wait();
        system::kill_strays(self.0.id());
    }
}
