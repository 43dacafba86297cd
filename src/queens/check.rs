//! Finds the first two queens that attack, with one bit for each line of the board.

use std::fmt;

use super::{MAX_N, size};
use crate::{Error, Result};

/// Two queens that attack each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Conflict {
    /// `[a, b]`: b is the first row whose queen attacks an earlier one, a the first that it attacks.
    pub rows: [u32; 2],
    /// The columns of those two queens.
    pub columns: [u32; 2],
    /// What they share.
    pub kind: Line,
}

/// A line along which queens attack. Displays as `row`, `column` or `diagonal`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Line {
    /// The same row.
    Row,
    /// The same column.
    Column,
    /// The same diagonal, in either direction.
    Diagonal,
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Row => "row",
            Self::Column => "column",
            Self::Diagonal => "diagonal",
        })
    }
}

/// The first two queens that attack, or `None` when the placement is a solution.
///
/// Takes O(N) time and 6 N bits.
///
/// ```
/// use gridwright::queens::{Line, check};
///
/// let conflict = check(&[1, 3, 2, 0])?.unwrap();
/// assert_eq!((conflict.rows, conflict.kind), ([1, 2], Line::Diagonal));
/// # Ok::<(), gridwright::Error>(())
/// ```
///
/// # Errors
/// There are no columns or more than [`MAX_N`], or a column is off the board.
pub fn check(columns: &[u32]) -> Result<Option<Conflict>> {
    let n = size(columns.len() as u64, MAX_N)?;
    if let Some(row) = columns.iter().position(|&column| column >= n) {
        let column = columns[row];
        return Err(Error::invalid(format!("row {row} has column {column}, outside 0..{n}")));
    }
    Ok(first_conflict(n, (0..n).zip(columns.iter().copied())))
}

/// As [`check`], for any `(row, column)` squares of the board, taken in the order given.
pub(crate) fn first_conflict(
    n: u32,
    queens: impl Iterator<Item = (u32, u32)> + Clone,
) -> Option<Conflict> {
    let n = n as usize;
    let mut taken = vec![0u64; (6 * n).div_ceil(64)];
    let b = queens.clone().find(|&(row, column)| {
        let (row, column) = (row as usize, column as usize);
        let mut attacked = false;
        for line in [row, n + column, 2 * n + row + column, 5 * n + row - column] {
            attacked |= taken[line / 64] >> (line % 64) & 1 == 1;
            taken[line / 64] |= 1 << (line % 64);
        }
        attacked
    })?;
    queens.into_iter().find_map(|a| {
        Some(Conflict { rows: [a.0, b.0], columns: [a.1, b.1], kind: shared_line(a, b)? })
    })
}

fn shared_line(a: (u32, u32), b: (u32, u32)) -> Option<Line> {
    match (a.0.abs_diff(b.0), a.1.abs_diff(b.1)) {
        (0, _) => Some(Line::Row),
        (_, 0) => Some(Line::Column),
        (down, across) => (down == across).then_some(Line::Diagonal),
    }
}
