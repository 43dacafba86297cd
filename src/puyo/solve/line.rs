//! A list of placements in one integer, which sorts as its text does.

use crate::puyo::{Move, Placement, Rotation};

/// The bits for one move.
const BITS: usize = 5;

/// The order of a column's placements in text: `21`, `23`, `2N`, `2S`.
const TURNS: [Rotation; 4] = [Rotation::Left, Rotation::Right, Rotation::Up, Rotation::Down];

/// The code of a garbage drop.
pub const ONLY_CHOICE: u16 = 1;

/// Never 0, since no child is left of the first column.
#[inline]
pub fn code(placement: Placement) -> u16 {
    let turn = TURNS.iter().take_while(|&&turn| turn != placement.rotation()).count();
    (4 * placement.column() + turn) as u16
}

/// The codes of the last moves of a line, with the latest in the lowest bits. It fits in a lane.
pub type Tail = u16;

/// The moves in a [`Tail`].
pub const TAIL_LEN: usize = Tail::BITS as usize / BITS;

/// Makes room in a [`Tail`] for one more move.
pub const TAIL_SHIFT: u32 = BITS as u32;

/// A code for each move from the highest bits down, and zeros after the last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Line(u128);

impl Line {
    pub const MAX_LEN: usize = u128::BITS as usize / BITS;

    /// With `tail` added, which makes it `len` moves long.
    pub fn with(self, tail: Tail, len: usize) -> Self {
        Self(self.0 | (u128::from(tail) << Self::shift(len)))
    }

    /// Its first `len` moves.
    pub fn start(self, len: usize) -> Self {
        Self((self.0 >> Self::shift(len)) << Self::shift(len))
    }

    /// The first of `moves`, placed as this line says.
    pub fn place(self, moves: &[Move]) -> Vec<Move> {
        let codes =
            (1..=moves.len()).map(|len| (self.0 >> Self::shift(len)) as usize % (1 << BITS));
        let place = |(code, &played): (usize, &Move)| match played {
            Move::Pair(pair, _) => Move::Pair(pair, Placement::new(code / 4, TURNS[code % 4]).ok()),
            Move::Garbage(_) => played,
        };
        codes.take_while(|&code| code != 0).zip(moves).map(place).collect()
    }

    /// The bits below the first `len` moves.
    fn shift(len: usize) -> usize {
        BITS * (Self::MAX_LEN - len)
    }
}
