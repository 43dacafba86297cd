//! Measures groups by a flood fill whose step is a word, not a cell.
//!
//! Seeds are met from the left, so a fill sweeps to the right in registers, and only the links
//! that lead back or into another word of the column wait on a stack.

use super::groups::Links;
use super::planes::{Shape, Window};

/// The index of a word, and some of its bits.
type Piece = (usize, u64);

/// Room for the fill, kept between rounds.
#[derive(Clone, Default)]
pub struct Flood {
    /// A plane of the cells reached; all zeros between rounds.
    seen: Vec<u64>,
    /// The same cells, in the order of their groups.
    reached: Vec<Piece>,
    stack: Vec<Piece>,
}

impl Flood {
    /// Marks the groups of `k` or more that have a seed in a window, grows the window to hold
    /// them, and says whether there was one.
    #[inline(always)]
    pub fn mark(
        &mut self,
        shape: Shape,
        links: Links,
        k: usize,
        seeds: &[u64],
        windows: &mut [Window],
        popping: &mut [u64],
    ) -> bool {
        self.seen.resize(shape.len(), 0);
        self.stack.resize(self.stack.len().max(32), (0, 0));
        self.reached.reserve(512);
        let mut any = false;
        for window in windows {
            let (mut first, mut last, mut largest) = (usize::MAX, 0, 0);
            for span in shape.spans(window) {
                for at in span {
                    while let fresh @ 1.. = seeds[at] & !self.seen[at] {
                        let start = self.reached.len();
                        let size = self.fill(links, (at, fresh & fresh.wrapping_neg()));
                        if size >= k {
                            for &(at, bits) in &self.reached[start..] {
                                popping[at] |= bits;
                                (first, last) = (first.min(at), last.max(at));
                            }
                            largest = largest.max(size);
                        }
                    }
                }
            }
            if largest > 0 {
                let (words, reach) = (&window.words, largest / 64 + 1);
                window.cover(&Window {
                    columns: first / shape.stride - 1..last / shape.stride,
                    words: words.start.saturating_sub(reach)..(words.end + reach).min(shape.stride),
                });
                any = true;
            }
        }
        if self.reached.len() > self.seen.len() {
            self.seen.fill(0);
        } else {
            self.reached.iter().for_each(|&(at, _)| self.seen[at] = 0);
        }
        self.reached.clear();
        any
    }

    /// Adds the seed's group to what is reached, and returns its size.
    #[inline(always)]
    fn fill(&mut self, links: Links, seed: Piece) -> usize {
        let seen = &mut self.seen[..];
        let (up, right, stride) =
            (&links.up[..seen.len()], &links.right[..seen.len()], links.stride);
        let ((mut at, mut bits), mut waiting, mut size) = (seed, 0, 0);
        let mut stack = &mut self.stack[..];
        loop {
            if stack.len() < waiting + 3 {
                self.stack.resize(2 * waiting, (0, 0));
                stack = &mut self.stack[..];
            }
            bits = spread(bits, up[at]) & !seen[at];
            seen[at] |= bits;
            size += bits.count_ones() as usize;
            self.reached.push((at, bits));
            // Writing first and counting after keeps the data out of the branches.
            let mut push = |at: usize, bits: u64| {
                stack[waiting] = (at, bits);
                waiting += usize::from(bits & !seen[at] != 0);
            };
            push(at - stride, bits & right[at - stride]);
            let (over, under) = ((bits & up[at]) >> 63, bits << 63 & up[at - 1]);
            if over | under != 0 {
                push(at + 1, over);
                push(at - 1, under);
            }
            (at, bits) = (at + stride, bits & right[at] & !seen[at + stride]);
            if bits == 0 {
                if waiting == 0 {
                    return size;
                }
                waiting -= 1;
                (at, bits) = stack[waiting];
            }
        }
    }
}

/// `bits` and all that is linked to them within the word.
#[inline(always)]
fn spread(bits: u64, up: u64) -> u64 {
    // A carry runs up through the links; the way down takes doubling shifts.
    let upward = (bits & up).wrapping_add(up) ^ up;
    let (up2, mut down) = (up & up >> 1, bits);
    loop {
        down |= down >> 1 & up;
        down |= down >> 2 & up2;
        down |= down >> 4 & (up2 & up2 >> 2);
        if down >> 1 & up & !down == 0 {
            return down | upward;
        }
    }
}
