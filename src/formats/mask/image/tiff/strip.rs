//! Reads a strip a few rows at a time. The decoder would hold all of it, and it may be the image.

use std::io::{Read, Seek, SeekFrom};

use weezl::decode::Configuration;

use super::raw::Raw;
use super::{DEFLATE, LZW, OLD_DEFLATE, UNCOMPRESSED};
use crate::Result;
use crate::formats::mask::image::{cut_off, damaged, read_error};

const INPUT_BYTES: u64 = 1 << 16;

enum Codec {
    None,
    Lzw(weezl::decode::Decoder),
    Deflate(flate2::Decompress),
}

pub struct Strip {
    codec: Codec,
    /// The part of the file that is still to be read.
    offset: u64,
    len: u64,
    input: Vec<u8>,
    used: usize,
}

impl Strip {
    pub fn can_read(compression: u16) -> bool {
        matches!(compression, UNCOMPRESSED | LZW | DEFLATE | OLD_DEFLATE)
    }

    pub fn new(compression: u16, offset: u64, len: u64) -> Self {
        let codec = match compression {
            UNCOMPRESSED => Codec::None,
            LZW => {
                let settings = Configuration::with_tiff_size_switch(weezl::BitOrder::Msb, 8);
                Codec::Lzw(settings.with_yield_on_full_buffer(true).build())
            }
            _ => Codec::Deflate(flate2::Decompress::new(true)),
        };
        Self { codec, offset, len, input: Vec::new(), used: 0 }
    }

    /// Fills `out` with the strip's next bytes.
    pub fn read(&mut self, file: &mut Raw, mut out: &mut [u8]) -> Result<()> {
        while !out.is_empty() {
            if self.used == self.input.len() {
                let len = self.len.min(INPUT_BYTES);
                self.input.resize(len as usize, 0);
                file.seek(SeekFrom::Start(self.offset))?;
                file.read_exact(&mut self.input).map_err(read_error)?;
                (self.offset, self.len, self.used) = (self.offset + len, self.len - len, 0);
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
            Self::Lzw(decoder) => {
                let step = decoder.decode_bytes(input, out);
                step.status.map_err(|error| damaged("TIFF", error))?;
                Ok((step.consumed_in, step.consumed_out))
            }
            Self::Deflate(decoder) => {
                let (used, made) = (decoder.total_in(), decoder.total_out());
                let step = decoder.decompress(input, out, flate2::FlushDecompress::None);
                step.map_err(|error| damaged("TIFF", error))?;
                Ok(((decoder.total_in() - used) as usize, (decoder.total_out() - made) as usize))
            }
        }
    }
}

/// Undoes the horizontal predictor: each sample was stored less the one a pixel before it.
pub fn add_up(row: &mut [u8], sample_bytes: usize, pixel_bytes: usize) {
    macro_rules! add_up {
        ($type:ty) => {{
            let (samples, back) = (row.as_chunks_mut().0, pixel_bytes / sample_bytes);
            for i in back..samples.len() {
                let [before, step] = [samples[i - back], samples[i]].map(<$type>::from_ne_bytes);
                samples[i] = before.wrapping_add(step).to_ne_bytes();
            }
        }};
    }
    match sample_bytes {
        1 => add_up!(u8),
        2 => add_up!(u16),
        4 => add_up!(u32),
        _ => add_up!(u64),
    }
}
