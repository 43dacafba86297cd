//! Linux can say how long a run waited for a core, and hand over processes that left its group.

use std::path::PathBuf;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{fs, io};

use nix::sys::{prctl, signal, wait};
use nix::unistd::{Pid, getpgid, getpgrp};
use process_wrap::std::{ChildWrapper, CommandWrap};

use super::usage::Usage;

/// The process groups whose members are no strays: those of live runs, and those that were here
/// before the first run.
fn spared() -> MutexGuard<'static, Vec<Pid>> {
    static GROUPS: LazyLock<Mutex<Vec<Pid>>> = LazyLock::new(|| {
        // From here on, orphans become our children. If that is refused, groups are still killed.
        let _ = prctl::set_child_subreaper(true);
        let inherited = children(Pid::this()).into_iter().flat_map(|pid| getpgid(Some(pid)));
        Mutex::new(inherited.chain([getpgrp()]).collect())
    });
    GROUPS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn spawn(command: &mut CommandWrap) -> io::Result<Box<dyn ChildWrapper>> {
    let mut spared = spared();
    let child = command.spawn()?;
    spared.push(pid(child.id()));
    Ok(child)
}

/// Kills the orphans that the run of `leader` left in other groups, and then their orphans.
pub fn kill_strays(leader: u32) {
    let mut spared = spared();
    spared.retain(|&group| group != pid(leader));
    let is_stray = |&pid: &Pid| getpgid(Some(pid)).is_ok_and(|group| !spared.contains(&group));
    while let Some(stray) = children(Pid::this()).into_iter().find(is_stray) {
        if signal::kill(stray, signal::SIGKILL).and_then(|()| wait::waitpid(stray, None)).is_err() {
            break;
        }
    }
}

pub fn usage(leader: u32) -> Usage {
    let mut usage = Usage::default();
    let mut family = vec![pid(leader)];
    while let Some(member) = family.pop() {
        for thread in threads(member) {
            if let [running, queued, ..] = numbers(thread.join("schedstat"))[..] {
                usage.running += Duration::from_nanos(running);
                usage.queued += Duration::from_nanos(queued);
            }
        }
        family.extend(children(member));
    }
    usage
}

/// How long its first thread has waited for a core. That is known until it is reaped.
pub fn waited(leader: u32) -> Duration {
    let times = numbers(format!("/proc/{leader}/schedstat").into());
    Duration::from_nanos(times.get(1).copied().unwrap_or(0))
}

/// The peak resident size so far of the process, or of a child such as a shell starts.
pub fn peak_memory(leader: u32) -> Option<u64> {
    // For a moment after it starts, a process still has our memory, command line and all.
    static OURS: LazyLock<Option<Vec<u8>>> = LazyLock::new(|| fs::read("/proc/self/cmdline").ok());
    if fs::read(format!("/proc/{leader}/cmdline")).ok() == *OURS {
        return None;
    }
    let status = fs::read_to_string(format!("/proc/{leader}/status")).ok()?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kilobytes: u64 = peak.split_whitespace().next()?.parse().ok()?;
    let children = numbers(format!("/proc/{leader}/task/{leader}/children").into());
    children
        .into_iter()
        .filter_map(|child| peak_memory(child as u32))
        .chain([kilobytes << 10])
        .max()
}

fn pid(id: u32) -> Pid {
    Pid::from_raw(id.cast_signed())
}

fn threads(process: Pid) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten();
    entries.flatten().map(|entry| entry.path())
}

fn children(process: Pid) -> Vec<Pid> {
    let ids = threads(process).flat_map(|thread| numbers(thread.join("children")));
    ids.map(|id| pid(id as u32)).collect()
}

/// A process may end at any moment, and its files with it.
fn numbers(file: PathBuf) -> Vec<u64> {
    fs::read_to_string(file).unwrap_or_default().split_whitespace().flat_map(str::parse).collect()
}
