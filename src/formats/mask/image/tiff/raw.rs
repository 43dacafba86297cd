//! Gets a TIFF's samples from the decoder just as they are stored.
//!
//! The decoder refuses palettes and drops extra bands, but it leaves a grey image with any number
//! of bands alone. So it is shown a file that calls every page grey.

use std::io::{self, BufReader, Read, Seek, SeekFrom};

use super::BLACK_IS_ZERO;
use crate::formats::mask::Source;

const PHOTOMETRIC_TAG: u64 = 262;

pub struct Raw<'a> {
    reader: BufReader<&'a mut Source>,
    position: u64,
    pub big_endian: bool,
    /// 4, or 8 in a BigTIFF.
    offset_bytes: usize,
    /// The place of the byte that holds the page's colour model.
    disguised: Option<u64>,
}

impl<'a> Raw<'a> {
    pub fn new(source: &'a mut Source) -> io::Result<Self> {
        let mut start = [0; 4];
        source.read_exact(&mut start)?;
        source.rewind()?;
        let (big_endian, offset_bytes) =
            (start[0] == b'M', if start.contains(&43) { 8 } else { 4 });
        let reader = BufReader::new(source);
        Ok(Self { reader, position: 0, big_endian, offset_bytes, disguised: None })
    }

    pub fn source(&mut self) -> &mut Source {
        self.reader.get_mut()
    }

    /// Makes the directory at `offset` read as grey, and returns its true colour model.
    pub fn disguise(&mut self, offset: u64) -> io::Result<u16> {
        self.disguised = None;
        self.seek(SeekFrom::Start(offset))?;
        for _ in 0..self.number(if self.offset_bytes == 8 { 8 } else { 2 })? {
            let (tag, value_type, _count) =
                (self.number(2)?, self.number(2)?, self.number(self.offset_bytes)?);
            if tag == PHOTOMETRIC_TAG {
                let bytes = match value_type {
                    1 => 1,
                    4 => 4,
                    _ => 2,
                };
                let low_byte = self.position + if self.big_endian { bytes - 1 } else { 0 };
                let photometric = self.number(bytes as usize)? as u16;
                self.disguised = Some(low_byte);
                return Ok(photometric);
            }
            self.number(self.offset_bytes)?;
        }
        Ok(BLACK_IS_ZERO)
    }

    fn number(&mut self, len: usize) -> io::Result<u64> {
        let bytes = &mut [0; 8][..len];
        self.read_exact(bytes)?;
        if !self.big_endian {
            bytes.reverse();
        }
        Ok(bytes.iter().fold(0, |number, &byte| number << 8 | u64::from(byte)))
    }
}

impl Read for Raw<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.reader.read(buffer)?;
        let at = self.disguised.and_then(|place| place.checked_sub(self.position));
        if let Some(at) = at.filter(|&at| at < len as u64) {
            buffer[at as usize] = BLACK_IS_ZERO as u8;
        }
        self.position += len as u64;
        Ok(len)
    }
}

impl Seek for Raw<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        if matches!(to, SeekFrom::Start(offset) if offset > 1 << 62) {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        self.position = self.reader.seek(to)?;
        Ok(self.position)
    }
}
