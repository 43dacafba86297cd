//! Writes files whole or not at all.

use std::fs::{File, Permissions};
use std::io::{self, BufWriter, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::NamedTempFile;

use crate::{Error, Result};

/// The drafts that are being filled.
fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends the process, and leaves no draft behind.
#[cfg(feature = "cli")]
pub fn exit_without_drafts(code: i32) -> ! {
    // The lock is held to the end, so that no new draft is made.
    let drafts = drafts();
    drafts.iter().for_each(|draft| _ = std::fs::remove_file(draft));
    std::process::exit(code)
}

/// The file that a write to `path` makes or replaces, through links and folders yet to be made.
#[cfg(feature = "cli")]
pub fn destination(path: &Path) -> Result<PathBuf> {
    resolve(path, 0).map_err(|error| Error::from(error).within(path.display()))
}

/// Unlike `canonicalize`, this goes on where a part of the path does not exist.
fn resolve(path: &Path, links: u32) -> io::Result<PathBuf> {
    if links > 40 {
        return Err(io::Error::other("too many levels of symbolic links"));
    }
    let mut resolved = PathBuf::new();
    for part in std::path::absolute(path)?.components() {
        if part == Component::ParentDir {
            resolved.pop();
        } else if let Ok(target) = resolved.join(part).read_link() {
            resolved = resolve(&resolved.join(target), links + 1)?;
        } else {
            resolved.push(part);
        }
    }
    Ok(resolved)
}

/// Whether the file at `path` has just the bytes of `draft`.
#[cfg(feature = "cli")]
fn holds_the_same(path: &Path, mut draft: &File) -> io::Result<bool> {
    use std::io::{BufRead, Read, Seek};

    let mut old = io::BufReader::with_capacity(1 << 16, File::open(path)?);
    let mut is_same = old.get_ref().metadata()?.len() == draft.metadata()?.len();
    draft.rewind()?;
    while is_same && !old.fill_buf()?.is_empty() {
        let mut new = vec![0; old.buffer().len()];
        draft.read_exact(&mut new)?;
        is_same = new == old.buffer();
        old.consume(new.len());
    }
    Ok(is_same)
}

/// A file that is filled and synced, and waits beside its place.
pub struct Draft {
    pub path: PathBuf,
    /// The file, and where `path` leads. A device or pipe has been written already.
    waiting: Option<(NamedTempFile, PathBuf)>,
}

impl Draft {
    #[cfg(feature = "cli")]
    pub fn is_file(&self) -> bool {
        self.waiting.is_some()
    }

    /// Whether a file with other bytes is in its place.
    #[cfg(feature = "cli")]
    pub fn replaces_another(&self) -> bool {
        self.waiting.as_ref().is_some_and(|(draft, old)| {
            old.is_file() && !holds_the_same(old, draft.as_file()).unwrap_or(false)
        })
    }

    pub fn move_into_place(self) -> Result<()> {
        let Some((draft, path)) = self.waiting else { return Ok(()) };
        draft.persist(&path).map_err(|it| Error::from(it.error).within(self.path.display()))?;
        // Not every system can sync a folder; there the rename is as durable as it gets.
        let _ = File::open(path.parent().unwrap_or(&path)).and_then(|dir| dir.sync_all());
        Ok(())
    }
}

pub fn write_file<T>(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> Result<T>,
) -> Result<T> {
    let (draft, written) = draft(path, write)?;
    draft.move_into_place().map(|()| written)
}

pub fn draft<T>(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> Result<T>,
) -> Result<(Draft, T)> {
    let fill = |file: &File| {
        let mut out = BufWriter::with_capacity(1 << 16, file);
        let written = write(&mut out)?;
        out.flush()?;
        Ok::<_, Error>(written)
    };
    let prepare = || {
        // A device or pipe is not replaced.
        if path.exists() && !path.is_file() {
            return Ok((None, fill(&File::create(path)?)?));
        }
        let path = resolve(path, 0)?;
        let permissions = path.metadata().map(|old| old.permissions()).ok();
        if permissions.as_ref().is_some_and(Permissions::readonly) {
            return Err(
                io::Error::new(io::ErrorKind::PermissionDenied, "this file is read-only").into()
            );
        }
        let dir = path.parent().unwrap_or(&path);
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
        permissions.map_or(Ok(()), |old| draft.as_file().set_permissions(old))?;
        let written = fill(draft.as_file())?;
        draft.as_file().sync_all()?;
        Ok((Some((draft, path)), written))
    };
    let (waiting, written) = prepare().map_err(|error: Error| error.within(path.display()))?;
    Ok((Draft { path: path.into(), waiting }, written))
}
