//! A file, a pipe or bytes, and what kind of thing they hold.

use std::fmt;
use std::fs::File;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::base::pace::Progress;
use crate::base::text::{self, Text};
use crate::files::beside::{Held, Raster};
use crate::files::source::Spool;
use crate::image::source::Source;
use crate::image::{self, Format, Image};
use crate::notation::polygon::Features;
use crate::{Error, Note, Result};

/// An image, a text grid, or polygons in GeoJSON or WKT. The content tells which.
///
/// No picture is held: an image is decoded once for its boxes, and again for a crop.
pub struct Input {
    pub(crate) origin: Origin,
    kind: InputKind,
    store: Store,
    /// For bytes in memory, their name and the files that came with them.
    beside: Option<(PathBuf, Held)>,
}

/// Where an input comes from, and so what messages call it.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Origin {
    #[default]
    Unnamed,
    /// Errors and notes start with this path.
    File(String),
    /// Only errors start with this, such as `standard input`.
    #[cfg(feature = "cli")]
    Called(String),
    /// A geometry that a program has in a string. Only in a file does GeoJSON imply degrees.
    Geometry,
}

impl Origin {
    pub(crate) fn blame(&self, error: Error) -> Error {
        match self {
            Self::File(path) => error.within(path),
            #[cfg(feature = "cli")]
            Self::Called(name) => error.within(name),
            Self::Unnamed | Self::Geometry => error,
        }
    }

    pub(super) fn name_in(&self, notes: impl IntoIterator<Item = Note>) -> Vec<Note> {
        let named = |note: Note| if let Self::File(path) = self { note.within(path) } else { note };
        notes.into_iter().map(named).collect()
    }
}

/// What an [`Input`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InputKind {
    /// An image, or an array in a `.npy` file.
    Image(Format),
    /// Numbers or characters, as text.
    Grid,
    /// GeoJSON or WKT.
    Polygons,
}

enum Store {
    /// Is opened for each reading, since a stack may have thousands.
    File(PathBuf),
    Source(Mutex<Box<dyn Source + Send>>),
    /// A grid that is no file is decoded at once, so that it is held only once.
    Text(Text),
}

impl Input {
    /// A file, or a named pipe. Errors and notes about it start with its path.
    ///
    /// # Errors
    /// It cannot be read, or is in a format that is known and not read.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let file = File::open(path).map_err(|error| Error::from(error).within(path.display()))?;
        Self::of_file(file, path)
    }

    /// The content of a file.
    ///
    /// # Errors
    /// It is in a format that is known and not read.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Self> {
        Self::of_source(Box::new(Cursor::new(bytes.into())))
    }

    /// A stream. What an image holds past 8 MiB waits in a temporary file.
    ///
    /// # Errors
    /// As for [`Input::open`].
    pub fn from_reader(stream: impl Read + Send + 'static) -> Result<Self> {
        Self::of_source(Box::new(Spool::new(stream)))
    }

    /// A text grid, even if it starts as an image would.
    pub fn from_grid(rows: impl Into<String>) -> Self {
        Self::new(InputKind::Grid, Store::Text(rows.into().into()))
    }

    /// What it holds.
    pub fn kind(&self) -> InputKind {
        self.kind
    }

    pub(crate) fn of_file(mut file: File, path: &Path) -> Result<Self> {
        let input = if file.metadata().is_ok_and(|meta| meta.is_file()) {
            sniff(&mut file).map(|kind| Self::new(kind, Store::File(path.into())))
        } else {
            Self::from_reader(file)
        };
        Self::with_origin(input, Origin::File(path.display().to_string()))
    }

    /// Gives an input, or the error in opening it, its origin.
    pub(crate) fn with_origin(opened: Result<Self>, origin: Origin) -> Result<Self> {
        let input = opened.map_err(|error| origin.blame(error))?;
        Ok(Self { origin, ..input })
    }

    fn new(kind: InputKind, store: Store) -> Self {
        Self { origin: Origin::Unnamed, kind, store, beside: None }
    }

    fn of_source(mut source: Box<dyn Source + Send>) -> Result<Self> {
        let kind = sniff(&mut *source)?;
        let store = match kind {
            InputKind::Grid => Store::Text(source.text()?),
            _ => Store::Source(source.into()),
        };
        Ok(Self::new(kind, store))
    }

    /// Unless it is a pipe, or in memory.
    fn path(&self) -> Option<&Path> {
        if let Store::File(path) = &self.store { Some(path) } else { None }
    }

    fn raster(&self) -> Option<Raster<'_>> {
        let in_memory = self.beside.as_ref().map(|(path, held)| Raster { path, held: Some(held) });
        in_memory.or_else(|| Some(Raster { path: self.path()?, held: None }))
    }

    fn with_source<T>(&self, work: impl FnOnce(&mut dyn Source) -> Result<T>) -> Result<T> {
        match &self.store {
            Store::File(path) => work(&mut File::open(path)?),
            // Every reading starts with a seek, so one that panicked spoils no other.
            Store::Source(held) => work(&mut **held.lock().unwrap_or_else(PoisonError::into_inner)),
            Store::Text(text) => work(&mut Cursor::new(text.as_str())),
        }
    }

    pub(super) fn with_image<T>(
        &self,
        options: image::Options,
        progress: Progress,
        work: impl FnOnce(Image) -> Result<T>,
    ) -> Result<T> {
        let InputKind::Image(format) = self.kind else {
            return Err(Error::invalid("this is text, not an image"));
        };
        let work = |mut image: Image| {
            if let Some(raster) = self.raster() {
                image.take_in(raster.read(format, (image.header.width, image.header.height))?)?;
            }
            work(image)
        };
        self.with_source(|source| image::open(source, format, options, progress, work))
    }

    pub(super) fn with_text<T>(&self, work: impl FnOnce(&Text) -> Result<T>) -> Result<T> {
        match &self.store {
            Store::Text(text) => work(text),
            _ => work(&self.with_source(|source| source.text())?),
        }
    }

    /// The features, and what was guessed about their coordinates.
    pub(super) fn features(&self, lonlat: Option<bool>) -> Result<(Features, Option<Note>)> {
        let is_file = self.origin != Origin::Geometry;
        self.with_source(|source| {
            if source.holds(text::MAX_BYTES + 1)? {
                return Err(text::too_large());
            }
            Features::read(&source.read_part(0, text::MAX_BYTES)?, lonlat, is_file)
        })
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input").field("origin", &self.origin).field("kind", &self.kind).finish()
    }
}

fn sniff(source: &mut dyn Source) -> Result<InputKind> {
    let start = source.start()?;
    Ok(match Format::of(&start)? {
        // An image comes first, since it may have JSON or WKT in its metadata.
        Some(format) => InputKind::Image(format),
        None if Features::are_in(&start) => InputKind::Polygons,
        None => InputKind::Grid,
    })
}

/// WKT or GeoJSON that is no file's content, and so is planar unless it names its system.
pub fn geometry(text: &[u8]) -> Result<Input> {
    Input::with_origin(Input::from_bytes(text), Origin::Geometry)
}

/// The content of a file with this name, and of the files that lay beside it.
pub fn with_side_files(name: &str, bytes: Vec<u8>, held: Held) -> Result<Input> {
    Ok(Input { beside: Some((name.into(), held)), ..Input::from_bytes(bytes)? })
}
