//! Finds the blocked cells that the border reaches, by a flood fill whose step is a word.

use std::collections::VecDeque;

use super::Mask;

/// The blocked cells that are joined to the border by sides or corners, laid out as the mask is.
pub fn outside(mask: &Mask) -> Vec<u64> {
    let (stride, len) = (mask.stride(), mask.words.len());
    let mut flood = Flood { mask, outside: vec![0; len], queue: VecDeque::new() };
    if len == 0 {
        return flood.outside;
    }
    for i in 0..stride {
        flood.fill(0, i, u64::MAX);
        flood.fill(mask.height - 1, i, u64::MAX);
    }
    for y in 0..mask.height {
        flood.fill(y, 0, 1);
        flood.fill(y, stride - 1, 1 << ((mask.width - 1) % 64));
    }
    flood.outside
}

struct Flood<'a> {
    mask: &'a Mask,
    outside: Vec<u64>,
    /// A row, a word of it, and the bits there whose neighbours have not been looked at.
    queue: VecDeque<(usize, usize, u64)>,
}

impl Flood<'_> {
    fn fill(&mut self, y: usize, i: usize, seeds: u64) {
        self.reach(y, i, seeds);
        while let Some((y, i, bits)) = self.queue.pop_front() {
            for y in y.saturating_sub(1)..(y + 2).min(self.mask.height) {
                self.reach(y, i, bits | bits << 1 | bits >> 1);
                if i > 0 {
                    self.reach(y, i - 1, bits << 63);
                }
                if i + 1 < self.mask.stride() {
                    self.reach(y, i + 1, bits >> 63);
                }
            }
        }
    }

    /// Adds the runs of blocked cells in one word that hold a seed.
    #[inline]
    fn reach(&mut self, y: usize, i: usize, seeds: u64) {
        let at = y * self.mask.stride() + i;
        let open = !self.mask.words[at] & !self.outside[at] & self.mask.cells_of_word(i);
        if seeds & open != 0 {
            // A carry runs from each seed to the high end of its run.
            let upward =
                |seeds: u64, open: u64| (seeds | open.wrapping_add(seeds & open) ^ open) & open;
            let bits = upward(seeds, open)
                | upward(seeds.reverse_bits(), open.reverse_bits()).reverse_bits();
            self.outside[at] |= bits;
            self.queue.push_back((y, i, bits));
        }
    }
}
