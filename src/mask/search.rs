//! Picks the method for a query. All of them are exact; they differ only in what they are quick at.

use super::bound::{self, OutOfBudget};
use super::{Mask, Query, Rect, sweep, window};
use crate::simd::dispatch;

/// From this height on, bounds find a box of a fixed shape sooner than a sliding window does.
const TALL: usize = 128;

pub fn largest(mask: &Mask, query: Query) -> Option<Rect> {
    if query.min_width > mask.width || query.min_height > mask.height {
        return None;
    }
    // Rows this short would leave most of every vector idle.
    if query.aspect.is_none()
        && mask.width < 128
        && mask.height > 8 * mask.width.max(64)
        && let Ok(transposed) = mask.transposed()
    {
        let Query { min_width, min_height, .. } = query;
        let query =
            Query { min_width: min_height, min_height: min_width, is_transposed: true, ..query };
        return largest(&transposed, query).map(Rect::transposed);
    }

    let slide = |enough| {
        query.aspect.and_then(
            |aspect| dispatch!(simd => window::largest(simd, mask, aspect, query, enough)),
        )
    };
    let mut best = slide(TALL);
    if query.aspect.is_some() && best.is_none_or(|best| best.height < TALL) {
        return best;
    }
    if let Err(OutOfBudget) = dispatch!(simd => bound::improve(simd, mask, query, &mut best)) {
        match query.aspect {
            Some(_) => best = slide(usize::MAX),
            None => dispatch!(simd => sweep::improve(simd, mask, query, &mut best)),
        }
    }
    best
}
