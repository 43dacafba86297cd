//! The largest box of a fixed shape, a square for one, in one pass over the rows.
//!
//! The boxes of one shape nest, so there is only ever one question: does the next larger box fit
//! with its top at this row? It does if the AND of its rows holds a run as long as it is wide. On
//! yes the box grows, and on no it moves down. Neither end of that window of rows ever moves up,
//! so a queue of two stacks gives its AND in a constant number of passes over each row.

use fearless_simd::Simd;

use super::query::Aspect;
use super::runs::{self, and, and_rows};
use super::{Mask, Query, Rect};

/// Gives up the search as soon as it has a box that is `enough` rows high.
#[inline(always)]
pub fn largest<S: Simd>(
    simd: S,
    mask: &Mask,
    aspect: Aspect,
    query: Query,
    enough: usize,
) -> Option<Rect> {
    let too_narrow = aspect.longest_in(query.min_width - 1, mask.height);
    let too_low = aspect.longest_in(mask.width, query.min_height - 1);
    let (mut width, mut height) = aspect.size(too_narrow.max(too_low) + 1);
    let mut window = Window::new(mask);
    let (mut best, mut y, mut hopeful_until) = (None, 0, 0);
    while y + height <= mask.height && width <= mask.width {
        let bottom = y + height;
        if bottom > hopeful_until {
            // The next few windows all hold these rows, and most often they rule all of them out.
            let skip = height / 3;
            hopeful_until = bottom + skip;
            if runs::find(simd, window.probe(y + skip, bottom), 0, width).is_none() {
                y += skip + 1;
                continue;
            }
        }
        match runs::find(simd, window.slide_to(y, bottom), 0, width) {
            Some(run) => {
                let length = aspect.longest_in(run.len(), height);
                best = Some(Rect { x: run.start, y, width: aspect.size(length).0, height });
                if height >= enough {
                    break;
                }
                (width, height) = aspect.size(length + 1);
            }
            None => y += 1,
        }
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
        let ones = || vec![u64::MAX; mask.stride()];
        Self { mask, middle: 0, bottom: 0, above: ones(), below: ones(), both: ones() }
    }

    /// The AND of the rows `top..bottom`, without moving the window.
    #[inline(always)]
    fn probe(&mut self, top: usize, bottom: usize) -> &[u64] {
        self.both.fill(u64::MAX);
        and_rows(&mut self.both, self.mask.rows(top..bottom));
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
        and_rows(&mut self.below, self.mask.rows(self.bottom..bottom));
        self.bottom = bottom;
        and(&mut self.both, &self.above[(self.middle - top) * stride..], &self.below);
        &self.both
    }
}
