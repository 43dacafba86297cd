//! Gets a TIFF's samples from the decoder just as they are stored.
//!
//! The decoder refuses palettes and drops extra bands, but it leaves a grey image with any number
//! of bands alone. So it is shown a file that calls every page grey.

use std::collections::HashSet;
use std::io::{self, BufReader, Read, Seek, SeekFrom};

use tiff::tags::Tag;

use super::BLACK_IS_ZERO;
use crate::Result;
use crate::formats::mask::Source;
use crate::formats::mask::image::{damaged, read_error};

const OVERVIEW_OR_MASK: u64 = 1 | 4;

#[derive(Clone, Copy)]
pub struct Page {
    /// Its place among all the directories.
    pub index: usize,
    is_full_size: bool,
    /// The true colour model.
    pub photometric: u16,
    photometric_at: Option<u64>,
}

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

    /// Lists the pages. Refuses a tag too long for the file, which the decoder would make room for.
    pub fn pages(&mut self) -> Result<Vec<Page>> {
        let (mut directories, mut seen) = (Vec::new(), HashSet::new());
        self.seek(SeekFrom::Start(self.offset_bytes as u64))?;
        while let offset @ 1.. = self.number(self.offset_bytes).map_err(read_error)? {
            if !seen.insert(offset) {
                return Err(damaged("TIFF", "its pages form a loop"));
            }
            directories.push(self.directory(directories.len(), offset).map_err(read_error)?);
        }
        self.rewind()?;
        if directories.iter().any(|page| page.is_full_size) {
            directories.retain(|page| page.is_full_size);
        } else {
            directories.truncate(1);
        }
        if directories.is_empty() {
            Err(damaged("TIFF", "it has no pages"))
        } else {
            Ok(directories)
        }
    }

    fn directory(&mut self, index: usize, offset: u64) -> io::Result<Page> {
        let mut page =
            Page { index, is_full_size: true, photometric: BLACK_IS_ZERO, photometric_at: None };
        self.seek(SeekFrom::Start(offset))?;
        let mut longest = 0;
        for _ in 0..self.number(if self.offset_bytes == 8 { 8 } else { 2 })? {
            let (tag, value_type) = (self.number(2)?, self.number(2)?);
            longest = self.number(self.offset_bytes)?.max(longest);
            let len = match value_type {
                1 => 1,
                3 => 2,
                4 => 4,
                _ => self.offset_bytes,
            };
            let low_byte = self.position + if self.big_endian { len as u64 - 1 } else { 0 };
            let value = self.number(len)?;
            self.number(self.offset_bytes - len)?;
            match Tag::from_u16_exhaustive(tag as u16) {
                Tag::NewSubfileType => page.is_full_size = value & OVERVIEW_OR_MASK == 0,
                Tag::PhotometricInterpretation => {
                    (page.photometric, page.photometric_at) = (value as u16, Some(low_byte))
                }
                _ => {}
            }
        }
        if self.source().holds(longest)? {
            Ok(page)
        } else {
            Err(io::ErrorKind::UnexpectedEof.into())
        }
    }

    /// Makes `page` read as grey.
    pub fn disguise(&mut self, page: Page) {
        self.disguised = page.photometric_at;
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
