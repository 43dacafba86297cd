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
    let (zero, lane_bit) = (splat(0), S::u32s::from_fn(simd, |i| 1 << i));
    // For each vector of columns: their boxes' left, right and height.
    let mut boxes = vec![[zero, !zero, zero]; mask.width.div_ceil(lanes)];

    for y in 0..mask.height {
        // Floats are exact below 2²⁴. Above it, the margin covers their rounding.
        let (area, last_tying_row) =
            best.map_or((0, y), |best| (best.area(), query.last_tying_row(best)));
        let bar = area as f32 * if area < 1 << 24 { 1.0 } else { 0.999_999 };
        let tying_height = splat((y + 1).saturating_sub(last_tying_row));
        // The ends of the runs that cross the vector's left and right edges.
        let (row, mut run_start, mut run_end) = (mask.row(y), 0, 0);

        for (x, state) in (0..).step_by(lanes).zip(&mut boxes) {
            let blocked = (!row[x / 64] >> (x % 64)) as usize & ((1 << lanes) - 1);
            if run_end < x + lanes {
                run_end = runs::next_zero(simd, row, x + lanes);
            }
            let (before, after) =
                (splat(blocked) & (lane_bit - 1), splat(blocked) & (zero - lane_bit));
            let start =
                before.simd_eq(0).select(splat(run_start), splat(x + 1) + log2::<S>(before));
            let end = after
                .simd_eq(0)
                .select(splat(run_end), splat(x) + log2::<S>(after & (zero - after)));
            run_start = blocked.checked_ilog2().map_or(run_start, |last| x + last as usize + 1);

            let is_free = (after & lane_bit).simd_eq(0);
            let (left, right, height) = (state[0].max(start), state[1].min(end), state[2] + 1);
            *state = [
                is_free.select(left, zero),
                is_free.select(right, !zero),
                is_free.select(height, zero),
            ];

            let width = right - left;
            let area = S::f32s::float_from(width) * S::f32s::float_from(height);
            let wins = area.simd_gt(bar) | area.simd_eq(bar) & height.simd_ge(tying_height);
            let counts =
                width.simd_ge(splat(query.min_width)) & height.simd_ge(splat(query.min_height));
            let mut hopeful = (is_free & counts & wins).to_bitmask();
            while hopeful != 0 {
                let at = hopeful.trailing_zeros() as usize;
                let [x, width, height] = [left, width, height].map(|lanes| lanes[at] as usize);
                query.offer(Rect { x, y: y + 1 - height, width, height }, best);
                hopeful &= hopeful - 1;
            }
        }
    }
}

/// The place of each lane's highest bit, read from its exponent as a float.
#[inline(always)]
fn log2<S: Simd>(bits: S::u32s) -> S::u32s {
    (S::f32s::float_from(bits).bitcast::<S::u32s>() >> 23) - 127
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Only rare masks reach the sweep, so here it meets ordinary ones too.
    #[test]
    fn agrees_with_branch_and_bound_at_every_level() {
        let mut rng = fastrand::Rng::with_seed(1);
        for width in (1..140).chain([511, 512, 513]) {
            let (height, blocked) = (rng.usize(1..20), rng.f64().powi(3));
            let cells: Vec<_> =
                (0..width * height).map(|_| u8::from(rng.f64() > blocked)).collect();
            let mask = Mask::from_bytes(width, height, &cells).unwrap();
            let query = Query::rectangle().min_size(rng.usize(..4), rng.usize(..4));
            for (name, level) in crate::simd::supported() {
                let mut best = None;
                fearless_simd::dispatch!(level, simd => improve(simd, &mask, query, &mut best));
                assert_eq!(best, mask.largest(query), "{name}, width {width}, {cells:?}");
            }
        }
    }
}
