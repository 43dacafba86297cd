//! The largest square, in one pass over the rows.
//!
//! The best side k grows by at most 1 a row, so each row asks one question: does the AND of the
//! last k + 1 rows hold a run of k + 1 ones? That window of rows only ever moves down, so a queue
//! of two stacks gives its AND in a constant number of passes over each row.

use std::ops::Range;

use fearless_simd::Simd;

use super::{Mask, Rect, runs};

#[inline(always)]
pub fn largest<S: Simd>(simd: S, mask: &Mask) -> Option<Rect> {
    let mut window = Window::new(mask);
    let (mut best, mut side, mut bottom, mut hopeful_until) = (None, 1, 1, 0);
    while bottom <= mask.height {
        if bottom > hopeful_until {
            // Every window until then holds these rows, and most often they rule all of them out.
            let rows = side - side / 3;
            hopeful_until = bottom + side - rows;
            if runs::find(simd, window.probe(bottom - rows, bottom), 0, side).is_none() {
                bottom = hopeful_until + 1;
                continue;
            }
        }
        let y = bottom - side;
        if let Some(run) = runs::find(simd, window.slide_to(y, bottom), 0, side) {
            best = Some(Rect { x: run.start, y, width: side, height: side });
            side += 1;
        }
        bottom += 1;
    }
    best
}

/// The AND of a range of rows whose ends never move up.
struct Window<'a> {
    mask: &'a Mask,
    /// The row that parts the two stacks.
    middle: usize,
    bottom: usize,
    /// Entry i is the AND of the i rows above `middle`.
    above: Vec<u64>,
    /// The AND of the rows `middle..bottom`.
    below: Vec<u64>,
    both: Vec<u64>,
}

impl<'a> Window<'a> {
    fn new(mask: &'a Mask) -> Self {
        let ones = || vec![u64::MAX; mask.stride().min(mask.words.len())];
        Self { mask, middle: 0, bottom: 0, above: ones(), below: ones(), both: ones() }
    }

    /// The AND of the rows `top..bottom`, without moving the window.
    #[inline(always)]
    fn probe(&mut self, top: usize, bottom: usize) -> &[u64] {
        and(&mut self.both, self.mask.row(top), self.mask.row(bottom - 1));
        and_rows(&mut self.both, self.mask, top + 1..bottom - 1);
        &self.both
    }

    /// The AND of the rows `top..bottom`.
    #[inline(always)]
    fn slide_to(&mut self, top: usize, bottom: usize) -> &[u64] {
        let stride = self.both.len();
        if top > self.middle {
            self.above.resize(self.above.len().max((bottom - top + 1) * stride), 0);
            for i in 1..=bottom - top {
                let (done, entry) = self.above.split_at_mut(i * stride);
                and(entry, &done[(i - 1) * stride..], self.mask.row(bottom - i));
            }
            self.below.fill(u64::MAX);
            (self.middle, self.bottom) = (bottom, bottom);
        }
        and_rows(&mut self.below, self.mask, self.bottom..bottom);
        self.bottom = bottom;
        and(&mut self.both, &self.above[(self.middle - top) * stride..], &self.below);
        &self.both
    }
}

/// `out = a & b`, as far as the shortest of them goes.
#[inline(always)]
fn and(out: &mut [u64], a: &[u64], b: &[u64]) {
    for ((out, a), b) in out.iter_mut().zip(a).zip(b) {
        *out = a & b;
    }
}

#[inline(always)]
fn and_rows(out: &mut [u64], mask: &Mask, rows: Range<usize>) {
    let mut y = rows.start;
    while y < rows.end {
        let (upper, lower) = (mask.row(y), mask.row((y + 1).min(rows.end - 1)));
        out.iter_mut().zip(upper).zip(lower).for_each(|((word, a), b)| *word &= a & b);
        y += 2;
    }
}
