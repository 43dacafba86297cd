//! Reads the files that a program's streams went to.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use crate::base::text::Text;

/// Room for a debugging line about each of a million cells.
pub const MAX_LOG_BYTES: u64 = 128 << 20;

pub fn size(path: &Path) -> u64 {
    path.metadata().map_or(0, |metadata| metadata.len())
}

pub fn read_start(path: &Path, len: u64) -> String {
    read_part(path, 0, len).unwrap_or_default()
}

pub fn read_end(path: &Path, len: u64) -> String {
    read_part(path, size(path).saturating_sub(len), len).unwrap_or_default()
}

/// The program may have put anything there, or nothing.
fn read_part(path: &Path, start: u64, len: u64) -> Option<String> {
    read_open(&path.is_file().then(|| File::open(path))?.ok()?, start, len)
}

pub fn read_open(mut file: &File, start: u64, len: u64) -> Option<String> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(start)).and_then(|_| file.take(len).read_to_end(&mut bytes)).ok()?;
    Some(Text::from(String::from_utf8_lossy(&bytes).into_owned()).as_str().to_owned())
}
