//! Completes a board on which some queens are given and some squares are blocked.
//!
//! Local search finds a solution at once where there are many, and exhaustive search settles the
//! rest. They take turns, so neither has to guess which kind of puzzle this is.

mod exact;

use std::collections::HashSet;

use super::batch::Search;
use super::check::first_conflict;
use super::local::{Diagonals, Local};
use super::{Conflict, MAX_COUNT_N, MAX_N, size};
use crate::memory::{filled, reserve};
use crate::{Error, Result};
use exact::{Exact, Pause};

/// The steps that a search takes in one turn.
const TURN: usize = 4096;

/// A board with given queens and blocked squares. A blocked square takes no queen and stops no
/// attack.
///
/// ```
/// use gridwright::queens::Puzzle;
///
/// // . . Q .
/// // . . . .
/// // . . . .
/// // . . . .
/// let mut puzzle = Puzzle::new(4)?;
/// puzzle.place(0, 2)?;
/// assert_eq!(puzzle.solve()?, Some(vec![2, 0, 3, 1]));
/// puzzle.block(3, 1)?;
/// assert_eq!(puzzle.solve()?, None);
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Puzzle {
    n: u32,
    pub(crate) placed: Vec<(u32, u32)>,
    pub(crate) blocked: HashSet<(u32, u32)>,
}

impl Puzzle {
    /// An empty board. Allocates nothing.
    ///
    /// # Errors
    /// `n` is 0 or above [`MAX_N`].
    pub fn new(n: u32) -> Result<Self> {
        Ok(Self { n: size(n.into(), MAX_N)?, placed: Vec::new(), blocked: HashSet::new() })
    }

    /// The size of the board.
    pub fn n(&self) -> u32 {
        self.n
    }

    /// Gives a queen. It may attack another: the puzzle then has no solution.
    ///
    /// # Errors
    /// The square is off the board.
    pub fn place(&mut self, row: u32, column: u32) -> Result<()> {
        self.check_square(row, column)?;
        reserve(&mut self.placed, 1)?;
        self.placed.push((row, column));
        Ok(())
    }

    /// Blocks a square.
    ///
    /// # Errors
    /// The square is off the board.
    pub fn block(&mut self, row: u32, column: u32) -> Result<()> {
        self.check_square(row, column)?;
        self.blocked.insert((row, column));
        Ok(())
    }

    /// The first two given queens that attack, taking them from the top and then from the left.
    pub fn conflict(&self) -> Option<Conflict> {
        let mut queens = self.placed.clone();
        queens.sort_unstable();
        queens.dedup();
        first_conflict(self.n, queens.iter().copied())
    }

    /// Each row's column in a solution, or `None` when a search proves that there is none.
    ///
    /// Most puzzles take O(N) time, but the problem is NP-complete: see [`Puzzle::solve_until`].
    ///
    /// # Errors
    /// Memory is short, or local search fails on a puzzle with more than 2²³ open squares.
    pub fn solve(&self) -> Result<Option<Vec<u32>>> {
        self.solve_until(|| false)
    }

    /// As [`Puzzle::solve`], asking `stop` many times a second whether to give up. It is not
    /// asked during the set-up, which takes time in proportion to N and the open squares.
    ///
    /// # Errors
    /// Also [`Stopped`](crate::ErrorKind::Stopped), when `stop` returns true.
    pub fn solve_until(&self, mut stop: impl FnMut() -> bool) -> Result<Option<Vec<u32>>> {
        let Some(open) = self.open()? else { return Ok(None) };
        let (row, allowed) = (|i| open.rows[i], |row, column| open.allows(row, column));
        let mut local = Local::new(self.n, open.columns.iter().copied(), row, allowed, 0)?;
        local.start(&mut stop)?;
        // A big board is costly to search in full, so that waits until local search has stalled.
        let (m, mut exact) = (open.rows.len(), None);
        let (mut fewest, mut stalled) = (m, 0);
        loop {
            match local.run(TURN / 4) {
                0 => return self.with(open.rows.iter().copied().zip(local.columns)).map(Some),
                waiting if waiting < fewest => (fewest, stalled) = (waiting, 0),
                _ => stalled += 1,
            }
            if exact.is_none() && stalled >= m / 4 {
                let search = Exact::new(&open)?;
                if !search.rows_match_columns() {
                    break;
                }
                exact = Some(search);
            }
            if let Some(exact) = &mut exact {
                match exact.run(m, &mut (TURN * 64 / m.max(64))) {
                    Pause::Reached => return self.with(exact.queens()).map(Some),
                    Pause::Exhausted => break,
                    Pause::OutOfSteps => {}
                }
            }
            Error::stopped_if(stop())?;
        }
        Ok(None)
    }

