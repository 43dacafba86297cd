//! What kinds of value an input holds, which tells a mask from measured data.

use super::flags::{MISSING, PIECE};
use crate::base::simd::dispatch;
use crate::image::layout::Sample;

#[derive(Default)]
pub struct ValueStats {
    pub has_zero: bool,
    pub has_negative: bool,
    /// The first positive value, and whether there is another.
    positive: Option<f64>,
    has_other_positive: bool,
    values: Vec<f64>,
}

impl ValueStats {
    /// Whether the values are 0 and one other, as in a mask.
    pub fn are_a_mask(&self) -> bool {
        !self.has_negative && !self.has_other_positive
    }

    /// Whether there are both free and blocked cells by the rule `value > 0`.
    pub fn are_mixed(&self) -> bool {
        self.positive.is_some() && (self.has_zero || self.has_negative)
    }

    /// Looks at a row of one sample a pixel. `flags` is empty if none is missing.
    pub fn see(&mut self, sample: Sample, row: &[u8], flags: &[u8]) {
        let is_unsigned = sample.letter() == 'u';
        if self.has_zero && self.has_other_positive && (self.has_negative || is_unsigned) {
            return;
        }
        if sample == Sample::U8 && flags.is_empty() {
            // One less turns 0 into the greatest byte.
            let extremes = |(low, least, high): (u8, u8, u8), &cell: &u8| {
                (low.min(cell), least.min(cell.wrapping_sub(1)), high.max(cell))
            };
            let (low, least, high) = row.iter().fold((255, 255, 0), extremes);
            return [low, least.wrapping_add(1), high]
                .into_iter()
                .for_each(|it| self.note(it.into()));
        }
        let mut values = std::mem::take(&mut self.values);
        let mut flags = flags.chunks(PIECE);
        for piece in row.chunks(PIECE * sample.bytes()) {
            sample.widen(piece, &mut values);
            let flags = flags.next().unwrap_or(&[0; PIECE]);
            let (positive, Self { has_zero, has_negative, has_other_positive, .. }) =
                (self.positive.unwrap_or(0.0), &*self);
            let is_new = |value: f64| {
                (value == 0.0) & !has_zero
                    | (value < 0.0) & !has_negative
                    | (value > 0.0) & (value != positive) & !has_other_positive
            };
            let cells = || values.iter().zip(flags).map(|(&it, flags)| (it, flags & MISSING == 0));
            if dispatch!(_ => cells().fold(false, |any, (it, is_there)| any | is_there & is_new(it)))
            {
                cells().filter(|cell| cell.1).for_each(|(value, _)| self.note(value));
            }
        }
        self.values = values;
    }

    #[inline]
    fn note(&mut self, value: f64) {
        self.has_zero |= value == 0.0;
        self.has_negative |= value < 0.0;
        if value > 0.0 {
            self.has_other_positive |= *self.positive.get_or_insert(value) != value;
        }
    }
}
