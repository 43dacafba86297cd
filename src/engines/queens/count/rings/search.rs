//! Counts the placements of one colour, for many sets of rows and of columns at once.
//!
//! The search goes a row at a time, and keeps a list of boards for each set of columns in use. The
//! even columns are filled first. Sets of rows share the search for as long as they share rows.
//! The last two rows are never played: [`LastRows`] counts them.

use super::SPARE_BYTES;
use super::columns::Layer;
use super::last_rows::{Job, LastRows, Squares};
use super::level::Level;
use crate::Result;
use crate::base::memory::{expect_spare, reserve};
use crate::base::pace::Pace;
use crate::base::simd::dispatch;

const EVEN_ROWS: u64 = u64::MAX / 3;

/// The counts of one colour.
#[derive(Default)]
pub struct Table {
    /// For each set of rows, where its counts start.
    starts: Vec<usize>,
    /// For each set of columns, its place among those counts.
    pub ranks: Vec<u16>,
    counts: Vec<u32>,
}

impl Table {
    pub fn counts(&self, rows: usize) -> &[u32] {
        &self.counts[self.starts[rows]..]
    }
}

/// Holds the memory between searches.
#[derive(Default)]
pub struct Search(Vec<Level>);

impl Search {
    /// Counts the placements on each of `rows` that use the `even` columns and each set of `odd`
    /// ones. The even columns take the even rows, and there is one unless there are no columns.
    pub fn fill(
        &mut self,
        table: &mut Table,
        rows: &[u64],
        even: u32,
        odd: &[u32],
        pace: &mut Pace,
    ) -> Result<()> {
        // Sets of rows that differ by a shift are one job.
        let shifted = |rows: &u64| rows.rotate_right((rows & EVEN_ROWS).trailing_zeros() + 32);
        let mut jobs = Vec::from_iter(rows.iter().map(shifted));
        jobs.sort_unstable();
        jobs.dedup();
        let (layers, ranks) = Layer::up_to(odd);
        let len = layers.last().map_or(1, |layer| layer.sets().len());
        let start = |rows| len * jobs.partition_point(|&job| job < shifted(rows));
        (table.starts, table.ranks) = (rows.iter().map(start).collect(), ranks);
        table.counts.clear();
        reserve(&mut table.counts, len * jobs.len())?;
        table.counts.resize(len * jobs.len(), 0);
        expect_spare(SPARE_BYTES)?;

        let last_rows = LastRows::new(&layers);
        let layers = Vec::from_iter(Layer::up_to(&[even]).0.into_iter().chain(layers));
        self.0.resize_with(self.0.len().max(layers.len() + 1), Level::default);
        self.0[0].start()?;
        let jobs = jobs.iter().zip(table.counts.chunks_mut(len));
        let mut jobs = Vec::from_iter(jobs.map(|(&rows, counts)| Job { rows, counts }));
        Walk { last_rows, pace }.walk(&mut self.0, &layers, 0, &mut jobs)
    }
}

struct Walk<'a, 'b> {
    /// Unless there are under two odd columns.
    last_rows: Option<LastRows>,
    pace: &'a mut Pace<'b>,
}

impl Walk<'_, '_> {
    /// The first of `levels` holds the boards with a queen on each row that is `played`.
    fn walk(
        &mut self,
        levels: &mut [Level],
        layers: &[Layer],
        played: u64,
        mut jobs: &mut [Job],
    ) -> Result<()> {
        let ([level, later @ ..], [layer, layers @ ..]) = (&mut *levels, layers) else {
            let lens = levels[0].lists.iter().map(|list| list.len() as u32);
            jobs.iter_mut()
                .for_each(|job| job.counts.copy_from_slice(&Vec::from_iter(lens.clone())));
            return Ok(());
        };
        while !jobs.is_empty() && level.lists.iter().any(|list| !list.is_empty()) {
            let row = next_row(jobs, played);
            let played = played | 1 << row;
            jobs.sort_by_key(|job| job.rows >> row & 1 == 0);
            let mut len = jobs.partition_point(|job| job.rows >> row & 1 == 1);
            let next = &mut later[0];
            if let (Some(last_rows), 2) = (&mut self.last_rows, layers.len()) {
                len = last_rows.start(&jobs[..len], played);
                let count = [count_last::<1>, count_last::<2>, count_last::<3>][(len - 1) / 8];
                count([level, next], layer, row, last_rows, self.pace)?;
                last_rows.finish(&mut jobs[..len]);
            } else {
                dispatch!(simd => next.play(simd, level, layer, row, self.pace))?;
                if len == jobs.len() {
                    level.free_if_large();
                }
                self.walk(later, layers, played, &mut jobs[..len])?;
            }
            jobs = &mut jobs[len..];
        }
        Ok(())
    }
}

