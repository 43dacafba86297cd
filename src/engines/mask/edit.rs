//! What the readers of images do to a mask: fill it in any order, turn it, and grow regions in it.

use super::morphology::or;
use super::transpose::low_halves;
use super::{Mask, MaskBuilder};
use crate::Result;
use crate::base::memory::{collect, reserve, zeroed};
use crate::base::pace::Pace;
use crate::base::simd::dispatch;

impl MaskBuilder {
    /// Adds a row that is packed already, with zeros past its end. Does not check the limit.
    pub(crate) fn push_words(&mut self, row: &[u64]) -> Result<()> {
        reserve(&mut self.mask.words, row.len())?;
        self.mask.words.extend_from_slice(row);
        self.mask.height += 1;
        Ok(())
    }
}

impl Mask {
    /// Frees the cell `(x + i × step, y)` for each set bit i. `step` is 1, 2, 4 or 8, and above `x`.
    pub(crate) fn free_every(&mut self, step: usize, (x, y): (usize, usize), bits: &[u64]) {
        let stride = self.stride();
        let taken = 64 / step;
        let pieces = bits.iter().flat_map(|bits| {
            (0..step).map(move |i| (bits >> (i * taken)) & (u64::MAX >> (64 - taken)))
        });
        for (word, piece) in self.words[y * stride..][..stride].iter_mut().zip(pieces) {
            *word |= (0..step.ilog2()).fold(piece, |piece, _| space_out(piece)) << x;
        }
    }

    /// Swaps x and y if `transpose`, then mirrors x and y as asked.
    pub(crate) fn reoriented(
        self,
        transpose: bool,
        flip_x: bool,
        flip_y: bool,
        pace: &mut Pace,
    ) -> Result<Self> {
        let mut turned = if transpose { self.transposed(pace)? } else { self };
        let stride = turned.stride().max(1);
        let padding = turned.width.wrapping_neg() % 64;
        if flip_y {
            turned.words.reverse();
        }
        for row in turned.words.chunks_exact_mut(stride) {
            if flip_x != flip_y {
                row.reverse();
            }
            if !flip_x {
                continue;
            }
            for i in 0..stride {
                let next = row.get(i + 1).map_or(0, |next| next.reverse_bits());
                row[i] = (row[i].reverse_bits() >> padding) | (next << 1 << (63 - padding));
            }
        }
        Ok(turned)
    }

    /// Replaces each word by `f` of it and the same word of `other`. `f(0, 0)` is 0.
    pub(crate) fn combine(&mut self, other: &Self, f: impl Fn(u64, u64) -> u64) {
        debug_assert!(self.words.len() == other.words.len() && f(0, 0) == 0);
        self.words.iter_mut().zip(&other.words).for_each(|(word, &other)| *word = f(*word, other));
    }

    /// Frees the cells that so many steps reach from a free one, diagonals included. Each step must
    /// end on a cell that is free in `within`, if that is given.
    pub(crate) fn grow(
        &mut self,
        steps: usize,
        within: Option<&Self>,
        pace: &mut Pace,
    ) -> Result<()> {
        let stride = self.stride();
        let whole_row = collect((0..stride).map(|i| self.cells_of_word(i)))?;
        let mut above = zeroed(stride)?;
        let mut column = zeroed(stride + 2)?;
        // The last step that may change each row: the one after a change in it or beside it.
        let mut due = zeroed::<usize>(self.height + 2)?;
        dispatch!(_ => {
            for step in 0..steps {
                above.fill(0);
                for y in 0..self.height {
                    if due[y + 1] < step {
                        // This row gave the next all that it had, in an earlier step.
                        above.fill(0);
                        continue;
                    }
                    let (row, below) = self.words[y * stride..].split_at_mut(stride);
                    column[1..=stride].copy_from_slice(&above);
                    or(&mut column[1..], row);
                    or(&mut column[1..=stride], below);
                    above.copy_from_slice(row);
                    let open = within.map_or(&whole_row[..], |within| within.row(y));
                    let threes = column.iter().zip(&column[1..]).zip(&column[2..]);
                    for ((word, open), ((left, here), right)) in row.iter_mut().zip(open).zip(threes) {
                        *word |= (here | (here << 1) | (here >> 1) | (left >> 63) | (right << 63)) & open;
                    }
                    if *row != *above {
                        due[y..y + 3].fill(step + 1);
                    }
                    pace.work(stride)?;
                }
            }
            Ok(())
        })
    }

    /// How many sides lie between a free cell and a blocked one.
    pub(crate) fn outline(&self) -> u64 {
        let last = self.stride() - 1;
        let has_right = self.cells_of_word(last) >> 1;
        let mut sides = 0;
        dispatch!(_ => for y in 0..self.height {
            let (row, above) = (self.row(y), self.row(y.saturating_sub(1)));
            let down = row.iter().zip(above).map(|(word, above)| word ^ above);
            let across = row.iter().zip(&row[1..]).map(|(word, next)| word ^ (word >> 1) ^ (next << 63));
            sides += down.chain(across).map(|changes| u64::from(changes.count_ones())).sum::<u64>();
            sides += u64::from(((row[last] ^ (row[last] >> 1)) & has_right).count_ones());
        });
        sides
    }

