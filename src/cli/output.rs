//! What commands say on standard error.

use std::fmt::Display;
use std::io::{self, Write};

pub fn note(message: impl Display) {
    say("note", message);
}

pub fn error(message: impl Display) {
    say("error", message);
}

fn say(label: &str, message: impl Display) {
    // With standard error closed there is nobody left to tell.
    let _ = io::stderr().write_all(format!("{label}: {message}\n").as_bytes());
}