/// Plays `row`, and hands each list to `last_rows` while it is still in the cache.
fn count_last<const OCTETS: usize>(
    [level, next]: [&mut Level; 2],
    layer: &Layer,
    row: u32,
    last_rows: &mut LastRows,
    pace: &mut Pace,
) -> Result<()> {
    dispatch!(simd => {
        let squares = &mut Squares::<_, OCTETS>::new(simd);
        for (rank, ways) in layer.sets().enumerate() {
            let len = next.pull(simd, level, ways, row, 0)?;
            last_rows.count(simd, squares, rank, next.words(), len);
            pace.work(1 + 4 * len)?;
        }
        Ok(())
    })
}

/// The row that most jobs share, and of those the most central, which has the fewest moves.
fn next_row(jobs: &[Job], played: u64) -> u32 {
    let even = jobs[0].rows & EVEN_ROWS;
    let open = if even & !played == 0 { !played } else { EVEN_ROWS & !played };
    let centre = (even.trailing_zeros() + even.ilog2()) as usize;
    let score = |row: u32| {
        let votes = jobs.iter().filter(|job| (job.rows & open) >> row & 1 == 1).count();
        (votes > 0).then(|| 200 * votes / jobs.len() + 128 - centre.abs_diff(2 * row as usize))
    };
    (0..u64::BITS).max_by_key(|&row| score(row)).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    /// The placements on just these rows and columns, whose sums are all even.
    fn plain(rows: u64, columns: u32, placed: &mut Vec<(u32, u32)>) -> u32 {
        let row = rows.trailing_zeros();
        let mut count = u32::from(rows == 0);
        for column in (row % 2..32).step_by(2).filter(|column| columns >> column & 1 == 1) {
            if placed.iter().all(|&(y, x)| row - y != column.abs_diff(x)) {
                placed.push((row, column));
                count += plain(rows ^ 1 << row, columns ^ 1 << column, placed);
                placed.pop();
            }
        }
        count
    }

    /// Whole counts in a test never reach the rows and diagonals of the largest board.
    #[test]
    fn tables_of_the_largest_board_agree_with_plain_search() {
        let (rng, mut search, mut table) =
            (&mut Rng::with_seed(1), Search::default(), Table::default());
        let mut lines = |first: u32, parity: u32, len: usize| -> u64 {
            let all = (first..first + 28).filter(|line| line % 2 == parity);
            rng.choose_multiple(all, len).iter().map(|line| 1 << line).sum()
        };
        for (evens, odds) in [(0, 0), (1, 0), (3, 1), (1, 2), (2, 2), (1, 3), (5, 2), (3, 4)] {
            let rows: Vec<_> =
                (0..28).map(|cut| lines(cut, 0, evens) | lines(cut, 1, odds)).collect();
            let (core, even) = (lines(0, 0, evens), lines(1, 0, evens) as u32);
            let rows = [rows, (0..30).map(|_| core | lines(0, 1, odds)).collect()].concat();
            let odd: Vec<_> = (0..12).map(|i| lines(i % 3, 1, odds) as u32).collect();
            search.fill(&mut table, &rows, even, &odd, &mut Pace::never_stopping()).unwrap();
            for (i, &rows) in rows.iter().enumerate() {
                for (&rank, odd) in table.ranks.iter().zip(&odd) {
                    let expected = plain(rows, even | odd, &mut Vec::new());
                    assert_eq!(table.counts(i)[usize::from(rank)], expected, "{rows:b} {odd:b}");
                }
            }
        }
    }
}
