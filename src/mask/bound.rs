//! The largest box, by branch and bound over its top and bottom.
//!
//! Take all the boxes whose top lies in one range and whose bottom lies in another. They share
//! the rows between the two ranges, so none is wider than the longest run in the AND of those
//! rows, the *core*. That run holds a box, and with the greatest height it bounds them all.
//! While the bound can beat the best box, halve a range. The ranges are aligned powers of two, so
//! a child's core is its parent's AND one entry of a pyramid of row ANDs.
//!
//! Masks with very many near ties defeat the bound. The search therefore has a budget in
//! proportion to the cells, and when that is spent, a linear method takes over.

use std::ops::Range;

use fearless_simd::Simd;

use super::runs::{self, and, and_rows};
use super::{Mask, Query, Rect};

/// The pyramid starts at blocks of this many rows, and so takes a quarter of the mask's memory.
const BASE: usize = 8;

pub struct OutOfBudget;

/// Replaces `best` if the mask holds a better box.
#[inline(always)]
pub fn improve<S: Simd>(
    simd: S,
    mask: &Mask,
    query: Query,
    best: &mut Option<Rect>,
) -> Result<(), OutOfBudget> {
    let (height, stride) = (mask.height, mask.stride());
    let levels = height.ilog2() + 1;
    let mut search = Search {
        mask,
        query,
        pyramid: pyramid(mask),
        best,
        grain: 1 << levels,
        budget: match mask.width.max(height) < u32::MAX as usize {
            true => mask.width * height + (1 << 18),
            // The sweep counts in 32 bits.
            false => usize::MAX,
        },
    };
    let mut cores = vec![u64::MAX; (2 * levels as usize + 1) * stride];
    let (everything, cores) = cores.split_at_mut(stride);

    // Coarse passes cost little, and give the last one a good box to beat.
    while search.grain > 1 && search.budget > 0 {
        search.grain = (search.grain / 16).max(1);
        // Of the lines between rows that a box touches, one is the roundest in binary.
        let lines = (search.grain.ilog2() + 1..levels).rev().flat_map(|level| {
            (1 << level..=height)
                .step_by(2 << level)
                .map(move |line| (line, 1 << level, 1 << level))
        });
        for (line, up, down) in [(0, 1, 1 << levels)].into_iter().chain(lines) {
            let boxes = Boxes { top: line, up, bottom: line, down };
            search.branch(simd, boxes, everything, mask.width, 0, cores);
        }
    }
    if search.budget == 0 { Err(OutOfBudget) } else { Ok(()) }
}

/// Level i holds the AND of each whole block of `BASE << i` rows.
#[inline(always)]
fn pyramid(mask: &Mask) -> Vec<Vec<u64>> {
    let (stride, mut levels) = (mask.stride(), Vec::<Vec<u64>>::new());
    while BASE << levels.len() <= mask.height {
        let (below, rows) = levels.last().map_or((&mask.words, BASE), |below| (below, 2));
        let mut level = vec![u64::MAX; below.len() / stride / rows * stride];
        for (entry, block) in level.chunks_exact_mut(stride).zip(below.chunks(rows * stride)) {
            and_rows(entry, block);
        }
        levels.push(level);
    }
    levels
}

/// The boxes that hold the rows `top..bottom`, fewer than `up` more above and `down` more below.
#[derive(Clone, Copy)]
struct Boxes {
    top: usize,
    up: usize,
    bottom: usize,
    down: usize,
}

struct Search<'a> {
    mask: &'a Mask,
    query: Query,
    pyramid: Vec<Vec<u64>>,
    best: &'a mut Option<Rect>,
    /// Ranges of this size are not halved in the current pass.
    grain: usize,
    /// The work that is left, in units of about a third of what a linear method spends on a cell.
    budget: usize,
}

impl Search<'_> {
    /// Searches `boxes`, whose core has a longest run of `width` and nothing of use before bit
    /// `from`. `room` holds the cores of the deeper calls.
    #[inline(always)]
    fn branch<S: Simd>(
        &mut self,
        simd: S,
        mut boxes: Boxes,
        core: &[u64],
        width: usize,
        from: usize,
        room: &mut [u64],
    ) {
        while boxes.up.max(boxes.down) > self.grain && width >= self.need(boxes) {
            // The half with the taller boxes gets a new core; the other half keeps this one.
            let Boxes { top, bottom, .. } = boxes;
            let (taller, rows) = if boxes.up >= boxes.down {
                boxes.up /= 2;
                (Boxes { top: top - boxes.up, ..boxes }, top - boxes.up..top)
            } else {
                boxes.down /= 2;
                (Boxes { bottom: bottom + boxes.down, ..boxes }, bottom..bottom + boxes.down)
            };
            if rows.end <= self.mask.height && self.budget > 0 {
                self.visit(simd, taller, core, rows, from, room);
            }
        }
    }

    /// Searches `boxes`, whose core is `parent` AND `rows`.
    fn visit<S: Simd>(
        &mut self,
        simd: S,
        boxes: Boxes,
        parent: &[u64],
        rows: Range<usize>,
        from: usize,
        room: &mut [u64],
    ) {
        simd.vectorize(
            #[inline(always)]
            || {
                let (core, room) = room.split_at_mut(parent.len());
                let (first, rest) = self.block(rows).split_at(core.len());
                and(core, parent, first);
                and_rows(core, rest);
                let need = self.need(boxes);
                self.budget = self.budget.saturating_sub(self.cost(need));
                let Some(mut run) = runs::find(simd, core, from, need) else { return };
                let from = run.start;
                while let Some(longer) = runs::find(simd, core, run.end, run.len() + 1) {
                    run = longer;
                }
                let (y, height) = (boxes.top, boxes.bottom - boxes.top);
                let mut found = Rect { x: run.start, y, width: run.len(), height };
                if let Some(aspect) = self.query.aspect {
                    (found.width, found.height) = aspect.size(aspect.longest_in(run.len(), height));
                    found.x =
                        runs::find(simd, core, from, found.width).map_or(from, |run| run.start);
                }
                self.query.offer(found, self.best);
                self.branch(simd, boxes, core, run.len(), from, room);
            },
        );
    }

    /// About what it takes to make a core, and to find in it a run of `need`.
    #[inline(always)]
    fn cost(&self, need: usize) -> usize {
        let stride = self.mask.stride();
        100 + stride + if need <= 64 { 2 * stride } else { (1280 * stride) >> need.ilog2() }
    }

    /// Rows whose AND is that of `rows`, an aligned block.
    #[inline(always)]
    fn block(&self, rows: Range<usize>) -> &[u64] {
        let (stride, level) = (self.mask.stride(), rows.len().trailing_zeros());
        match level.checked_sub(BASE.ilog2()) {
            Some(i) => &self.pyramid[i as usize][(rows.start >> level) * stride..][..stride],
            None => self.mask.rows(rows),
        }
    }

    /// The least width at which one of `boxes` could be the answer.
    #[inline(always)]
    fn need(&self, boxes: Boxes) -> usize {
        let top = boxes.top + 1 - boxes.up;
        let height = (boxes.bottom + boxes.down - 1).min(self.mask.height) - top;
        self.query.least_width(top, height, *self.best).unwrap_or(self.mask.width + 1)
    }
}
