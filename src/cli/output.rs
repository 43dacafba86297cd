//! What commands share on the way out: notes, JSON lines, progress bars and files.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::sync::OnceLock;

use indicatif::{ProgressBar, ProgressStyle};

pub use crate::files::atomic::write_file;
use crate::{Error, Hint, Note, Result};

/// The long flags of the running command.
static FLAGS: OnceLock<Vec<String>> = OnceLock::new();

/// From here on, hints that name one of these flags are shown.
pub fn offer_flags(flags: Vec<String>) {
    FLAGS.get_or_init(|| flags);
}

/// `message`, and its hint if the running command has that flag.
pub fn worded(message: impl Display, hint: Option<Hint>) -> String {
    let is_offered = |hint: &Hint| FLAGS.get().into_iter().flatten().any(|it| it == hint.option());
    let Some(hint) = hint.filter(is_offered) else { return message.to_string() };
    let value = hint.value().map(|value| format!(" {value}")).unwrap_or_default();
    format!("{message}; {}", hint.advice(&format!("--{}{value}", hint.option())))
}

pub fn note(message: impl Display) {
    say("note", message);
}

/// Passes on a note from the library.
pub fn remark(note: &Note) {
    say("note", worded(note, note.hint()));
}

pub fn error(error: &Error) {
    say("error", worded(error, error.hint()));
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

/// Refuses an output path that is one of the inputs, or the file behind standard input.
pub fn check_not_input(path: &Path, inputs: &[impl AsRef<Path>]) -> Result<()> {
    // Only plain files are opened for the comparison, since opening a pipe would wait.
    let handle = |path: &Path| path.is_file().then(|| same_file::Handle::from_path(path).ok())?;
    let Some(output) = handle(path) else { return Ok(()) };
    let inputs = inputs.iter().filter_map(|input| handle(input.as_ref()));
    if inputs.chain(same_file::Handle::stdin()).any(|input| input == output) {
        return Err(Error::invalid("this is an input; name another output").within(path.display()));
    }
    Ok(())
}
