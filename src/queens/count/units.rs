//! The units of work in a count: the scheme `frames-1`.
//!
//! Stored counts refer to these units, so this definition may never change. `docs/queens.md`
//! states it for other implementations.

use std::ops::Range;
use std::sync::OnceLock;

use super::MAX_COUNT_N;
use crate::Result;
use crate::queens::batch::{Row, Search};
use crate::simd::bits::Bits;
use crate::simd::pace::Pace;

/// 2⁶⁴ divided by the golden ratio, whose multiples spread the most evenly round a circle.
const GOLDEN: u128 = 0x9e37_79b9_7f4a_7c15;

/// About the steps of a [`Pace`] that it takes to set up a unit.
const UNIT_STEPS: usize = 64;

/// The queens on the border: the columns of the bottom and top ones, and the rows of the left and
/// right ones. A queen in a corner is two of them.
type Frame = [u32; 4];

/// A `(row, column)`.
type Square = (u32, u32);

#[derive(Debug)]
pub struct Units {
    n: u32,
    /// The least frame of each symmetry class, in order, with the size of the class.
    frames: Vec<(Frame, u32)>,
    /// A unit is a frame and a column for each of its first `depth` open rows.
    pub depth: u32,
    pub len: u64,
    /// Position p stands for unit `p × step mod len`, so any range of positions is a fair sample.
    step: u64,
}

impl Units {
    /// `n` is in `1..=MAX_COUNT_N`.
    pub fn of(n: u32) -> &'static Self {
        static ALL: [OnceLock<Units>; MAX_COUNT_N as usize] = [const { OnceLock::new() }; _];
        ALL[n as usize - 1].get_or_init(|| {
            let frames = frames(n);
            // Deep enough that a unit takes seconds at most.
            let depth = n.saturating_sub(18) * 2 / 3;
            let len = frames.len() as u64 * u64::from(n).pow(depth);
            let mut step = ((u128::from(len) * GOLDEN) >> 64) as u64;
            while gcd(step, len) != 1 {
                step += 1;
            }
            Self { n, frames, depth, len, step }
        })
    }

    /// The positions that a worker takes at a time. Only whole chunks are saved, so on a large
    /// board, where most units are empty, a chunk seldom holds two that are not.
    pub fn chunk_len(&self) -> usize {
        if self.n < 18 { 32 } else { 4 + self.depth as usize }
    }

    /// The sum of the units at these positions. Over all positions it is the number of solutions,
    /// or with `unique` eight times the number of their classes.
    pub fn sum(
        &self,
        positions: Range<u64>,
        unique: bool,
        search: &mut Search,
        pace: &mut Pace,
    ) -> Result<u128> {
        let mut queens = Vec::new();
        let mut rows = Vec::new();
        let mut sum = 0;
        for position in positions {
            pace.work(UNIT_STEPS)?;
            let unit = u128::from(position) * u128::from(self.step) % u128::from(self.len);
            let Some(class_size) = self.place(unit as u64, &mut queens) else { continue };
            rows.clear();
            rows.extend(
                open_rows(self.n, &queens)
                    .map(|y| Row { y, allowed: inner_squares(self.n, &queens, y) }),
            );
            let mut value = search.count(&rows, pace)?;
            if unique {
                value += symmetries(self.n, &mut queens);
            }
            sum += u128::from(class_size) * u128::from(value);
        }
        Ok(sum)
    }

    /// Lists a unit's queens and returns the size of its frame's class, unless two of them attack.
    fn place(&self, unit: u64, queens: &mut Vec<Square>) -> Option<u32> {
        let n = u64::from(self.n);
        let mut scale = n.pow(self.depth);
        let (frame, class_size) = self.frames[(unit / scale) as usize];
        let border = squares(self.n, frame);
        queens.clear();
        queens.extend(border);
        for y in open_rows(self.n, &border).take(self.depth as usize) {
            scale /= n;
            let square = (y, (unit / scale % n) as u32);
            fits(queens, square).then(|| queens.push(square))?;
        }
        Some(class_size)
    }
}

