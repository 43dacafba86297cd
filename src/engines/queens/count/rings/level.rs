//! The boards that have a queen on each of some rows, in a list for each set of columns.
//!
//! A board is two words, with a bit for each diagonal that is taken, modulo 32. Two diagonals of one
//! colour that far apart are never on the same board.
//!
//! A count fits 32 bits. A level holds under 2²⁹ boards, and each board of the last one that is
//! stored has at most 3! ways to put three more queens on the three other columns of a set.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::SPARE_BYTES;
use super::columns::{Layer, Way};
use crate::base::memory::{expect_spare, reserve};
use crate::base::pace::Pace;
use crate::{Error, Result};

/// 4 GB, far above what N = 28 needs.
const MOST_BOARDS: usize = 1 << 29;

/// 32 MB.
const LARGE: usize = 1 << 22;

/// The boards in two of the widest vectors. So many dead boards follow each list.
const PADDING: usize = 32;

#[derive(Default)]
pub struct Level {
    /// Each is used from its first whole cache line on, which makes the search a tenth faster.
    words: [Vec<u32>; 2],
    room: usize,
    /// By the rank of their columns.
    pub lists: Vec<Range<usize>>,
}

fn first_line(words: &[u32]) -> usize {
    words.as_ptr().addr().wrapping_neg() % 64 / 4
}

/// The bits of a board that stand for the two diagonals of a square.
pub fn diagonals(column: u8, row: u32) -> [u32; 2] {
    [row, 64 - row].map(|row| (u32::from(column) + row) / 2 % 32)
}

impl Level {
    /// Holds only the empty board.
    pub fn start(&mut self) -> Result<()> {
        for words in self.words_mut(1 + PADDING)? {
            words.fill(u32::MAX);
            words[0] = 0;
        }
        self.lists = vec![0..1; 1];
        Ok(())
    }

    /// A small one is cheaper to keep for the next search.
    pub fn free_if_large(&mut self) {
        if self.room > LARGE {
            *self = Self::default();
        }
    }

    /// Holds the boards of the level `before`, with one more queen on `row`.
    #[inline(always)]
    pub fn play<S: Simd>(
        &mut self,
        simd: S,
        before: &Self,
        layer: &Layer,
        row: u32,
        pace: &mut Pace,
    ) -> Result<()> {
        self.lists.clear();
        let mut start = 0;
        for ways in layer.sets() {
            let end = self.pull(simd, before, ways, row, start)?;
            self.lists.push(start..end);
            pace.work(1 + end - start)?;
            start = end.next_multiple_of(S::u32s::LEN);
        }
        Ok(())
    }

    /// Writes a set's list from `start` on, and returns its end. For each way to the set, the list
    /// has the boards of the level before that can take a queen on `row` in that column.
    #[inline(always)]
    pub fn pull<S: Simd>(
        &mut self,
        simd: S,
        before: &Self,
        ways: &[Way],
        row: u32,
        start: usize,
    ) -> Result<usize> {
        let list = |way: &Way| before.lists[usize::from(way.from)].clone();
        let room = start + ways.iter().map(|way| list(way).len()).sum::<usize>() + PADDING;
        let [sums, differences] = self.words_mut(room)?;
        let lanes = S::u32s::LEN;
        let mut end = start;
        for way in ways {
            let queen = diagonals(way.column, row).map(|bit| S::u32s::splat(simd, 1 << bit));
            let list = list(way).start..list(way).end.next_multiple_of(lanes);
            let [a, b] = before.words().map(|it| it[list.clone()].chunks_exact(lanes));
            for (a, b) in a.zip(b) {
                let (a, b) = (S::u32s::from_slice(simd, a), S::u32s::from_slice(simd, b));
                let is_free = ((a & queen[0]) | (b & queen[1])).simd_eq(0);
                let (a, b) = ((a | queen[0]).compress(is_free), (b | queen[1]).compress(is_free));
                a.store_slice(&mut sums[end..end + lanes]);
                b.store_slice(&mut differences[end..end + lanes]);
                end += is_free.to_bitmask().count_ones() as usize;
            }
        }
        sums[end..end + PADDING].fill(u32::MAX);
        Ok(end)
    }

    #[inline(always)]
    pub fn words(&self) -> [&[u32]; 2] {
        self.words.each_ref().map(|words| &words[first_line(words)..])
    }

    #[inline(always)]
    fn words_mut(&mut self, len: usize) -> Result<[&mut [u32]; 2]> {
        if len > self.room {
            self.grow(len + len / 16 + 4096)?;
        }
        Ok(self.words.each_mut().map(|words| {
            let start = first_line(words);
            &mut words[start..start + len]
        }))
    }

    #[cold]
    fn grow(&mut self, room: usize) -> Result<()> {
        if room >= MOST_BOARDS {
            return Err(Error::too_large("a step of this count needs over 4 GB of memory"));
        }
        for words in &mut self.words {
            let (from, len) = (first_line(words), room + 16);
            reserve(words, len - words.len())?;
            words.resize(len, 0);
            let to = first_line(words);
            if from != to {
                words.copy_within(from..from + self.room, to);
            }
        }
        self.room = room;
        expect_spare(SPARE_BYTES)
    }
}
