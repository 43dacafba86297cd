//! What commands share on the way out: notes, JSON lines, progress bars and files.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::OnceLock;

use indicatif::{ProgressBar, ProgressStyle};

use super::interrupt;
use crate::base::note::{self, Message};
use crate::files::atomic::{self, destination};
use crate::{Error, Note, Result, Setting};

/// The long flags of the running command.
static FLAGS: OnceLock<Vec<String>> = OnceLock::new();

/// From here on, hints that name one of these flags are shown.
pub fn offer_flags(flags: Vec<String>) {
    FLAGS.get_or_init(|| flags);
}

/// A note or an error, and its hint if the running command has that flag.
pub fn worded(message: &impl Message) -> String {
    let offered = FLAGS.get().map_or(&[][..], Vec::as_slice);
    let is_offered =
        |flag: &&str| offered.iter().any(|name| flag[2..].split(' ').next() == Some(name));
    // `-- COMMAND` is no flag, and is advised only where it can be given.
    note::worded(message, |setting| {
        Some(flag(setting)).filter(|flag| setting == Setting::Command || is_offered(flag))
    })
}

fn flag(setting: Setting) -> &'static str {
    match setting {
        Setting::AllBands => "--all-bands",
        Setting::Around => "--around",
        Setting::Background => "--background",
        Setting::BaseOne => "--base 1",
        Setting::BaseZero => "--base 0",
        Setting::Batch => "--batch",
        Setting::Blocked => "--blocked",
        Setting::BlockedZero => "--blocked 0",
        Setting::Cells => "--cells",
        Setting::CellsChars => "--cells chars",
        Setting::CellsNumbers => "--cells numbers",
        Setting::Center => "--center",
        Setting::Channel => "--channel",
        Setting::ChannelAuto => "--channel auto",
        Setting::Checkpoint => "--checkpoint",
        Setting::Command => "-- COMMAND",
        Setting::Common => "--common",
        Setting::Edges => "--edges",
        Setting::FillHoles => "--fill-holes",
        Setting::Free => "--free",
        Setting::Gap => "--gap",
        Setting::Goal => "--goal",
        Setting::Header => "--header",
        Setting::HeaderYes => "--header yes",
        Setting::Invert => "--invert",
        Setting::Limit => "--limit",
        Setting::Lonlat => "--lonlat",
        Setting::Margin => "--margin",
        Setting::MaxCells => "--max-cells",
        Setting::Multiple => "--multiple",
        Setting::Pairs => "--pairs",
        Setting::Planar => "--planar",
        Setting::PyPy => "--python pypy3",
        Setting::Quality => "--quality",
        Setting::Steps => "--steps",
        Setting::Threshold => "--threshold",
        Setting::ThresholdZero => "--threshold 0",
        Setting::TimeLimit => "--time-limit",
    }
}

pub fn note(message: impl Display) {
    say("note", message);
}

/// Passes on a note from the library.
pub fn remark(note: &Note) {
    say("note", worded(note));
}

pub fn error(error: &Error) {
    say("error", worded(error));
}

fn say(label: &str, message: impl Display) {
    // With standard error closed there is nobody left to tell.
    let _ = io::stderr().write_all(format!("{label}: {message}\n").as_bytes());
}

/// Writes one object on one line.
pub fn json(out: &mut dyn Write, object: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, object)?;
    writeln!(out)
}

/// Whether standard output may be coloured: it is a terminal, and `NO_COLOR` is not set.
pub fn colour() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

/// A bar on standard error, drawn only on a terminal and cleared when it is dropped.
pub fn progress(len: u64, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template);
    ProgressBar::new(len)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(indicatif::ProgressFinish::AndClear)
}

/// Output that may lose its reader, so that the command goes on to its verdict.
pub struct Unread<'a>(pub &'a mut dyn Write);

impl Write for Unread<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0
            .write(bytes)
            .or_else(|error| if is_closed(&error) { Ok(bytes.len()) } else { Err(error) })
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().or_else(|error| if is_closed(&error) { Ok(()) } else { Err(error) })
    }
}

pub fn is_closed(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// Writes a file whole or not at all, even if the process is told to end.
pub fn write_file<T>(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> Result<T>,
) -> Result<T> {
    interrupt::listen()?;
    atomic::write_file(path, write)
}

/// The refusal of an output that would replace somebody's file.
pub fn in_the_way() -> Error {
    Error::invalid("this file exists; name another output, or replace it with --overwrite")
}

/// Refuses an output path that is one of the inputs, or the file behind standard input.
pub fn check_not_input(path: &Path, inputs: &[impl AsRef<Path>]) -> Result<()> {
    // Only plain files are opened for the comparison, since opening a pipe would wait.
    let handle = |path: &Path| path.is_file().then(|| same_file::Handle::from_path(path).ok())?;
    let Some(output) = handle(&destination(path)?) else { return Ok(()) };
    let inputs = inputs.iter().filter_map(|input| handle(input.as_ref()));
    if inputs.chain(same_file::Handle::stdin()).any(|input| input == output) {
        return Err(Error::invalid("this is an input; name another output").within(path.display()));
    }
    Ok(())
}
