//! A board as bit planes: plane p holds bit p of every cell's colour.
//!
//! A plane lists the columns left to right, each from the floor up, in `stride` words. Every
//! column ends in at least one zero bit, and a margin of zeros surrounds the board. So the plane
//! is one flat array in which the cell above is the next bit and the cell to the right is
//! `stride` words on, and no kernel needs to know where the edges are.

use std::ops::Range;

use fearless_simd::Simd;

use crate::Result;
use crate::memory::filled;
use crate::simd::{MAX_LANES, pack};

/// Where each cell lies in a plane.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Shape {
    pub width: usize,
    pub height: usize,
    pub stride: usize,
}

/// Some words of some columns.
#[derive(Clone)]
pub struct Window {
    pub columns: Range<usize>,
    pub words: Range<usize>,
}

impl Window {
    /// Grows to hold `other`.
    #[inline(always)]
    pub fn cover(&mut self, other: &Self) {
        let hull = |a: &Range<usize>, b: &Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        self.columns = hull(&self.columns, &other.columns);
        self.words = hull(&self.words, &other.words);
    }
}

impl Shape {
    /// The index of the lowest word of column `x`.
    #[inline(always)]
    pub fn floor(self, x: usize) -> usize {
        (x + 1) * self.stride
    }

    /// The words in a plane, margins included.
    #[inline(always)]
    pub fn len(self) -> usize {
        self.floor(self.width + 1) + MAX_LANES
    }

    pub fn whole(self) -> Window {
        Window { columns: 0..self.width, words: 0..self.stride }
    }

    /// The window as ranges of indices: one if it takes its columns whole, else one a column.
    #[inline(always)]
    pub fn spans(self, window: &Window) -> impl Iterator<Item = Range<usize>> + use<> {
        let Window { columns, words } = window.clone();
        let (spans, len) = match words.len() == self.stride {
            true => (1, columns.len() * self.stride),
            false => (columns.len(), words.len()),
        };
        (columns.start..columns.start + spans)
            .map(move |x| self.floor(x) + words.start)
            .map(move |start| start..start + len)
    }

    /// One byte a cell, rows top first, with bit p taken from plane p.
    pub fn unpack<'a>(self, planes: impl Iterator<Item = &'a [u64]>) -> Vec<u8> {
        let mut cells = vec![0; self.width * self.height];
        for (p, plane) in planes.enumerate() {
            for (y, row) in cells.chunks_exact_mut(self.width).rev().enumerate() {
                let words = plane[self.floor(0) + y / 64..].iter().step_by(self.stride);
                for (cell, word) in row.iter_mut().zip(words) {
                    *cell |= ((word >> (y % 64) & 1) as u8) << p;
                }
            }
        }
        cells
    }
}

#[derive(Clone)]
pub struct Planes {
    pub shape: Shape,
    pub count: usize,
    /// The planes, one after another.
    pub words: Vec<u64>,
}

impl Planes {
    #[inline(always)]
    pub fn pack<S: Simd>(simd: S, width: usize, height: usize, cells: &[u8]) -> Result<Self> {
        let shape = Shape { width, height, stride: height / 64 + 1 };
        let count = cells.iter().fold(1, |bits, cell| bits | cell).ilog2() as usize + 1;
        let mut words = filled(0, count * shape.len())?;
        for (j, band) in cells.rchunks(64 * width).enumerate() {
            for x in 0..width {
                let mut column = [0; 64];
                for (cell, row) in column.iter_mut().zip(band.rchunks(width)) {
                    *cell = row[x];
                }
                for p in 0..count {
                    words[p * shape.len() + shape.floor(x) + j] = pack(simd, &column, 1 << p);
                }
            }
        }
        Ok(Self { shape, count, words })
    }

    #[inline(always)]
    pub fn each(&self) -> impl Iterator<Item = &[u64]> {
        let len = self.shape.len();
        (0..self.count).map(move |p| &self.words[p * len..][..len])
    }

    /// The cells of word `at` that hold a colour.
    #[inline(always)]
    pub fn occupied(&self, at: usize) -> u64 {
        self.each().fold(0, |occupied, plane| occupied | plane[at])
    }

    pub fn has_floating(&self) -> bool {
        (0..self.shape.width).any(|x| {
            let mut support = 1;
            (self.shape.floor(x)..self.shape.floor(x + 1)).any(|at| {
                let occupied = self.occupied(at);
                let floating = occupied & !(occupied << 1 | support);
                support = occupied >> 63;
                floating != 0
            })
        })
    }
}
