//! Writes rows as strips or tiles, the way the input had them.

use std::borrow::Cow;
use std::io::{self, Seek, Write};

use ruzstd::encoding::CompressionLevel;

use super::deflate::Deflate;
use super::lzw;
use super::names::*;
use super::predictor::{scatter_floats, take_differences};
use crate::Result;
use crate::base::memory::{reserve, zeroed};
use crate::image::metadata::Metadata;
use crate::image::pages::RowSink;
use crate::image::tags::{Field, Tags, Writer};

const STRIP_BYTES: usize = 1 << 18;

pub struct Storage {
    compression: u64,
    predictor: Option<u64>,
    tile: Option<(usize, usize)>,
    width: usize,
    height: usize,
    bits: usize,
    channels: usize,
    deflate: Deflate,
}

impl Storage {
    /// For the picture that `tags` describe. Deflate stands in for JPEG, which would lose more.
    pub fn like(old: &Metadata, tags: &Tags) -> Self {
        let [width, height, bits, channels] =
            [WIDTH, HEIGHT, BITS, SAMPLES].map(|tag| tags.number(tag).unwrap_or(1) as usize);
        let compression = match old.tiff_compression {
            Some(kept @ (UNCOMPRESSED | LZW | ZSTANDARD | PACKBITS)) => kept,
            Some(GROUP_4) if bits * channels == 1 && width < 1 << 15 => GROUP_4,
            _ => DEFLATE,
        };
        let may_predict = bits >= 8 && matches!(compression, LZW | DEFLATE | ZSTANDARD);
        let predictor = old.tiff_predictor.filter(|&it| may_predict && it > 1);
        let fit =
            |side: u64, most: usize| (side.clamp(1, most as u64) as usize).next_multiple_of(16);
        let tile = old.tiff_tile.map(|(across, down)| (fit(across, width), fit(down, height)));
        Self {
            compression,
            predictor,
            tile,
            width,
            height,
            bits,
            channels,
            deflate: Deflate::default(),
        }
    }

    /// `rows` hands over the rows as they are to be stored.
    pub fn write(
        mut self,
        writer: &mut Writer<impl Write + Seek>,
        tags: &mut Tags,
        rows: impl FnOnce(RowSink) -> Result<()>,
    ) -> Result<()> {
        let pixel_bits = self.bits * self.channels;
        let bytes = |pixels: usize| pixels.saturating_mul(pixel_bits).div_ceil(8);
        let strip_rows = STRIP_BYTES.div_ceil(bytes(self.width)).min(self.height);
        let (across, down) = self.tile.unwrap_or((self.width, strip_rows));
        let mut chunks = zeroed::<Vec<u8>>(self.width.div_ceil(across))?;
        let (mut offsets, mut lengths, mut done) = (Vec::new(), Vec::new(), 0);
        rows(&mut |row| {
            done += 1;
            for (chunk, piece) in chunks.iter_mut().zip(row.chunks(bytes(across))) {
                if chunk.is_empty() {
                    reserve(chunk, bytes(across) * down)?;
                }
                chunk.extend_from_slice(piece);
                // Tiles are whole, even at the sides.
                let is_last = done == self.height;
                let lines = if is_last && self.tile.is_some() { down } else { 1 };
                chunk.resize(chunk.len().next_multiple_of(lines * bytes(across)), 0);
                if done % down == 0 || is_last {
                    let packed = self.compress(chunk, across, bytes(across))?;
                    offsets.push(writer.data(&packed)?);
                    lengths.push(packed.len() as u64);
                    chunk.clear();
                }
            }
            Ok(())
        })?;
        let [down_tag, offsets_tag, lengths_tag] = match self.tile {
            Some(_) => [TILE_HEIGHT, TILE_OFFSETS, TILE_LENGTHS],
            None => [STRIP_ROWS, STRIP_OFFSETS, STRIP_LENGTHS],
        };
        tags.fields.extend(self.tile.map(|_| (TILE_WIDTH, Field::long(across as u32))));
        tags.set(down_tag, Field::long(down as u32));
        tags.set(offsets_tag, writer.offsets(&offsets));
        tags.set(lengths_tag, writer.offsets(&lengths));
        tags.set(COMPRESSION, Field::shorts(&[self.compression as u16]));
        tags.fields.extend(self.predictor.map(|it| (PREDICTOR, Field::shorts(&[it as u16]))));
        Ok(())
    }

    fn compress<'a>(
        &mut self,
        chunk: &'a mut [u8],
        across: usize,
        row_bytes: usize,
    ) -> io::Result<Cow<'a, [u8]>> {
        let (sample, pixel) = (self.bits / 8, self.bits / 8 * self.channels);
        for row in chunk.chunks_mut(row_bytes) {
            match self.predictor {
                Some(FLOAT_PREDICTOR) => scatter_floats(row, sample, pixel),
                Some(_) => take_differences(row, sample, pixel),
                None => break,
            }
        }
        Ok(Cow::Owned(match self.compression {
            UNCOMPRESSED => return Ok(Cow::Borrowed(chunk)),
            LZW => lzw::compress(chunk),
            ZSTANDARD => ruzstd::encoding::compress_to_vec(&*chunk, CompressionLevel::Fastest),
            PACKBITS => chunk.chunks(row_bytes).flat_map(pack_runs).collect(),
            GROUP_4 => encode_fax(chunk, across as u16),
            _ => self.deflate.compress(chunk)?,
        }))
    }
}

/// PackBits: a count, then that many bytes or one byte to repeat.
fn pack_runs(mut row: &[u8]) -> Vec<u8> {
    let mut out = Vec::new();
    while let Some(&first) = row.first() {
        let most = &row[..row.len().min(128)];
        let run = most.iter().take_while(|&&byte| byte == first).count();
        let next_run = || most.windows(3).position(|it| it[0] == it[1] && it[1] == it[2]);
        let len = if run > 2 { run } else { next_run().unwrap_or(most.len()) };
        out.push(if run > 2 { 257 - len } else { len - 1 } as u8);
        out.extend(&most[..if run > 2 { 1 } else { len }]);
        row = &row[len..];
    }
    out
}

fn encode_fax(chunk: &[u8], width: u16) -> Vec<u8> {
    let mut encoder = fax::encoder::Encoder::new(fax::VecWriter::new());
    let colour = |is_set| if is_set { fax::Color::Black } else { fax::Color::White };
    for row in chunk.chunks(width.div_ceil(8).into()) {
        let bits = fax::slice_bits(row).take(width.into());
        let Ok(()) = encoder.encode_line(bits.map(colour), width);
    }
    let Ok(writer) = encoder.finish();
    writer.finish()
}
