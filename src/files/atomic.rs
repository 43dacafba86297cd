//! Writes files whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::{Error, Result};

/// The drafts that are being filled.
fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends the process, and leaves no draft behind.
pub fn exit_without_drafts(code: i32) -> ! {
    // The lock is held to the end, so that no new draft is made.
    let drafts = drafts();
    drafts.iter().for_each(|draft| _ = std::fs::remove_file(draft));
    std::process::exit(code)
}

/// Fills a draft beside `path`, syncs it, and moves it into place.
pub fn write_file(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> Result<()>,
) -> Result<()> {
    let fill = |file: &File| {
        let mut out = BufWriter::with_capacity(1 << 16, file);
        write(&mut out)?;
        Ok::<_, Error>(out.flush()?)
    };
    let replace = || {
        // A link is written through, and a device or pipe is not replaced.
        let path = path.canonicalize().unwrap_or_else(|_| path.into());
        if path.exists() && !path.is_file() {
            return fill(&File::create(path)?);
        }
        let dir = path.parent().filter(|dir| *dir != Path::new("")).unwrap_or(Path::new("."));
        if !dir.is_dir() {
            return Err(io::Error::new(io::ErrorKind::NotFound, "no such folder").into());
        }
        let mut drafts = drafts();
        let draft = tempfile::Builder::new()
            .prefix(".gridwright-")
            .make_in(dir, |name| File::create_new(name))?;
        drafts.retain(|draft| draft.exists());
        drafts.push(draft.path().into());
        drop(drafts);
        if let Ok(old) = path.metadata() {
            draft.as_file().set_permissions(old.permissions())?;
        }
        fill(draft.as_file())?;
        draft.as_file().sync_all()?;
        draft.persist(&path).map_err(|error| error.error)?;
        // Not every system can sync a folder; there the rename is as durable as it gets.
        let _ = File::open(dir).and_then(|dir| dir.sync_all());
        Ok(())
    };
    replace().map_err(|error| error.within(path.display()))
}