    /// Frees the block of 2 × 2 that each free cell is the bottom right of.
    pub(crate) fn spread_up_and_left(&mut self) {
        let stride = self.stride();
        for at in stride..self.words.len() {
            self.words[at - stride] |= self.words[at];
        }
        for row in self.words.chunks_exact_mut(stride) {
            for i in 0..stride {
                row[i] |= (row[i] >> 1) | row.get(i + 1).map_or(0, |next| next << 63);
            }
        }
    }

    /// A mask of this size, in which the top left of this one lies at `corner`.
    pub(crate) fn placed(&self, corner: [i64; 2], (width, height): (usize, usize)) -> Result<Self> {
        let mut placed = Self::blocked(width, height)?;
        let (stride, bits) = (placed.stride(), (-corner[0]).rem_euclid(64));
        for y in (0..height).filter(|&y| (0..self.height as i64).contains(&(y as i64 - corner[1])))
        {
            let row = self.row((y as i64 - corner[1]) as usize);
            let word =
                |i: i64| usize::try_from(i).ok().and_then(|i| row.get(i)).map_or(0, |it| *it);
            for i in 0..stride {
                let from = i as i64 + (-corner[0]).div_euclid(64);
                let cells = (word(from) >> bits) | (word(from + 1) << 1 << (63 - bits));
                placed.words[y * stride + i] = cells & placed.cells_of_word(i);
            }
        }
        Ok(placed)
    }

    pub(crate) fn set_free(&mut self, x: usize, y: usize) {
        let at = y * self.stride() + x / 64;
        self.words[at] |= 1 << (x % 64);
    }
}

/// Moves bit i of the low 32 to bit 2i.
fn space_out(bits: u64) -> u64 {
    [16, 8, 4, 2, 1].into_iter().fold(bits, |bits, half| (bits | (bits << half)) & low_halves(half))
}

#[cfg(test)]
mod tests {
    use super::{Mask, Pace};

    #[test]
    fn growth_floods_and_outlines_agree_with_a_cell_at_a_time() {
        let mut rng = fastrand::Rng::with_seed(2);
        let pace = &mut Pace::never_stopping();
        for _ in 0..200 {
            let (width, height) = (rng.usize(1..140), rng.usize(1..24));
            let all = || (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
            let mask = |is_free: &mut dyn FnMut(usize, usize) -> bool| {
                let cells: Vec<_> = all().map(|(x, y)| u8::from(is_free(x, y))).collect();
                Mask::from_bytes(width, height, &cells).unwrap()
            };
            let open = mask(&mut |_, _| rng.u8(..10) < 4);
            let step = |from: &Mask| {
                mask(&mut |x, y| {
                    let near = |at: usize, len: usize| at.saturating_sub(1)..len.min(at + 2);
                    let is_beside =
                        near(y, height).any(|y| near(x, width).any(|x| from.is_free(x, y)));
                    is_beside && open.is_free(x, y)
                })
            };
            let flood = |mut from: Mask| loop {
                match step(&from) {
                    next if next == from => break next,
                    next => from = next,
                }
            };
            let seeds = mask(&mut |x, y| open.is_free(x, y) && rng.u8(..80) == 0);
            let (steps, depth) = (rng.usize(..12), rng.usize(1..9));
            let mut grown = seeds.clone();
            grown.grow(steps, Some(&open), pace).unwrap();
            assert_eq!(grown, (0..steps).fold(seeds.clone(), |from, _| step(&from)));
            assert_eq!(open.joined_to(&seeds, pace).unwrap(), flood(seeds));
            let inset = |x: usize, y: usize| x.min(y).min(width - 1 - x).min(height - 1 - y);
            let rim = mask(&mut |x, y| open.is_free(x, y) && inset(x, y) < depth);
            assert_eq!(open.joined_to_frame(true, depth, pace).unwrap(), flood(rim));

            let sides = all().flat_map(|(x, y)| {
                let before = [(x.saturating_sub(1), y), (x, y.saturating_sub(1))];
                before.map(|(left, up)| open.is_free(left, up) != open.is_free(x, y))
            });
            assert_eq!(open.outline(), sides.filter(|&differs| differs).count() as u64);
        }
    }

    #[test]
    fn every_orientation_moves_every_cell() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (width, height) in [(1, 1), (3, 70), (64, 128), (130, 65)] {
            let cells: Vec<_> = (0..width * height).map(|_| rng.u8(..2)).collect();
            let mask = Mask::from_bytes(width, height, &cells).unwrap();
            for [transpose, flip_x, flip_y] in (0..8).map(|i| [1, 2, 4].map(|bit| i & bit != 0)) {
                let (w, h) = if transpose { (height, width) } else { (width, height) };
                let mut expected = vec![0; cells.len()];
                for i in (0..cells.len()).filter(|&i| cells[i] == 1) {
                    let (x, y) =
                        if transpose { (i / width, i % width) } else { (i % width, i / width) };
                    let (x, y) =
                        (if flip_x { w - 1 - x } else { x }, if flip_y { h - 1 - y } else { y });
                    expected[y * w + x] = 1;
                }
                assert_eq!(
                    mask.clone().reoriented(transpose, flip_x, flip_y, &mut Pace::never_stopping()),
                    Mask::from_bytes(w, h, &expected)
                );
            }
        }
    }
}
