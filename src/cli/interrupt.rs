//! Ctrl-C and its kin. They end the process with no draft left, unless a command has a handler.

use std::io;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use super::Exit;
use crate::files::atomic::exit_without_drafts;

static HANDLER: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

/// Has another thread call `handler` when the process is asked to end. The first handler stays.
pub fn on_interrupt(handler: impl Fn() + Send + Sync + 'static) -> io::Result<()> {
    HANDLER.get_or_init(|| Box::new(handler));
    listen()
}

/// Catches the signals from here on.
pub fn listen() -> io::Result<()> {
    static IS_LISTENING: AtomicBool = AtomicBool::new(false);
    if IS_LISTENING.swap(true, Ordering::Relaxed) { Ok(()) } else { start_listener() }
}

fn interrupted() {
    HANDLER
        .get()
        .map_or_else(|| exit_without_drafts(Exit::Interrupted as i32), |handler| handler());
}

#[cfg(unix)]
fn start_listener() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    let hangup = (!is_under_nohup()).then_some(SIGHUP);
    let mut signals =
        signal_hook::iterator::Signals::new([SIGINT, SIGTERM].into_iter().chain(hangup))?;
    let wait = move || signals.forever().for_each(|_| interrupted());
    std::thread::Builder::new().spawn(wait).map(drop)
}

#[cfg(not(unix))]
fn start_listener() -> io::Result<()> {
    ctrlc::set_handler(interrupted).map_err(io::Error::other)
}

/// Linux lists the ignored signals in hex, with SIGHUP in the lowest bit.
#[cfg(target_os = "linux")]
fn is_under_nohup() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    ignored.and_then(|hex| u128::from_str_radix(hex.trim(), 16).ok()).is_none_or(|set| set & 1 == 1)
}

/// `nohup` takes the terminal away.
#[cfg(all(unix, not(target_os = "linux")))]
fn is_under_nohup() -> bool {
    !io::IsTerminal::is_terminal(&io::stderr())
}
