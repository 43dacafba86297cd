//! Bytes that can be read again.

use std::cell::{Cell, RefCell};
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek, SeekFrom};

use crate::base::pace::Progress;
use crate::base::text::Text;
use crate::{Error, Result};

pub trait Source: Read + Seek {
    /// Whether there are at least `len` bytes in all.
    fn holds(&mut self, len: u64) -> io::Result<bool>;

    /// All of it, as text. A pipe cannot be read again after this.
    fn text(&mut self) -> Result<Text>;

    /// Up to `len` bytes from `offset`. Memory grows only with what is there.
    fn read_part(&mut self, offset: u64, len: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(len.min(1 << 16) as usize);
        // A file refuses to seek further.
        self.seek(SeekFrom::Start(offset.min(1 << 62)))?;
        Read::take(self, len).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// The first bytes, which tell what it holds.
    fn start(&mut self) -> io::Result<Vec<u8>> {
        self.read_part(0, 4096)
    }
}

impl<T: AsRef<[u8]>> Source for Cursor<T> {
    fn holds(&mut self, len: u64) -> io::Result<bool> {
        Ok(len <= self.get_ref().as_ref().len() as u64)
    }

    fn text(&mut self) -> Result<Text> {
        let bytes = self.get_ref().as_ref();
        Text::read(bytes, bytes.len() as u64)
    }
}

/// One [`Progress`] for both a source and the rows that are decoded from it.
pub struct Watch<'a> {
    progress: RefCell<Progress<'a>>,
    share: Cell<f64>,
    is_stopped: Cell<bool>,
}

impl<'a> Watch<'a> {
    pub fn new(progress: Progress<'a>) -> Self {
        Self { progress: progress.into(), share: 0.0.into(), is_stopped: false.into() }
    }

    /// Whether to stop, now that this share is done.
    pub fn tell(&self, share: f64) -> bool {
        self.share.set(share);
        self.is_stopped.set(self.is_stopped.get() || self.progress.borrow_mut()(share));
        self.is_stopped.get()
    }

    pub fn ask(&self) -> bool {
        self.tell(self.share.get())
    }

    pub fn check(&self) -> Result<()> {
        Error::stopped_if(self.is_stopped.get())
    }
}

/// A source whose reads fail once `stop` says so. That ends a decoder that is between two rows.
pub struct Stoppable<'a> {
    pub source: &'a mut dyn Source,
    pub stop: &'a dyn Fn() -> bool,
}

impl Read for Stoppable<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if (self.stop)() { Err(io::Error::other("stopped")) } else { self.source.read(buffer) }
    }
}

impl Seek for Stoppable<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.source.seek(to)
    }
}

impl Source for Stoppable<'_> {
    fn holds(&mut self, len: u64) -> io::Result<bool> {
        self.source.holds(len)
    }

    fn text(&mut self) -> Result<Text> {
        self.source.text()
    }
}

/// A [`BufReader`] that keeps its buffer over a short seek, for a decoder that peeks by seeking.
pub struct Buffered<'a> {
    reader: BufReader<&'a mut dyn Source>,
    position: u64,
}

impl<'a> Buffered<'a> {
    pub fn from_start(source: &'a mut dyn Source) -> io::Result<Self> {
        source.rewind()?;
        Ok(Self { reader: BufReader::with_capacity(1 << 16, source), position: 0 })
    }
}

impl Read for Buffered<'_> {
    #[inline]
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.reader.read(buffer).inspect(|&len| self.position += len as u64)
    }

    #[inline]
    fn read_exact(&mut self, buffer: &mut [u8]) -> io::Result<()> {
        let read = self.reader.read_exact(buffer);
        self.position = match read {
            Ok(()) => self.position + buffer.len() as u64,
            Err(_) => self.reader.stream_position()?,
        };
        read
    }
}

impl BufRead for Buffered<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.reader.fill_buf()
    }

    fn consume(&mut self, len: usize) {
        self.reader.consume(len);
        self.position += len as u64;
    }
}

impl Seek for Buffered<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = match to {
            SeekFrom::Current(by) => {
                self.reader.seek_relative(by)?;
                self.position.wrapping_add_signed(by)
            }
            _ => self.reader.seek(to)?,
        };
        Ok(self.position)
    }
}
