//! A count's record in a file.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use super::atomic::write_file;
use crate::formats::text::Text;
use crate::queens::Count;
use crate::{Error, Result};

pub fn save(count: &Count, path: &Path) -> Result<()> {
    write_file(path, |file| Ok(writeln!(file, "{count}")?))
}

/// The saved state of the same job as `count`, if the file exists.
pub fn load(count: &Count, path: &Path) -> Result<Option<Count>> {
    let read = || {
        if !path.try_exists()? {
            return Ok(None);
        }
        if !path.is_file() {
            return Err(Error::invalid("a checkpoint must be a plain file"));
        }
        let saved: Count = Text::read(File::open(path)?, 0)?.as_str().parse()?;
        let (theirs, ours) = (saved.job(), count.job());
        if theirs != ours {
            return Err(Error::invalid(format!(
                "this checkpoint is for {theirs}, not {ours}; name another with --checkpoint"
            )));
        }
        Ok(Some(saved))
    };
    read().map_err(|error| error.within(path.display()))
}
