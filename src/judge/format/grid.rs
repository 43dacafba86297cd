//! A grid of numbers or characters, and the searches that solvers and constraints share.

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

/// A row and a column, from 0.
pub type Cell = (usize, usize);
/// A move, in rows and columns.
pub type Offset = (isize, isize);

/// North, east, south, west.
pub const SIDES: [Offset; 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];
pub const SIDES_AND_CORNERS: [Offset; 8] =
    [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid<T = i64> {
    pub rows: usize,
    pub columns: usize,
    /// Row after row. A character is its code.
    pub values: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub fn from_fn(rows: usize, columns: usize, mut value: impl FnMut(Cell) -> T) -> Self {
        let mut values = Vec::with_capacity(rows * columns);
        for row in 0..rows {
            values.extend((0..columns).map(|column| value((row, column))));
        }
        Self { rows, columns, values }
    }

    /// A grid of the same shape, with one value everywhere.
    pub fn filled<U: Copy>(&self, value: U) -> Grid<U> {
        Grid { rows: self.rows, columns: self.columns, values: vec![value; self.values.len()] }
    }

    /// In reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<T> {
        cells(self.rows, self.columns)
    }

    pub fn cells_of(&self, value: T) -> Vec<Cell>
    where
        T: PartialEq,
    {
        self.cells().filter(|&cell| self[cell] == value).collect()
    }

    pub fn row(&self, row: usize) -> &[T] {
        &self.values[row * self.columns..][..self.columns]
    }

    /// The bottom right cell.
    pub fn last(&self) -> Cell {
        (self.rows - 1, self.columns - 1)
    }

    pub fn is_on_border(&self, (row, column): Cell) -> bool {
        row == 0 || column == 0 || row + 1 == self.rows || column + 1 == self.columns
    }

    /// Where a step leads, unless that is off the grid.
    pub fn step(&self, cell: Cell, step: Offset) -> Option<Cell> {
        moved(cell, step, self.rows, self.columns)
    }

    /// The up to four cells that share a side with this one.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<T> {
        let Self { rows, columns, .. } = *self;
        SIDES.into_iter().filter_map(move |step| moved(cell, step, rows, columns))
    }

    /// The fewest steps from any of `starts` to each cell, through values that are `open`.
    pub fn distances(&self, starts: &[Cell], open: impl Fn(T) -> bool) -> Grid<Option<u32>> {
        let mut distances = self.filled(None);
        let mut queue: VecDeque<_> = starts.iter().map(|&start| (start, 0)).collect();
        starts.iter().for_each(|&start| distances[start] = Some(0));
        while let Some((cell, distance)) = queue.pop_front() {
            for next in self.neighbours(cell) {
                if distances[next].is_none() && open(self[next]) {
                    distances[next] = Some(distance + 1);
                    queue.push_back((next, distance + 1));
                }
            }
        }
        distances
    }

    /// The groups of joined cells that have the same `kind`. A cell of no kind is in no group.
    pub fn groups<K: PartialEq>(
        &self,
        steps: &[Offset],
        kind: impl Fn(T) -> Option<K>,
    ) -> Vec<Vec<Cell>> {
        let mut seen = self.filled(false);
        let mut groups = Vec::new();
        for start in self.cells() {
            let wanted = kind(self[start]);
            if seen[start] || wanted.is_none() {
                continue;
            }
            seen[start] = true;
            let mut group = vec![start];
            let mut done = 0;
            while let Some(&cell) = group.get(done) {
                for next in steps.iter().filter_map(|&step| self.step(cell, step)) {
                    if !seen[next] && kind(self[next]) == wanted {
                        seen[next] = true;
                        group.push(next);
                    }
                }
                done += 1;
            }
            groups.push(group);
        }
        groups
    }

    /// The groups of joined cells whose values are `wanted`.
    pub fn pieces(&self, steps: &[Offset], wanted: impl Fn(T) -> bool) -> Vec<Vec<Cell>> {
        self.groups(steps, |value| wanted(value).then_some(()))
    }

    /// Lets every value fall past the empty ones below it.
    pub fn settle(&mut self, is_empty: impl Fn(T) -> bool) {
        for column in 0..self.columns {
            let mut values: Vec<_> = (0..self.rows).map(|row| self[(row, column)]).collect();
            values.sort_by_key(|&value| !is_empty(value));
            for (row, value) in values.into_iter().enumerate() {
                self[(row, column)] = value;
            }
        }
    }
}

fn cells(rows: usize, columns: usize) -> impl Iterator<Item = Cell> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| (row, column)))
}

fn moved((row, column): Cell, (down, right): Offset, rows: usize, columns: usize) -> Option<Cell> {
    let row = row.checked_add_signed(down)?;
    let column = column.checked_add_signed(right)?;
    (row < rows && column < columns).then_some((row, column))
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, (row, column): Cell) -> &T {
        &self.values[row * self.columns + column]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, (row, column): Cell) -> &mut T {
        &mut self.values[row * self.columns + column]
    }
}
