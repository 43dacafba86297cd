//! Without `/proc`, time is wall time and a run is its process group.

use std::io;
use std::time::Duration;

use process_wrap::std::{ChildWrapper, CommandWrap};
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use super::usage::Usage;

pub fn spawn(command: &mut CommandWrap) -> io::Result<Box<dyn ChildWrapper>> {
    command.spawn()
}

pub fn kill_strays(_: u32) {}

pub fn usage(_: u32) -> Usage {
    Usage::default()
}

pub fn waited(_: u32) -> Duration {
    Duration::ZERO
}

/// The resident size of the leader, as it is now.
pub fn peak_memory(leader: u32) -> Option<u64> {
    let pid = Pid::from_u32(leader);
    let mut system = System::new();
    let memory = ProcessRefreshKind::nothing().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, memory);
    Some(system.process(pid)?.memory())
}
