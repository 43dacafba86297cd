//! Bytes that can be read again, even where they come from a pipe.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

use tempfile::SpooledTempFile;

use crate::Result;
use crate::formats::text::Text;

/// What a pipe has given moves from memory to a temporary file past this size.
const BYTES_IN_MEMORY: usize = 8 << 20;

pub enum Source {
    File(File),
    Pipe(Spool),
}

/// Takes from a pipe only as much as is asked for, and keeps it.
pub struct Spool {
    pipe: Box<dyn Read + Send>,
    kept: SpooledTempFile,
    len: u64,
}

impl Source {
    pub fn file(file: File) -> Self {
        let is_plain = file.metadata().is_ok_and(|meta| meta.is_file());
        if is_plain { Self::File(file) } else { Self::pipe(file) }
    }

    pub fn pipe(pipe: impl Read + Send + 'static) -> Self {
        let kept = SpooledTempFile::new(BYTES_IN_MEMORY);
        Self::Pipe(Spool { pipe: Box::new(pipe), kept, len: 0 })
    }

    /// Whether there are at least `len` bytes in all.
    pub fn holds(&mut self, len: u64) -> io::Result<bool> {
        Ok(len
            <= match self {
                Self::File(file) => file.metadata()?.len(),
                Self::Pipe(spool) => spool.fill_to(len)?,
            })
    }

    /// All of it, as text. A pipe cannot be read again after this.
    pub fn text(&mut self) -> Result<Text> {
        self.rewind()?;
        match self {
            Self::File(file) => Text::read(&*file, file.metadata()?.len()),
            Self::Pipe(spool) => Text::read((&mut spool.kept).chain(&mut spool.pipe), 0),
        }
    }
}

impl Spool {
    /// Reads on until `len` bytes are kept or the pipe ends, and returns how many are kept.
    fn fill_to(&mut self, len: u64) -> io::Result<u64> {
        if self.len < len {
            let position = self.kept.stream_position()?;
            self.kept.seek(SeekFrom::End(0))?;
            self.len += io::copy(&mut (&mut self.pipe).take(len - self.len), &mut self.kept)?;
            self.kept.seek(SeekFrom::Start(position))?;
            if self.len < len {
                // A terminal would wait for a second end of input.
                self.pipe = Box::new(io::empty());
            }
        }
        Ok(self.len)
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::File(file) => file.read(buffer),
            Self::Pipe(spool) => {
                let position = spool.kept.stream_position()?;
                spool.fill_to(position.saturating_add(buffer.len() as u64))?;
                spool.kept.read(buffer)
            }
        }
    }
}

impl Seek for Source {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        match self {
            Self::File(file) => file.seek(to),
            Self::Pipe(spool) => {
                if let SeekFrom::End(_) = to {
                    spool.fill_to(u64::MAX)?;
                }
                spool.kept.seek(to)
            }
        }
    }
}
