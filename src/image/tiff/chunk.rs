//! Expands a strip or a tile, a few rows at a time where it can. A strip may be the whole image.

use std::collections::VecDeque;
use std::io::{Cursor, Read};

use super::lzw;
use super::names::*;
use crate::base::memory::{collect, reserve, zeroed};
use crate::image::decoder::DEFLATE_RATIO;
use crate::image::errors::{cut_off, damaged, unsupported_until_converted};
use crate::image::jpeg;
use crate::image::source::Source;
use crate::{Error, Result};

const INPUT_BYTES: u64 = 1 << 16;
/// A tile that is stored in so few bytes is likely flat, and so are many others.
const FLAT_BYTES: u64 = 1 << 10;
const FLAT_TILES_KEPT: usize = 8;

/// The last few, as they are stored and expanded.
pub type FlatTiles = VecDeque<(Vec<u8>, Vec<u8>)>;

/// What all the chunks of a page share.
pub struct Coding {
    pub method: u64,
    /// In pixels.
    pub size: (usize, usize),
    pub row_bytes: usize,
    /// Each stored byte has its lowest bit first.
    pub is_reversed: bool,
    pub jpeg_tables: Vec<u8>,
    pub is_y_cb_cr: bool,
}

impl Coding {
    /// The most bytes that one stored byte can stand for. Refuses a method that is not read.
    pub fn best_ratio(&self) -> Result<u64> {
        let name = match self.method {
            UNCOMPRESSED => return Ok(1),
            PACKBITS => return Ok(64),
            DEFLATE | OLD_DEFLATE => return Ok(DEFLATE_RATIO),
            LZW | JPEG => return Ok(4096),
            GROUP_4 | ZSTANDARD => return Ok(1 << 16),
            2 | 3 | 32771 => "Group 3 fax".into(),
            6 => "old-style JPEG".into(),
            33003..=33005 | 34712 => "JPEG 2000".into(),
            34887 => "LERC".into(),
            34925 => "LZMA".into(),
            50001 => "WebP".into(),
            50002 | 52546 => "JPEG XL".into(),
            other => format!("method {other}"),
        };
        let what = format!("a TIFF compressed with {name}");
        Err(unsupported_until_converted(what, "gdal_translate -co COMPRESS=DEFLATE IN out.tif"))
    }
}

pub struct Chunk {
    codec: Codec,
    /// The part of the file that is still to be read.
    offset: u64,
    len: u64,
    is_reversed: bool,
    input: Vec<u8>,
    used: usize,
    /// All its bytes, if they are few.
    stored: Option<Vec<u8>>,
}

enum Codec {
    None,
    Lzw(lzw::Decoder),
    Deflate(flate2::Decompress),
    /// The rest hold their input, or their output, in memory.
    Held(Box<dyn Read>),
}

impl Chunk {
    /// A chunk of which `rows` rows will be read.
    pub fn new(
        source: &mut dyn Source,
        coding: &Coding,
        offset: u64,
        len: u64,
        rows: usize,
    ) -> Result<Self> {
        let is_reversed = coding.is_reversed && coding.method != JPEG;
        let mut chunk = Self {
            codec: Codec::None,
            offset,
            len,
            is_reversed,
            input: Vec::new(),
            used: 0,
            stored: None,
        };
        let is_streamed = matches!(coding.method, UNCOMPRESSED | LZW | DEFLATE | OLD_DEFLATE);
        chunk.refill(source, if is_streamed { INPUT_BYTES } else { len })?;
        chunk.stored = (len <= FLAT_BYTES).then(|| chunk.input.clone());
        let held = |bytes: Vec<u8>| Codec::Held(Box::new(Cursor::new(bytes)));
        let input = &mut chunk.input;
        chunk.codec = match coding.method {
            UNCOMPRESSED => Codec::None,
            LZW => Codec::Lzw(lzw::Decoder::new(input)),
            DEFLATE | OLD_DEFLATE => Codec::Deflate(flate2::Decompress::new(true)),
            ZSTANDARD => {
                let decoder =
                    ruzstd::decoding::StreamingDecoder::new(Cursor::new(std::mem::take(input)));
                Codec::Held(Box::new(decoder.map_err(|error| damaged("TIFF", error))?))
            }
            PACKBITS => held(unpack_runs(input, rows * coding.row_bytes)?),
            GROUP_4 => held(decode_fax(input, coding, rows)?),
            _ => {
                // The tables and the chunk each have a start and an end marker.
                let stream = match coding.jpeg_tables.split_last_chunk::<2>() {
                    Some((tables, _)) => [tables, input.get(2..).ok_or_else(cut_off)?].concat(),
                    None => std::mem::take(input),
                };
                held(jpeg::decode_chunk(stream, coding.size, coding.is_y_cb_cr)?)
            }
        };
        Ok(chunk)
    }

