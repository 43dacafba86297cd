//! Puts rows together from chunks: strips or tiles, of all channels or of one plane each.

use tiff::decoder::ChunkType;
use tiff::tags::Tag;

use super::strip::{Strip, add_up};
use super::{DEFLATE, JPEG, LZW, OLD_DEFLATE, Tiff, UNCOMPRESSED, WHITE_IS_ZERO, Y_CB_CR, error};
use crate::Result;
use crate::formats::mask::image::pixels::{reorder, unpack};
use crate::formats::mask::image::png::DEFLATE_RATIO;
use crate::formats::mask::image::{Header, Sink, cut_off, damaged, unsupported, zeroed};
use crate::formats::mask::rule::Line;

/// A strip is read in slabs of about this size.
const SLAB_BYTES: usize = 1 << 18;

const HORIZONTAL_PREDICTOR: u16 = 2;
const FLOAT_PREDICTOR: u16 = 3;

/// How a page is cut into chunks.
struct Chunks {
    width: usize,
    height: usize,
    across: usize,
    down: usize,
    planes: usize,
    /// Of one pixel in one chunk.
    pixel_bits: usize,
    offsets: Vec<u64>,
    byte_counts: Vec<u64>,
}

impl Chunks {
    fn row_bytes(&self, width: usize) -> usize {
        (width * self.pixel_bits).div_ceil(8)
    }
}