/// The least frame of each symmetry class, in order, with the size of the class.
fn frames(n: u32) -> Vec<(Frame, u32)> {
    let mut frames = Vec::new();
    for code in 0..n.div_ceil(2) * n.pow(3) {
        let frame = [code / n.pow(3), code / n.pow(2) % n, code / n % n, code % n];
        let mut image = frame;
        let images: [Frame; 8] = std::array::from_fn(|i| {
            let [bottom, top, left, right] = image;
            // Mirroring and transposing in turn passes through all eight symmetries.
            image = match i % 2 {
                0 => [n - 1 - bottom, n - 1 - top, right, left],
                _ => [right, left, top, bottom],
            };
            image
        });
        let queens = squares(n, frame);
        if images.iter().all(|image| frame <= *image) && queens.iter().all(|&q| fits(&queens, q)) {
            frames.push((frame, 8 / images.iter().filter(|image| **image == frame).count() as u32));
        }
    }
    frames
}

fn squares(n: u32, [bottom, top, left, right]: Frame) -> [Square; 4] {
    [(n - 1, bottom), (0, top), (left, 0), (right, n - 1)]
}

/// Whether no queen on another square attacks this one.
fn fits(queens: &[Square], (y, x): Square) -> bool {
    queens.iter().all(|&(row, column)| {
        let (down, across) = (row.abs_diff(y), column.abs_diff(x));
        (down, across) == (0, 0) || (down != 0 && across != 0 && down != across)
    })
}

fn open_rows(n: u32, queens: &[Square]) -> impl Iterator<Item = u32> + use<> {
    let taken = queens.iter().fold(0u32, |taken, (row, _)| taken | (1 << row));
    (0..n).filter(move |y| (taken >> y) & 1 == 0)
}

/// The squares of row `y` that no queen attacks, with bit i for column i + 1. Leaving out the
/// border lets boards up to 18 use 16-bit lanes.
fn inner_squares(n: u32, queens: &[Square], y: u32) -> u32 {
    let attacked = queens.iter().fold(u64::MAX << n, |attacked, &(row, column)| {
        let queen = 1 << column;
        let distance = row.abs_diff(y);
        attacked | queen | (queen << distance) | (queen >> distance)
    });
    (!attacked >> 1) as u32
}

/// Over all the ways to finish the board, the symmetries other than the identity that leave the
/// solution unchanged. By Burnside's lemma, these and the solutions are eight times the classes.
fn symmetries(n: u32, queens: &mut Vec<Square>) -> u64 {
    let len = queens.len();
    let opposite = |(y, x): Square| (n - 1 - y, n - 1 - x);
    // Past N = 1 no solution is its own mirror image, so each symmetry brings the half turn.
    for i in 0..len {
        let square = opposite(queens[i]);
        if !fits(queens, square) {
            queens.truncate(len);
            return 0;
        }
        queens.push(square);
    }
    let count = if n == 1 { 7 } else { turns(n, queens) };
    queens.truncate(len);
    count
}

/// As [`symmetries`], for queens that a half turn leaves unchanged.
fn turns(n: u32, queens: &mut Vec<Square>) -> u64 {
    let Some(y) = open_rows(n, queens).next() else {
        let quarter_turn = queens.iter().all(|&(y, x)| queens.contains(&(x, n - 1 - y)));
        return if quarter_turn { 3 } else { 1 };
    };
    let mut columns = inner_squares(n, queens, y);
    let mut count = 0;
    while columns != 0 {
        let x = columns.take_lowest().trailing_zeros() + 1;
        let pair = [(y, x), (n - 1 - y, n - 1 - x)];
        if fits(&pair, pair[0]) {
            queens.extend(pair);
            count += turns(n, queens);
            queens.truncate(queens.len() - 2);
        }
    }
    count
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
