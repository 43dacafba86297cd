//! Puts rows together from chunks: strips or tiles, of all bands or of one band each.

use std::collections::VecDeque;

use super::chunk::{Chunk, Coding};
use super::layout;
use super::names::*;
use super::predictor::{add_up, gather_floats};
use crate::Result;
use crate::base::memory::zeroed;
use crate::engines::mask::Rect;
use crate::image::decoder::{Header, Sink};
use crate::image::errors::{cut_off, damaged, unsupported};
use crate::image::layout::Line;
use crate::image::pixels::{interleave, reorder, unpack};
use crate::image::source::Source;
use crate::image::tags::{Dialect, Tags};

/// A strip is read in slabs of about this size.
const SLAB_BYTES: usize = 1 << 18;

/// How one picture is cut into chunks.
pub struct Raster {
    coding: Coding,
    predictor: u64,
    bits: usize,
    is_negative: bool,
    is_tiled: bool,
    across: usize,
    down: usize,
    /// How many sets of chunks the bands are spread over: 1, or one each.
    sets: usize,
    /// Where each chunk starts, and its length. A sparse file has 0 for those that it leaves out.
    chunks: Vec<(u64, u64)>,
    /// How many pictures have chunks of their own.
    depth: usize,
    /// Which picture this is. Past the depth, its pixels lie that many pictures further on.
    plane: u64,
}

impl Raster {
    pub fn new(tags: &Tags, header: &Header, plane: u64) -> Result<Self> {
        let side = |tag| {
            tags.number(tag).filter(|&side| side > 0).map(|side| side.min(u32::MAX.into()) as usize)
        };
        let tile = side(TILE_WIDTH).zip(side(TILE_HEIGHT));
        let size = tile
            .unwrap_or((header.width, side(STRIP_ROWS).unwrap_or(usize::MAX).min(header.height)));
        if side(TILE_DEPTH) > Some(1) {
            return Err(unsupported("a TIFF with tiles in three dimensions"));
        }
        // A tile may be larger than a small image, but not without end.
        if size.0 > header.width.max(1 << 16) {
            return Err(damaged("TIFF", "its tiles are far wider than it is"));
        }
        let bits = layout::bits(tags);
        let channels = header.layout.channels();
        let sets = if tags.number(PLANAR) == Some(2) { channels } else { 1 };
        let coding = Coding {
            method: tags.number(COMPRESSION).unwrap_or(UNCOMPRESSED),
            size,
            row_bytes: (size.0 as u64 * (bits * channels / sets) as u64)
                .div_ceil(8)
                .try_into()
                .unwrap_or(usize::MAX),
            is_reversed: tags.number(FILL_ORDER) == Some(2),
            jpeg_tables: tags
                .fields
                .get(&JPEG_TABLES)
                .map_or(Vec::new(), |field| field.bytes.clone()),
            is_y_cb_cr: tags.number(PHOTOMETRIC) == Some(Y_CB_CR),
        };
        if coding.is_y_cb_cr && sets > 1 {
            return Err(unsupported("a TIFF in YCbCr with its bands apart"));
        }
        let either =
            |tile, strip| tags.numbers(if tags.fields.contains_key(&tile) { tile } else { strip });
        let mut lengths = either(TILE_LENGTHS, STRIP_LENGTHS);
        let offsets = either(TILE_OFFSETS, STRIP_OFFSETS);
        // Old writers leave out the length of a single plain strip.
        if lengths.is_empty() && offsets.len() == 1 && coding.method == UNCOMPRESSED {
            lengths.push(coding.row_bytes as f64 * header.height as f64);
        }
        Ok(Self {
            coding,
            predictor: tags.number(PREDICTOR).unwrap_or(1),
            bits,
            is_negative: layout::is_negative(tags),
            is_tiled: tile.is_some(),
            across: header.width.div_ceil(size.0),
            down: header.height.div_ceil(size.1),
            sets,
            chunks: offsets
                .into_iter()
                .zip(lengths)
                .map(|(at, len)| (at as u64, len as u64))
                .collect(),
            depth: side(IMAGE_DEPTH).unwrap_or(1),
            plane,
        })
    }

    /// Refuses chunks that lie outside the file, or are too short for their pixels.
    pub fn check(&self, source: &mut dyn Source, header: &Header, planes: u64) -> Result<()> {
        let best_ratio = self.coding.best_ratio()?;
        let needed = [self.across, self.down, self.sets, self.depth]
            .into_iter()
            .fold(1, usize::saturating_mul);
        if self.chunks.len() < needed {
            return Err(cut_off());
        }
        if !(1..=FLOAT_PREDICTOR).contains(&self.predictor) || self.predictor > 1 && self.bits < 8 {
            return Err(unsupported(format!(
                "a TIFF with predictor {} on {}-bit samples",
                self.predictor, self.bits
            )));
        }
        let mut end = 0;
        for (index, &(offset, len)) in
            self.chunks[..needed].iter().enumerate().filter(|(_, chunk)| chunk.1 > 0)
        {
            let rows = self.rows(index / self.across % self.down, header) as u64;
            if len.saturating_mul(best_ratio) / rows < self.coding.row_bytes as u64 {
                return Err(cut_off());
            }
            end = offset.saturating_add(len).max(end);
        }
        let further =
            if self.depth == 1 { self.picture_bytes(header).saturating_mul(planes - 1) } else { 0 };
        header.require(source, end.saturating_add(further))
    }

