//! What the learner hands in.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::languages::Language;
use crate::judge::shell::shell_line;

pub enum Solution {
    Source(PathBuf),
    /// A program and its arguments.
    Command(Vec<OsString>),
}

impl Solution {
    pub fn name(&self) -> String {
        match self {
            Self::Source(path) => path.display().to_string(),
            Self::Command(words) => shell_line(words),
        }
    }

    /// Two seconds, or six for Python and Java.
    pub fn default_time_limit(&self) -> Duration {
        let is_slow = match self {
            Self::Source(path) => {
                matches!(Language::of(path), Ok(Language::Python | Language::Java))
            }
            Self::Command(words) => {
                let name = Path::new(&words[0]).file_stem().unwrap_or_default().to_string_lossy();
                name == "java"
                    || name.starts_with("python")
                    || name.starts_with("pypy")
                    || words[0].as_encoded_bytes().ends_with(b".py")
            }
        };
        Duration::from_secs(if is_slow { 6 } else { 2 })
    }
}
