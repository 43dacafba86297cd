//! Which boxes count, and which of two is better.

use std::cmp::Reverse;

use super::Rect;
use crate::{Error, Result};

/// The shape of the boxes to look for, and their least size.
///
/// ```
/// use gridwright::mask::{Mask, Query};
///
/// let mask = Mask::from_bytes(100, 100, &[1; 10_000])?;
/// let wide = mask.largest(Query::aspect(16, 9)?).unwrap();
/// assert_eq!((wide.width, wide.height), (100, 56));
/// assert_eq!(mask.largest(Query::aspect(16, 9)?.min_size(1, 60)), None);
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Query {
    pub(super) aspect: Option<Aspect>,
    pub(super) min_width: usize,
    pub(super) min_height: usize,
    /// The mask has x and y swapped, which matters only to ties.
    pub(super) is_transposed: bool,
}

impl Query {
    /// Boxes of any shape.
    pub fn rectangle() -> Self {
        Self { aspect: None, min_width: 1, min_height: 1, is_transposed: false }
    }

    /// Boxes as wide as they are high.
    pub fn square() -> Self {
        Self { aspect: Some(Aspect { long: 1, short: 1, is_tall: false }), ..Self::rectangle() }
    }

    /// Boxes of the shape `width : height`. The longer side is any whole number; the shorter is in
    /// proportion, rounded half up, and at least 1.
    ///
    /// # Errors
    /// A side is 0.
    pub fn aspect(width: u32, height: u32) -> Result<Self> {
        let (long, short) = (width.max(height), width.min(height));
        if short == 0 {
            return Err(Error::invalid("both sides of an aspect ratio must be at least 1"));
        }
        let aspect = Aspect { long, short, is_tall: height > width };
        Ok(Self { aspect: Some(aspect), ..Self::rectangle() })
    }

    /// Only boxes at least this wide and this high.
    #[must_use]
    pub fn min_size(self, width: usize, height: usize) -> Self {
        Self { min_width: width.max(1), min_height: height.max(1), ..self }
    }

    /// Keeps `found`, which has the right shape, if it is large enough and beats `best`.
    #[inline(always)]
    pub(super) fn offer(self, found: Rect, best: &mut Option<Rect>) {
        let rank = |rect: Rect| {
            let rect = if self.is_transposed { rect.transposed() } else { rect };
            (rect.area(), Reverse((rect.y, rect.x)), rect.width)
        };
        let counts = found.width >= self.min_width && found.height >= self.min_height;
        if counts && best.is_none_or(|best| rank(found) > rank(best)) {
            *best = Some(found);
        }
    }

    /// The last row on which a box can start and still win a tie with `best`.
    #[inline(always)]
    pub(super) fn last_tying_row(self, best: Rect) -> usize {
        if self.is_transposed { usize::MAX } else { best.y }
    }

    /// The least width at which a box within the rows `top..top + height` could beat `best`.
    #[inline(always)]
    pub(super) fn least_width(
        self,
        top: usize,
        height: usize,
        best: Option<Rect>,
    ) -> Option<usize> {
        if height < self.min_height {
            return None;
        }
        let Some(best) = best else { return Some(self.min_width) };
        let loses_ties = usize::from(top > self.last_tying_row(best));
        match self.aspect {
            Some(aspect) => {
                let size = aspect.size(best.width.max(best.height) + loses_ties);
                (size.1 <= height).then_some(size.0)
            }
            None => Some((best.area() as usize + loses_ties).div_ceil(height).max(self.min_width)),
        }
    }
}

/// A family of nested boxes, one for each *length*: the size of the longer side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Aspect {
    long: u32,
    short: u32,
    is_tall: bool,
}

impl Aspect {
    /// The width and height of the box of this length.
    #[inline(always)]
    pub fn size(self, length: usize) -> (usize, usize) {
        if self.long == self.short {
            return (length, length);
        }
        let (long, short) = (u128::from(self.long), u128::from(self.short));
        let breadth = ((2 * length as u128 * short + long) / (2 * long)).max(1) as usize;
        if self.is_tall { (breadth, length) } else { (length, breadth) }
    }

    /// The greatest length whose box fits in `width × height`, or 0.
    #[inline(always)]
    pub fn longest_in(self, width: usize, height: usize) -> usize {
        if self.long == self.short || width == 0 || height == 0 {
            return width.min(height);
        }
        let (length, breadth) = if self.is_tall { (height, width) } else { (width, height) };
        let (long, short) = (u128::from(self.long), u128::from(self.short));
        (((2 * breadth as u128 + 1) * long - 1) / (2 * short)).min(length as u128) as usize
    }
}
