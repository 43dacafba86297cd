//! Pop-and-fall cascades on a board of any size.
//!
//! Cells of one colour that share a side form a group. A round pops every group of K or more at
//! once, then lets everything fall straight down. Rounds go on until nothing changes.
//!
//! ```
//! use gridwright::cascade::Board;
//!
//! let cells = [
//!     2, 0, 0,
//!     1, 1, 3,
//!     1, 2, 2,
//! ];
//! let mut board = Board::from_bytes(3, 3, 3, &cells)?;
//! let outcome = board.run();
//! assert_eq!((outcome.rounds, outcome.cleared), (2, 6));
//! assert_eq!(board.to_bytes(), [0, 0, 0, 0, 0, 0, 0, 0, 3]);
//! # Ok::<(), gridwright::Error>(())
//! ```

mod fall;
mod flood;
mod groups;
mod planes;

use std::fmt;

use fearless_simd::Simd;

use crate::simd::dispatch;
use crate::{Error, Result};
use groups::Groups;
use planes::{Planes, Window};

/// Coloured cells, and the size K at which a group pops.
///
/// Takes one bit a cell for each bit of the highest colour, and six more while it runs.
#[derive(Clone)]
pub struct Board {
    planes: Planes,
    k: usize,
    floating: bool,
    /// Every group that can pop touches one of these.
    changed: Vec<Window>,
    groups: Groups,
}

/// What a whole cascade did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Outcome {
    /// The rounds that popped something.
    pub rounds: usize,
    /// The cells that popped.
    pub cleared: usize,
}

impl Board {
    /// The size limit, 2³⁰ cells. A column counts as the next multiple of 64 above its height.
    pub const MAX_CELLS: u64 = 1 << 30;

    /// Reads one byte a cell, rows top first: 0 is empty, and any other value is a colour.
    ///
    /// Cells may float. They get one chance to pop before they fall, unless [`Board::settle`]
    /// is called first.
    ///
    /// # Errors
    /// `k` or a side is 0, `cells` does not hold `width × height` bytes, or the size passes
    /// [`Board::MAX_CELLS`].
    pub fn from_bytes(width: usize, height: usize, k: usize, cells: &[u8]) -> Result<Self> {
        Self::check_size(width, height)?;
        if k == 0 {
            return Err(Error::invalid("K must be at least 1"));
        }
        if width * height != cells.len() {
            let len = cells.len();
            return Err(Error::invalid(format!("{len} cells do not fill {width} × {height}")));
        }
        let planes = dispatch!(simd => Planes::pack(simd, width, height, cells))?;
        let (floating, changed) = (planes.has_floating(), vec![planes.shape.whole()]);
        Ok(Self { planes, k, floating, changed, groups: Groups::default() })
    }

    pub(crate) fn check_size(width: usize, height: usize) -> Result<()> {
        if width == 0 || height == 0 {
            return Err(Error::invalid("a board needs at least one row and one column"));
        }
        if width as u128 * (height as u128 / 64 + 1) * 64 > Self::MAX_CELLS.into() {
            return Err(Error::too_large(format!(
                "{width} × {height} is past the limit of {} cells \
                 (a column counts as the next multiple of 64)",
                Self::MAX_CELLS
            )));
        }
        Ok(())
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.planes.shape.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.planes.shape.height
    }

    /// The size at which a group pops.
    pub fn k(&self) -> usize {
        self.k
    }

    /// The cells as [`Board::from_bytes`] takes them.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.planes.shape.unpack(self.planes.each())
    }

    /// Whether no cell has an empty one below it.
    pub fn is_settled(&self) -> bool {
        !self.floating
    }

    /// Lets floating cells fall, and pops nothing.
    pub fn settle(&mut self) {
        if self.floating {
            self.groups.prepare(self.planes.shape);
            dispatch!(simd => self.fall(simd));
        }
    }

    /// The cells that the next round will pop, in the order of [`Board::to_bytes`].
    ///
    /// Meant for drawing: it takes a copy of the board.
    pub fn popping(&self) -> Vec<bool> {
        let mut copy = self.clone();
        dispatch!(simd => copy.groups.mark(simd, &copy.planes, copy.k, &mut copy.changed));
        let marks = self.planes.shape.unpack([&*copy.groups.popping()].into_iter());
        marks.into_iter().map(|mark| mark != 0).collect()
    }

    /// Plays one round and returns how many cells popped, or `None` when the board is at rest.
    /// A first round in which floating cells only fall gives `Some(0)`.
    ///
    /// After the first round, it looks only around the cells that last moved.
    pub fn step(&mut self) -> Option<usize> {
        dispatch!(simd => self.round(simd))
    }

    /// Plays rounds until the board is at rest.
    pub fn run(&mut self) -> Outcome {
        let mut outcome = Outcome::default();
        while let Some(cleared) = self.step() {
            outcome.rounds += usize::from(cleared > 0);
            outcome.cleared += cleared;
        }
        outcome
    }

    #[inline(always)]
    fn round<S: Simd>(&mut self, simd: S) -> Option<usize> {
        if !self.groups.mark(simd, &self.planes, self.k, &mut self.changed) && !self.floating {
            self.changed.clear();
            return None;
        }
        Some(self.fall(simd))
    }

    #[inline(always)]
    fn fall<S: Simd>(&mut self, simd: S) -> usize {
        let floating = std::mem::take(&mut self.floating);
        fall::fall(simd, &mut self.planes, self.groups.popping(), &mut self.changed, floating)
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        (self.planes.shape, self.k) == (other.planes.shape, other.k)
            && self.to_bytes() == other.to_bytes()
    }
}

impl Eq for Board {}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({} × {}, K = {})", self.width(), self.height(), self.k)
    }
}
