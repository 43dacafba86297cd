//! Grows, shrinks and coarsens the free cells, by shifts of whole rows.

use super::{Mask, runs};
use crate::Result;
use crate::memory::zeroed;
use crate::simd::pace::Pace;
use crate::simd::{dispatch, extract};

/// Up to this radius, shifting whole rows is quicker than a word at a time.
const FEW_SHIFTS_REACH: usize = 7;

impl Mask {
    /// Swaps free and blocked.
    pub(crate) fn invert(&mut self) {
        self.words.iter_mut().for_each(|word| *word = !*word);
        self.clear_padding();
    }

    /// Frees every cell within `radius` of a free one, diagonals included.
    pub(crate) fn dilate(&mut self, radius: usize, pace: &mut Pace) -> Result<()> {
        let stride = self.stride();
        if self.words.is_empty() {
            return Ok(());
        }
        let across = radius.min(self.width);
        let last_cells = self.cells_of_word(stride - 1);
        // A row amid zeros, so that no shift leaves the buffer.
        let mut buffer = zeroed(stride + 2)?;
        dispatch!(_ => {
            for row in self.words.chunks_exact_mut(stride) {
                if across > FEW_SHIFTS_REACH {
                    smear::<true>(row.iter_mut(), across);
                    smear::<false>(row.iter_mut().rev(), across);
                } else {
                    for step in steps(across) {
                        buffer[1..=stride].copy_from_slice(row);
                        or_shifted(row, &buffer[1..], step);
                        or_shifted(row, &buffer, 64 - step);
                    }
                }
                row[stride - 1] &= last_cells;
                pace.work(stride)?;
            }
            let last = self.height - 1;
            self.gather_rows(radius.min(last), #[inline(always)] |i| i, &mut buffer[..stride], pace)?;
            self.gather_rows(radius.min(last), #[inline(always)] |i| last - i, &mut buffer[..stride], pace)
        })
    }

    /// ORs into each row the `radius` rows after it, in the order that `row_at` gives.
    ///
    /// By van Herk's method: with the rows in blocks of `radius + 1`, each such window is the end of
    /// one block and the start of the next.
    #[inline(always)]
    fn gather_rows(
        &mut self,
        radius: usize,
        row_at: impl Fn(usize) -> usize,
        gathered: &mut [u64],
        pace: &mut Pace,
    ) -> Result<()> {
        let stride = gathered.len();
        for start in (0..self.height).step_by(radius + 1) {
            let block = start..self.height.min(start + radius + 1);
            gathered.fill(0);
            for i in block.clone().rev() {
                for (word, all) in self.words[row_at(i) * stride..].iter_mut().zip(&mut *gathered) {
                    *all |= *word;
                    *word = *all;
                }
                pace.work(stride)?;
            }
            gathered.fill(0);
            for i in block.skip(1) {
                if i + radius < self.height {
                    or(gathered, self.row(row_at(i + radius)));
                }
                or(&mut self.words[row_at(i) * stride..], gathered);
            }
        }
        Ok(())
    }

    /// Blocks every cell within `radius` of a blocked one. The frame is no obstacle.
    pub(crate) fn erode(&mut self, radius: usize, pace: &mut Pace) -> Result<()> {
        self.invert();
        self.dilate(radius, pace)?;
        self.invert();
        Ok(())
    }

    /// A cell for each whole block of `n` × `n`, free if all of it is.
    pub(super) fn in_blocks(&self, n: usize, pace: &mut Pace) -> Result<Self> {
        let mut blocks = Self::blocked(self.width / n, self.height / n)?;
        if blocks.words.is_empty() {
            return Ok(blocks);
        }
        let stride = self.stride();
        let mut firsts = zeroed::<u64>(stride)?;
        (0..blocks.width).for_each(|i| firsts[i * n / 64] |= 1 << (i * n % 64));
        let mut band = zeroed(stride)?;
        let mut buffer = zeroed(stride + n / 64 + 1)?;
        let blocks_stride = blocks.stride();
        dispatch!(simd => {
            for (y, row) in blocks.words.chunks_exact_mut(blocks_stride).enumerate() {
                // A block's first bit gathers whether any of its cells is blocked.
                band.fill(u64::MAX);
                runs::and_rows(&mut band, self.rows(y * n..(y + 1) * n));
                band.iter_mut().for_each(|word| *word = !*word);
                for step in steps(n - 1) {
                    buffer[..stride].copy_from_slice(&band);
                    or_shifted(&mut band, &buffer[step / 64..], step % 64);
                }
                let mut len = 0;
                for (blocked, &first) in band.iter().zip(&firsts).filter(|pair| *pair.1 != 0) {
                    let bits = u128::from(extract(simd, !blocked, first)) << (len % 64);
                    row[len / 64] |= bits as u64;
                    if let Some(next) = row.get_mut(len / 64 + 1) {
                        *next |= (bits >> 64) as u64;
                    }
                    len += first.count_ones() as usize;
                }
                pace.work(n * stride)?;
            }
            Ok(())
        })
        .map(|()| blocks)
    }

    /// The cells that share a free box with the cell `(x, y)`.
    ///
    /// Their rows only narrow on the way from that cell, so every box among them that cannot grow
    /// holds it.
    pub(super) fn seen_from(&self, x: usize, y: usize, pace: &mut Pace) -> Result<Self> {
        let mut seen = Self::blocked(self.width, self.height)?;
        let stride = self.stride();
        let upward: &mut dyn Iterator<Item = usize> = &mut (0..=y).rev();
        for rows in [upward, &mut (y..self.height)] {
            let mut run = 0..self.width;
            for y in rows.take_while(|&y| self.is_free(x, y)) {
                let row = self.row(y);
                dispatch!(simd => {
                    let blocked = runs::last_zero(simd, row, run.start..x + 1);
                    run.start = blocked.map_or(run.start, |blocked| blocked + 1);
                    run.end = run.end.min(runs::next_zero(simd, row, x));
                });
                runs::words_of(run.clone()).for_each(|(i, bits)| seen.words[y * stride + i] = bits);
                pace.work(stride)?;
            }
        }
        Ok(seen)
    }

    fn clear_padding(&mut self) {
        let stride = self.stride().max(1);
        let last_cells = self.cells_of_word(stride - 1);
        self.words.chunks_exact_mut(stride).for_each(|row| row[stride - 1] &= last_cells);
    }
}

/// What finding the padding of a photo needs besides.
#[cfg(feature = "formats")]
impl Mask {
    /// Replaces each word by `f` of it and the same word of `other`. `f(0, 0)` is 0.
    pub(crate) fn combine(&mut self, other: &Self, f: impl Fn(u64, u64) -> u64) {
        debug_assert!(self.words.len() == other.words.len() && f(0, 0) == 0);
        self.words.iter_mut().zip(&other.words).for_each(|(word, &other)| *word = f(*word, other));
    }

    /// Frees the cells that are next to a free one, and free in `within`.
    pub(crate) fn spread(&mut self, within: &Self, pace: &mut Pace) -> Result<()> {
        let stride = self.stride();
        let mut above = zeroed(stride)?;
        let mut column = zeroed(stride + 2)?;
        dispatch!(_ => {
            for y in 0..self.height {
                let (row, below) = self.words[y * stride..].split_at_mut(stride);
                column[1..=stride].copy_from_slice(&above);
                or(&mut column[1..], row);
                or(&mut column[1..=stride], below);
                above.copy_from_slice(row);
                let threes = column.iter().zip(&column[1..]).zip(&column[2..]);
                for ((word, open), ((left, here), right)) in row.iter_mut().zip(within.row(y)).zip(threes) {
                    *word |= (here | (here << 1) | (here >> 1) | (left >> 63) | (right << 63)) & open;
                }
                pace.work(stride)?;
            }
            Ok(())
        })
    }

    pub(crate) fn set_free(&mut self, x: usize, y: usize) {
        let at = y * self.stride() + x / 64;
        self.words[at] |= 1 << (x % 64);
    }
}

/// Sets the `radius` bits after each set one: the higher ones if `UP`, else the lower.
#[inline(always)]
fn smear<'a, const UP: bool>(words: impl Iterator<Item = &'a mut u64>, radius: usize) {
    let onward = |word: u64, by: usize| if UP { word << by } else { word >> by };
    // How far the words so far reach into the next.
    let mut reach = 0;
    for word in words {
        if *word == u64::MAX {
            reach = radius;
        } else if *word != 0 || reach > 0 {
            let carried = if reach < 64 { !onward(u64::MAX, reach) } else { u64::MAX };
            let gap = if UP { word.leading_zeros() } else { word.trailing_zeros() };
            reach = if *word == 0 {
                reach.saturating_sub(64)
            } else {
                radius.saturating_sub(gap as usize)
            };
            *word =
                carried | steps(radius.min(63)).fold(*word, |word, step| word | onward(word, step));
        }
    }
}

/// Shifts that take a reach of 0 to one of `radius`. None skips a cell that is not yet reached.
#[inline(always)]
fn steps(radius: usize) -> impl Iterator<Item = usize> {
    let mut reach = 0;
    std::iter::from_fn(move || {
        let step = (reach + 1).min(radius - reach);
        reach += step;
        (step > 0).then_some(step)
    })
}

#[inline(always)]
fn or(out: &mut [u64], words: &[u64]) {
    out.iter_mut().zip(words).for_each(|(out, word)| *out |= word);
}

/// ORs `words`, from bit `skip` on, into `out`. `skip` is at most 64.
#[inline(always)]
fn or_shifted(out: &mut [u64], words: &[u64], skip: usize) {
    if skip.is_multiple_of(64) {
        return or(out, &words[skip / 64..]);
    }
    for ((out, low), high) in out.iter_mut().zip(words).zip(&words[1..]) {
        *out |= (low >> skip) | (high << (64 - skip));
    }
}
