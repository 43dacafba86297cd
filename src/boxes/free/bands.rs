//! Collects a mask for each band, from a mark on each sample.

use super::canvas::{Canvas, pack_row};
use crate::Result;
use crate::base::memory::{collect, filled, zeroed};
use crate::base::simd::bits::Bits;
use crate::base::simd::{dispatch, pack};
use crate::engines::mask::Mask;
use crate::image::layout::Line;

#[derive(Default)]
pub struct Bands {
    width: usize,
    /// The marks of the row in hand, as the samples lie, and then a row for each band.
    mixed: Vec<u64>,
    pub rows: Vec<Vec<u64>>,
    canvases: Vec<Canvas>,
}

impl Bands {
    pub fn new(width: usize, count: usize) -> Result<Self> {
        let rows = filled(zeroed(width.div_ceil(64))?, count)?;
        let canvases = collect((0..count).map(|_| Canvas::new()))?;
        Ok(Self { width, mixed: Vec::new(), rows, canvases })
    }

    pub fn expect_any_order(&mut self, height: usize) -> Result<()> {
        self.canvases.iter_mut().try_for_each(|it| it.expect_any_order(self.width, height))
    }

    /// Unmarks the rows so far.
    pub fn clear(&mut self, count: usize) {
        let blank = || Canvas::Repeating { row: vec![0; self.width.div_ceil(64)], count };
        self.canvases.fill_with(blank);
    }

    /// Fills `rows` from a 0 or 1 for each sample.
    pub fn split(&mut self, marks: &[u8]) {
        let Self { mixed, rows, .. } = self;
        dispatch!(simd => pack_row(marks, mixed, #[inline(always)] |marks| pack(simd, marks, 1)));
        let count = rows.len();
        if let [only] = &mut rows[..] {
            return std::mem::swap(only, mixed);
        }
        rows.iter_mut().for_each(|row| row.fill(0));
        for (at, words) in mixed.chunks(count).enumerate() {
            if words.len() == count && words.iter().all(|&word| word == u64::MAX) {
                rows.iter_mut().for_each(|row| row[at] = u64::MAX);
                continue;
            }
            for (nth, mut word) in words.iter().copied().enumerate() {
                while word != 0 {
                    let sample = 64 * nth + word.take_lowest().trailing_zeros() as usize;
                    rows[sample % count][at] |= 1 << (sample / count);
                }
            }
        }
    }

    pub fn paint(&mut self, line: Line) -> Result<()> {
        let mut bands = self.canvases.iter_mut().zip(&self.rows);
        bands.try_for_each(|(canvas, row)| canvas.paint(self.width, line, row))
    }

    /// The marked cells are the free ones.
    pub fn finish(self) -> impl Iterator<Item = Result<Mask>> {
        self.canvases.into_iter().map(move |canvas| canvas.finish(self.width))
    }
}
