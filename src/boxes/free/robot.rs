//! Tells the map of a robot, as ROS saves it: 0 is occupied, 205 unexplored, and 254 free.

use fearless_simd::{prelude::*, u8x64};

use super::canvas::{Canvas, pack_row};
use crate::Result;
use crate::base::simd::dispatch;
use crate::image::layout::Line;

pub const UNEXPLORED: u8 = 205;
const FREE: u8 = 254;

/// The rows so far, while they may be those of such a map.
pub struct RobotMap {
    pub unexplored: Canvas,
    has_unexplored: bool,
    has_free: bool,
    words: Vec<u64>,
}

impl RobotMap {
    pub fn new() -> Self {
        Self {
            unexplored: Canvas::new(),
            has_unexplored: false,
            has_free: false,
            words: Vec::new(),
        }
    }

    pub fn is_sure(&self) -> bool {
        self.has_unexplored && self.has_free
    }

    /// `None` once a row has another level. White is free too, since people retouch these maps.
    pub fn with_row(mut self, width: usize, line: Line, row: &[u8]) -> Result<Option<Self>> {
        let (mut unexplored, mut free, mut other) = (0, 0, 0);
        dispatch!(simd => pack_row(row, &mut self.words, #[inline(always)] |bytes| {
            let levels = u8x64::load_array_ref(simd, bytes);
            let word = levels.simd_eq(UNEXPLORED).to_bitmask();
            other |= (levels - 1).simd_lt(FREE - 1).to_bitmask() & !word;
            free |= levels.simd_eq(FREE).to_bitmask();
            unexplored |= word;
            word
        }));
        self.has_unexplored |= unexplored != 0;
        self.has_free |= free != 0;
        self.unexplored.paint(width, line, &self.words)?;
        Ok((other == 0).then_some(self))
    }
}