    /// With a `part`, only the chunks that it meets are read.
    pub fn read(
        &self,
        source: &mut dyn Source,
        dialect: Dialect,
        header: &Header,
        part: Option<Rect>,
        sink: Sink,
    ) -> Result<()> {
        let Coding { row_bytes, size, .. } = self.coding;
        let Rect { x, y, width, height } =
            part.unwrap_or(Rect { x: 0, y: 0, width: header.width, height: header.height });
        let columns = x / size.0..(x + width).div_ceil(size.0);
        let mut slabs = vec![Vec::new(); self.sets * self.across];
        let mut row = zeroed(header.row_bytes())?;
        let mut flat_tiles = VecDeque::new();
        for band in y / size.1..(y + height).div_ceil(size.1) {
            // A strip stays open between its slabs, and a tile is one slab.
            let mut strips = Vec::new();
            let all_rows = self.rows(band, header);
            let step =
                if self.is_tiled { all_rows } else { SLAB_BYTES.div_ceil(row_bytes * self.sets) };
            for top in (0..all_rows).step_by(step) {
                let rows = step.min(all_rows - top);
                for (i, slab) in slabs.iter_mut().enumerate() {
                    if slab.len() != rows.saturating_mul(row_bytes) {
                        *slab = zeroed(rows.saturating_mul(row_bytes))?;
                    }
                    if !columns.contains(&(i % self.across)) {
                        continue;
                    }
                    let Some((offset, len)) = self.chunk(header, i, band) else {
                        self.fill_absent(slab, header);
                        continue;
                    };
                    let open = |source: &mut dyn Source| {
                        Chunk::new(source, &self.coding, offset, len, all_rows)
                    };
                    if self.is_tiled {
                        open(source)?.read_whole(source, slab, &mut flat_tiles)?;
                    } else {
                        strips.resize_with(self.sets, || None);
                        match &mut strips[i] {
                            Some(strip) => strip,
                            none => none.insert(open(source)?),
                        }
                        .read(source, slab)?;
                        strips[i].take_if(|_| top + rows == all_rows);
                    }
                    self.restore(slab, dialect, header);
                }
                for nth in 0..rows {
                    let line = Line::whole(band * size.1 + top + nth);
                    sink(line, self.join(&slabs, nth, header, &mut row))?;
                }
            }
        }
        Ok(())
    }

    /// How many rows of the image lie in this band of chunks.
    fn rows(&self, band: usize, header: &Header) -> usize {
        self.coding.size.1.min(header.height - band * self.coding.size.1)
    }

    fn picture_bytes(&self, header: &Header) -> u64 {
        (self.coding.row_bytes as u64).saturating_mul((header.height * self.sets) as u64)
    }

    /// Where the `i`th chunk of a band starts, and its length, unless the file leaves it out.
    fn chunk(&self, header: &Header, i: usize, band: usize) -> Option<(u64, u64)> {
        let (set, column) = (i / self.across, i % self.across);
        let (level, skip) = if self.depth > 1 {
            (self.plane as usize, 0)
        } else {
            (0, self.plane * self.picture_bytes(header))
        };
        let (offset, len) =
            self.chunks[((set * self.depth + level) * self.down + band) * self.across + column];
        (len > 0).then(|| (offset + skip, len))
    }

    /// Turns stored rows into samples in the machine's byte order, with white as the greatest.
    fn restore(&self, slab: &mut [u8], dialect: Dialect, header: &Header) {
        let sample = header.layout.sample.bytes();
        let pixel = header.layout.pixel_bytes() / self.sets;
        for row in slab.chunks_mut(self.coding.row_bytes) {
            if self.predictor == FLOAT_PREDICTOR {
                gather_floats(row, sample, pixel);
            }
            reorder(row, sample, dialect.big_endian || self.predictor == FLOAT_PREDICTOR);
            if self.predictor == HORIZONTAL_PREDICTOR {
                add_up(row, sample, pixel);
            }
        }
        if self.is_negative {
            slab.iter_mut().for_each(|byte| *byte = !*byte);
        }
    }

    /// What a sparse file leaves out is no-data, or else stored as 0.
    fn fill_absent(&self, slab: &mut [u8], header: &Header) {
        let zero = if self.is_negative { header.layout.full_scale } else { None };
        let mut value = header.layout.sample.encode(header.layout.no_data.or(zero).unwrap_or(0.0));
        if self.bits < 8 {
            value[0] = value[0].wrapping_mul(255 / ((1 << self.bits) - 1));
        }
        slab.iter_mut().zip(value.iter().cycle()).for_each(|(byte, value)| *byte = *value);
    }

    /// The `nth` row of the slabs, put together in `row` if need be.
    fn join<'a>(
        &self,
        slabs: &'a [Vec<u8>],
        nth: usize,
        header: &Header,
        row: &'a mut [u8],
    ) -> &'a [u8] {
        if let ([slab], 8..) = (slabs, self.bits) {
            return &slab[nth * self.coding.row_bytes..][..row.len()];
        }
        let part_bytes = self.coding.size.0 * header.layout.pixel_bytes();
        let mut unpacked = Vec::new();
        for (set, slabs) in slabs.chunks(self.across).enumerate() {
            for (slab, part) in slabs.iter().zip(row.chunks_mut(part_bytes)) {
                let mut samples = &slab[nth * self.coding.row_bytes..];
                if self.bits < 8 {
                    unpacked.resize(part.len() / self.sets, 0);
                    unpack(samples, self.bits, &mut unpacked);
                    samples = &unpacked;
                }
                match self.sets {
                    1 => part.copy_from_slice(&samples[..part.len()]),
                    sets => interleave(samples, set, sets, header.layout.sample.bytes(), part),
                }
            }
        }
        row
    }
}