impl Tiff<'_> {
    fn chunks(&mut self, header: &Header) -> Result<Chunks> {
        let (width, height) = self.decoder.chunk_dimensions();
        let (width, height, channels) = (width as usize, height as usize, header.layout.channels());
        let planes = if self.value(Tag::PlanarConfiguration, 1)? == 2 { channels } else { 1 };
        let [offsets, byte_counts] = match self.decoder.get_chunk_type() {
            ChunkType::Strip => [Tag::StripOffsets, Tag::StripByteCounts],
            ChunkType::Tile => [Tag::TileOffsets, Tag::TileByteCounts],
        };
        Ok(Chunks {
            width,
            height,
            across: header.width.div_ceil(width),
            down: header.height.div_ceil(height),
            planes,
            pixel_bits: self.bits * channels / planes,
            offsets: self.values(offsets)?,
            byte_counts: self.values(byte_counts)?,
        })
    }

    /// Refuses chunks that lie outside the file, or are too short for their pixels.
    pub(super) fn check_chunks(&mut self, header: &Header) -> Result<()> {
        let best_ratio = match self.compression {
            UNCOMPRESSED => 1,
            4 if self.bits == 1 => 1 << 16,
            LZW | JPEG => 4096,
            DEFLATE | OLD_DEFLATE => DEFLATE_RATIO,
            32773 => 64,
            50000 => return Err(unsupported("a TIFF compressed with Zstandard")),
            other => return Err(unsupported(format!("TIFF compression method {other}"))),
        };
        let chunks = self.chunks(header)?;
        let mut end = 0;
        for (index, (offset, &len)) in chunks.offsets.iter().zip(&chunks.byte_counts).enumerate() {
            if (*offset, len) == (0, 0) {
                return Err(unsupported("a sparse TIFF, with tiles left out,"));
            }
            let top = index / chunks.across % chunks.down * chunks.height;
            let rows = chunks.height.min(header.height - top) as u64;
            if len.saturating_mul(best_ratio) / rows < chunks.row_bytes(chunks.width) as u64 {
                return Err(cut_off());
            }
            end = offset.saturating_add(len).max(end);
        }
        if self.value(Tag::Predictor, 1)? != 1 && self.bits < 8 {
            return Err(damaged("TIFF", "it has a predictor on samples of less than a byte"));
        }
        header.require(self.decoder.inner().source(), end)
    }

    pub(super) fn read_bands(&mut self, header: &Header, sink: Sink) -> Result<()> {
        let chunks = self.chunks(header)?;
        let predictor = self.value(Tag::Predictor, 1)?;
        let in_slabs = Strip::can_read(self.compression)
            && self.decoder.get_chunk_type() == ChunkType::Strip
            && predictor != FLOAT_PREDICTOR
            && chunks.height.min(header.height) * header.row_bytes() > SLAB_BYTES;
        let slab_rows =
            if in_slabs { SLAB_BYTES.div_ceil(header.row_bytes()) } else { chunks.height };
        let (mut pieces, mut strips) =
            (vec![Vec::new(); chunks.planes * chunks.across], Vec::new());
        let mut row = zeroed(header.row_bytes())?;
        let mut y = 0;
        while y < header.height {
            let (band, within) = (y / chunks.height, y % chunks.height);
            let rows = slab_rows.min(chunks.height - within).min(header.height - y);
            for (i, piece) in pieces.iter_mut().enumerate() {
                let index =
                    (i / chunks.across * chunks.down + band) * chunks.across + i % chunks.across;
                if !in_slabs {
                    self.read_chunk(index as u32, &chunks, piece)?;
                    continue;
                }
                if within == 0 {
                    strips.truncate(i);
                    strips.push(Strip::new(
                        self.compression,
                        chunks.offsets[index],
                        chunks.byte_counts[index],
                    ));
                }
                let (file, sample) = (self.decoder.inner(), header.layout.sample);
                let row_bytes = chunks.row_bytes(header.width);
                if piece.len() != rows * row_bytes {
                    *piece = zeroed(rows * row_bytes)?;
                }
                strips[i].read(file, piece)?;
                reorder(piece, sample, file.big_endian);
                for row in piece.chunks_mut(row_bytes).filter(|_| predictor == HORIZONTAL_PREDICTOR)
                {
                    add_up(row, sample.bytes(), chunks.pixel_bits / 8);
                }
            }
            for nth in 0..rows {
                self.join(&pieces, nth, &chunks, header, &mut row);
                self.to_brightness(&mut row);
                sink(Line::whole(y + nth), &row)?;
            }
            y += rows;
        }
        Ok(())
    }

    fn read_chunk(&mut self, index: u32, chunks: &Chunks, piece: &mut Vec<u8>) -> Result<()> {
        let (width, height) = self.decoder.chunk_data_dimensions(index);
        let len = chunks.row_bytes(width as usize).saturating_mul(height as usize);
        if piece.len() < len {
            *piece = zeroed(len)?;
        }
        self.decoder.read_chunk_bytes(index, &mut piece[..len]).map_err(error)
    }

    /// Fills `row` from the `nth` row of each piece.
    fn join(
        &self,
        pieces: &[Vec<u8>],
        nth: usize,
        chunks: &Chunks,
        header: &Header,
        row: &mut [u8],
    ) {
        let (pixel, sample) = (header.layout.pixel_bytes(), header.layout.sample.bytes());
        let mut unpacked = Vec::new();
        for (plane, pieces) in pieces.chunks(chunks.across).enumerate() {
            for (piece, part) in pieces.iter().zip(row.chunks_mut(chunks.width * pixel)) {
                let len = chunks.row_bytes(part.len() / pixel);
                let mut samples = &piece[nth * len..][..len];
                if self.bits < 8 {
                    unpacked.resize(part.len() / chunks.planes, 0);
                    unpack(samples, self.bits, &mut unpacked);
                    samples = &unpacked;
                }
                if chunks.planes == 1 {
                    part.copy_from_slice(samples);
                    continue;
                }
                for (pixel, samples) in
                    part.chunks_exact_mut(pixel).zip(samples.chunks_exact(sample))
                {
                    pixel[plane * sample..][..sample].copy_from_slice(samples);
                }
            }
        }
    }

    /// Turns the colour models that no layout describes into grey or RGB.
    fn to_brightness(&self, row: &mut [u8]) {
        match self.photometric {
            WHITE_IS_ZERO => row.iter_mut().for_each(|byte| *byte ^= 255 >> (8 - self.bits.min(8))),
            Y_CB_CR => {
                for pixel in row.as_chunks_mut::<3>().0 {
                    let [luma, blue, red] = pixel.map(f32::from);
                    let (blue, red) = (blue - 128.0, red - 128.0);
                    let shifts = [1.402 * red, -0.344_136 * blue - 0.714_136 * red, 1.772 * blue];
                    *pixel = shifts.map(|shift| (luma + shift + 0.5) as u8);
                }
            }
            _ => {}
        }
    }
}
