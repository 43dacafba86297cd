//! Marks the groups that pop, for all colours at once.
//!
//! Two cells are *linked* when they share a side and a colour. Call a cell with two or more links
//! *inner*. A group has three cells or more exactly when it has an inner cell; it has four or more
//! exactly when it has a *seed*: a cell with three links, or an inner cell linked to another.
//! Either way the rest of the group is one link from those cells, so K ≤ 4 needs no search. For a
//! larger K, each group that has a seed is measured by a flood fill over whole words.

use fearless_simd::prelude::*;

use super::flood::Flood;
use super::planes::{Planes, Shape, Window};
use crate::simd::{load, store};

/// Bit planes that describe the board. They are kept between rounds, and renewed only in the
/// windows where it changed.
#[derive(Clone, Default)]
pub struct Groups {
    /// Five planes: see [`Groups::mark`].
    words: Vec<u64>,
    flood: Flood,
}

/// Cells linked to the one above, and to the one on their right.
#[derive(Clone, Copy)]
pub struct Links<'a> {
    pub up: &'a [u64],
    pub right: &'a [u64],
    pub stride: usize,
}

/// Runs `$body` with `$at` at the first word of each vector in the windows.
macro_rules! for_vectors {
    ($at:ident in $shape:expr, $windows:expr => $body:block) => {
        for window in $windows.iter() {
            for span in $shape.spans(window) {
                let mut $at = span.start;
                while $at < span.end {
                    $body
                    $at += S::u64s::LEN;
                }
            }
        }
    };
}

impl Groups {
    pub fn prepare(&mut self, shape: Shape) {
        self.words.resize(5 * shape.len(), 0);
    }

    /// The cells that [`Groups::mark`] marked. The fall clears them.
    pub fn popping(&mut self) -> &mut [u64] {
        let len = self.words.len() / 5;
        &mut self.words[..len]
    }

    /// Marks every group of `k` or more that touches a window, and says whether there is one.
    /// The windows grow to hold those groups whole.
    #[inline(always)]
    pub fn mark<S: Simd>(
        &mut self,
        simd: S,
        planes: &Planes,
        k: usize,
        windows: &mut [Window],
    ) -> bool {
        let shape = planes.shape;
        self.prepare(shape);
        let mut layers = self.words.chunks_exact_mut(shape.len());
        let [popping, up, right, inner, seeds] =
            std::array::from_fn(|_| layers.next().unwrap_or_default());

        for_vectors!(at in shape, windows => {
            let zero = S::u64s::splat(simd, 0);
            let (mut occupied, mut unlike_up, mut unlike_right) = (zero, zero, zero);
            for plane in planes.each() {
                let here = load(simd, plane, at);
                occupied |= here;
                unlike_up |= here ^ above(simd, plane, at);
                unlike_right |= here ^ load(simd, plane, at + shape.stride);
            }
            store::<S>(occupied & !unlike_up, up, at);
            store::<S>(occupied & !unlike_right, right, at);
            if k == 1 {
                store::<S>(occupied, inner, at);
            }
        });
        let links = Links { up, right, stride: shape.stride };

        if k > 1 {
            for_vectors!(at in shape, windows => {
                let [a, b, c, d] = links.around(simd, at);
                let enough = if k == 2 { a | b | c | d } else { a & b | c & d | (a | b) & (c | d) };
                store::<S>(enough, inner, at);
            });
        }
        if k > 3 {
            for_vectors!(at in shape, windows => {
                let [a, b, c, d] = links.around(simd, at);
                let three_links = a & b & (c | d) | c & d & (a | b);
                let paired = load(simd, inner, at) & links.linked_to(simd, inner, at);
                store::<S>(three_links | paired, seeds, at);
            });
        }
        if k > 4 {
            return self.flood.mark(shape, links, k, seeds, windows, popping);
        }

        let core = if k == 4 { &*seeds } else { &*inner };
        let mut any = S::u64s::splat(simd, 0);
        for_vectors!(at in shape, windows => {
            let groups = load(simd, core, at) | links.linked_to(simd, core, at);
            store::<S>(groups, popping, at);
            any |= groups;
        });
        any.simd_eq(0).any_false()
    }
}

/// For each cell of the vector at `at`, the plane's bit for the cell above it.
#[inline(always)]
fn above<S: Simd>(simd: S, plane: &[u64], at: usize) -> S::u64s {
    load(simd, plane, at) >> 1 | load(simd, plane, at + 1) << 63
}

#[inline(always)]
fn below<S: Simd>(simd: S, plane: &[u64], at: usize) -> S::u64s {
    load(simd, plane, at) << 1 | load(simd, plane, at - 1) >> 63
}

impl Links<'_> {
    /// The cells with a link up, down, right and left.
    #[inline(always)]
    fn around<S: Simd>(self, simd: S, at: usize) -> [S::u64s; 4] {
        [
            load(simd, self.up, at),
            below(simd, self.up, at),
            load(simd, self.right, at),
            load(simd, self.right, at - self.stride),
        ]
    }

    /// The cells with a link to one of `cells`.
    #[inline(always)]
    fn linked_to<S: Simd>(self, simd: S, cells: &[u64], at: usize) -> S::u64s {
        let [up, down, right, left] = self.around(simd, at);
        up & above(simd, cells, at)
            | down & below(simd, cells, at)
            | right & load(simd, cells, at + self.stride)
            | left & load(simd, cells, at - self.stride)
    }
}
