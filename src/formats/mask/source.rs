//! Bytes that can be read again.

use std::io::{self, Cursor, Read, Seek, SeekFrom};

use crate::Result;
use crate::formats::text::Text;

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