    /// Fills `out` with all of a tile. Long runs are what Zstandard's decoder is slowest at.
    pub fn read_whole(
        mut self,
        source: &mut dyn Source,
        out: &mut [u8],
        seen: &mut FlatTiles,
    ) -> Result<()> {
        let is_alike =
            |it: &(_, Vec<_>)| Some(&it.0) == self.stored.as_ref() && it.1.len() == out.len();
        if let Some(tile) = seen.iter().position(is_alike).and_then(|at| seen.remove(at)) {
            out.copy_from_slice(&tile.1);
            seen.push_front(tile);
            return Ok(());
        }
        self.read(source, out)?;
        if let Some(stored) = self.stored {
            seen.truncate(FLAT_TILES_KEPT - 1);
            seen.push_front((stored, collect(out.iter().copied())?));
        }
        Ok(())
    }

    /// Fills `out` with the chunk's next bytes.
    pub fn read(&mut self, source: &mut dyn Source, mut out: &mut [u8]) -> Result<()> {
        while !out.is_empty() {
            if self.used == self.input.len() && self.len > 0 {
                self.refill(source, INPUT_BYTES)?;
            }
            let (used, made) = self.codec.expand(&self.input[self.used..], out)?;
            if (used, made) == (0, 0) {
                return Err(cut_off());
            }
            self.used += used;
            out = &mut out[made..];
        }
        Ok(())
    }

    fn refill(&mut self, source: &mut dyn Source, most: u64) -> Result<()> {
        let len = self.len.min(most);
        self.input = source.read_part(self.offset, len)?;
        if self.is_reversed {
            self.input.iter_mut().for_each(|byte| *byte = byte.reverse_bits());
        }
        self.offset += len;
        self.len -= len;
        self.used = 0;
        Ok(())
    }
}

impl Codec {
    /// Returns how many bytes it took, and how many it made.
    fn expand(&mut self, input: &[u8], out: &mut [u8]) -> Result<(usize, usize)> {
        match self {
            Self::None => {
                let len = input.len().min(out.len());
                out[..len].copy_from_slice(&input[..len]);
                Ok((len, len))
            }
            Self::Lzw(decoder) => decoder.expand(input, out),
            Self::Deflate(decoder) => {
                let (used, made) = (decoder.total_in(), decoder.total_out());
                let step = decoder.decompress(input, out, flate2::FlushDecompress::None);
                step.map_err(|error| damaged("TIFF", error))?;
                Ok(((decoder.total_in() - used) as usize, (decoder.total_out() - made) as usize))
            }
            Self::Held(reader) => {
                Ok((0, reader.read(out).map_err(|error| damaged("TIFF", error))?))
            }
        }
    }
}

/// PackBits, up to `len` bytes: a count, then that many bytes or one byte to repeat.
fn unpack_runs(mut input: &[u8], len: usize) -> Result<Vec<u8>> {
    const LONGEST_RUN: usize = 128;
    let mut out = Vec::new();
    reserve(&mut out, len + LONGEST_RUN)?;
    while let [count, rest @ ..] = input
        && out.len() < len
    {
        let count = usize::from(*count);
        let (taken, times) = match count {
            ..LONGEST_RUN => (count + 1, 1),
            LONGEST_RUN => (0, 0),
            _ => (1, 257 - count),
        };
        let bytes;
        (bytes, input) = rest.split_at(taken.min(rest.len()));
        (0..times).for_each(|_| out.extend_from_slice(bytes));
    }
    Ok(out)
}

/// Group 4, which gives the places in each row where the bit changes.
fn decode_fax(input: &[u8], coding: &Coding, rows: usize) -> Result<Vec<u8>> {
    let width =
        u16::try_from(coding.size.0).ok().filter(|_| coding.row_bytes == coding.size.0.div_ceil(8));
    let width = width.ok_or_else(|| {
        Error::invalid("Group 4 is read for 1 bit a pixel, and up to 65535 pixels a row")
    })?;
    let mut out = zeroed::<u8>(rows * coding.row_bytes)?;
    // The decoder looks a few bits ahead, and not every writer adds an end marker.
    let bytes = input.iter().copied().chain([0; 4]).map(Ok::<_, Error>);
    let mut decoder = fax::decoder::Group4Decoder::new(bytes, width)?;
    for row in out.chunks_mut(coding.row_bytes) {
        if !matches!(decoder.advance(), Ok(fax::decoder::DecodeStatus::Incomplete)) {
            return Err(damaged("TIFF", "its Group 4 data ends early"));
        }
        for (x, colour) in fax::decoder::pels(decoder.transition(), width).enumerate() {
            row[x / 8] |= u8::from(colour == fax::Color::Black) << (7 - x % 8);
        }
    }
    Ok(out)
}