    /// The number of solutions, on one thread. The time grows with that number.
    ///
    /// # Errors
    /// Memory is short, or there are more than 2²³ open squares.
    pub fn count(&self) -> Result<u128> {
        self.count_until(|| false)
    }

    /// As [`Puzzle::count`], asking `stop` many times a second whether to give up. It is not
    /// asked during the set-up, which takes time in proportion to N and the open squares.
    ///
    /// # Errors
    /// Also [`Stopped`](crate::ErrorKind::Stopped), when `stop` returns true.
    pub fn count_until(&self, mut stop: impl FnMut() -> bool) -> Result<u128> {
        let Some(open) = self.open()? else { return Ok(0) };
        let (mut exact, mut search) = (Exact::new(&open)?, Search::default());
        // Where a row fits a lane, the last rows are left to the vector search.
        let m = open.rows.len();
        let depth = if self.n <= MAX_COUNT_N { m.saturating_sub(12) } else { m };
        let (mut count, mut steps, mut more) = (0, TURN, exact.rows_match_columns());
        while more {
            match exact.run(depth, &mut steps) {
                Pause::Reached => {
                    count += if depth < m { exact.count_rest(&mut search).into() } else { 1 };
                    (steps, more) = (steps.saturating_sub(TURN / 16), exact.advance());
                }
                Pause::Exhausted => break,
                Pause::OutOfSteps => {}
            }
            if more && steps == 0 {
                Error::stopped_if(stop())?;
                steps = TURN * 64 / m.max(64);
            }
        }
        Ok(count)
    }

    fn check_square(&self, row: u32, column: u32) -> Result<()> {
        if row.max(column) >= self.n {
            let n = self.n;
            return Err(Error::invalid(format!("({row}, {column}) is outside 0..{n}")));
        }
        Ok(())
    }

    /// What the given queens leave, unless it is plain that there is no solution.
    fn open(&self) -> Result<Option<Open<'_>>> {
        let n = self.n as usize;
        let (mut column_of, mut is_taken) = (filled(u32::MAX, n)?, filled(false, n)?);
        let mut open = Open {
            rows: vec![],
            columns: vec![],
            diagonals: Diagonals::new(self.n)?,
            blocked: &self.blocked,
        };
        for &(row, column) in &self.placed {
            match std::mem::replace(&mut column_of[row as usize], column) {
                given_before if given_before == column => continue,
                u32::MAX if !is_taken[column as usize] && open.allows(row, column) => {}
                _ => return Ok(None),
            }
            is_taken[column as usize] = true;
            open.diagonals.toggle(row, column);
        }
        let m = is_taken.iter().filter(|taken| !**taken).count();
        reserve(&mut open.rows, m)?;
        reserve(&mut open.columns, m)?;
        open.rows.extend((0..self.n).filter(|&row| column_of[row as usize] == u32::MAX));
        open.columns.extend((0..self.n).filter(|&column| !is_taken[column as usize]));

        let (rows, columns) = (&open.rows, &open.columns);
        let has_room =
            rows.iter().all(|&row| columns.iter().any(|&column| open.allows(row, column)))
                && columns.iter().all(|&column| rows.iter().any(|&row| open.allows(row, column)));
        Ok(has_room.then_some(open))
    }

    /// The placement made of the given queens and these.
    fn with(&self, queens: impl Iterator<Item = (u32, u32)>) -> Result<Vec<u32>> {
        let mut columns = filled(0, self.n as usize)?;
        queens
            .chain(self.placed.iter().copied())
            .for_each(|(row, column)| columns[row as usize] = column);
        Ok(columns)
    }
}

/// The rows and columns that have no given queen.
struct Open<'a> {
    rows: Vec<u32>,
    columns: Vec<u32>,
    /// Those of the given queens.
    diagonals: Diagonals,
    blocked: &'a HashSet<(u32, u32)>,
}

impl Open<'_> {
    /// Whether a square on an open row and column may take a queen.
    #[inline]
    fn allows(&self, row: u32, column: u32) -> bool {
        self.diagonals.are_free(row, column) && !self.blocked.contains(&(row, column))
    }
}
