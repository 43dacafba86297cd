//! The largest rectangle in one sweep down the rows, in linear time whatever the mask.
//!
//! Each column keeps the box that is as high as its free cells reach and then as wide as it can
//! be. Every box that cannot grow is one of these, at the column that stops it from rising. A row
//! only narrows a column's box to the run that it lies in, so a vector of columns moves at once.

use fearless_simd::prelude::*;

use super::{Mask, Query, Rect, runs};

/// Replaces `best` if the mask holds a better box.
#[inline(always)]
pub fn improve<S: Simd>(simd: S, mask: &Mask, query: Query, best: &mut Option<Rect>) {
    let lanes = S::u32s::LEN;
    let splat = |value: usize| S::u32s::splat(simd, value as u32);
    let lane = S::u32s::from_fn(simd, |i| i as u32);
    // For each vector of columns: their boxes' left, right, top and bottom.
    let mut boxes =
        vec![[splat(0), splat(0), splat(0), splat(usize::MAX)]; mask.width.div_ceil(lanes)];
    let least_area = best.map_or(0, |best| best.area());
    let least_width = query.min_width.max((least_area / mask.height as u64) as usize);

    for y in 0..mask.height {
        let mut from = 0;
        while let Some(run) = runs::find(simd, mask.row(y), from, least_width) {
            from = run.end;
            let (start, end) = (splat(run.start), splat(run.end));
            // Floats rule out nearly all; the margin covers their rounding.
            let bar = best.map_or(0.0, |best| best.area() as f32 * 0.999_999);
            let first = run.start / lanes;
            for (i, state) in (first..).zip(&mut boxes[first..run.end.div_ceil(lanes)]) {
                let x = splat(i * lanes) + lane;
                let inside = x.simd_ge(start) & x.simd_lt(end);
                let goes_on = state[3].simd_eq(splat(y));
                let left = goes_on.select(state[0].max(start), start);
                let right = goes_on.select(state[1].min(end), end);
                let top = goes_on.select(state[2], splat(y));
                for (old, new) in state.iter_mut().zip([left, right, top, splat(y + 1)]) {
                    *old = inside.select(new, *old);
                }

                let (width, height) = (right - left, splat(y + 1) - top);
                let area = S::f32s::float_from(width) * S::f32s::float_from(height);
                let counts =
                    width.simd_ge(splat(query.min_width)) & height.simd_ge(splat(query.min_height));
                let mut hopeful = (inside & counts & area.simd_ge(bar)).to_bitmask();
                while hopeful != 0 {
                    let at = hopeful.trailing_zeros() as usize;
                    let [x, y, width, height] = [left, top, width, height].map(|v| v[at] as usize);
                    query.offer(Rect { x, y, width, height }, best);
                    hopeful &= hopeful - 1;
                }
            }
        }
    }
}
