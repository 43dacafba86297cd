use std::iter::Take;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use gridwright::internal::checkpoint;
use gridwright::queens;
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::{OrRaise, detached};

type Columns<'py> = Bound<'py, PyArray1<u32>>;

#[pyfunction]
pub fn place_queens(py: Python, n: u32, seed: Option<u64>) -> PyResult<Option<Columns>> {
    let columns = detached(py, |watch| match seed {
        Some(seed) => queens::place_random_until(n, seed, || watch.stop()),
        None => queens::place(n)?.map(gridwright::internal::collect).transpose(),
    })?;
    Ok(columns.map(|columns| columns.into_pyarray(py)))
}

/// The first conflict's rows, columns and kind.
#[pyfunction]
#[allow(clippy::type_complexity)]
pub fn check_queens(
    py: Python,
    columns: PyReadonlyArray1<u32>,
) -> PyResult<Option<((u32, u32), (u32, u32), String)>> {
    let columns = columns.as_slice()?;
    let conflict = detached(py, |_| queens::check(columns))?;
    Ok(conflict.map(|found| (found.rows.into(), found.columns.into(), found.kind.to_string())))
}

#[pyfunction]
pub fn draw_queens(columns: Vec<u32>) -> PyResult<String> {
    gridwright::draw::queens(&columns).or_raise()
}

#[pyclass(module = "gridwright._native", frozen)]
pub struct Solutions {
    rest: Mutex<Take<queens::Solutions>>,
    /// Each takes long enough to be worth giving up the GIL for.
    is_slow: bool,
}

#[pymethods]
impl Solutions {
    #[new]
    fn new(n: u32, unique: bool, limit: usize) -> PyResult<Self> {
        let all = queens::solutions(n).or_raise()?;
        let rest = Mutex::new(if unique { all.unique() } else { all }.take(limit));
        Ok(Self { rest, is_slow: n > 12 })
    }

    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&self, py: Python) -> PyResult<Option<Vec<u32>>> {
        // Before the search, so that an interrupt loses no solution.
        py.check_signals()?;
        let next = || self.rest.lock().unwrap_or_else(PoisonError::into_inner).next();
        Ok(if self.is_slow { py.detach(next) } else { next() })
    }
}

#[pyclass(module = "gridwright._native", frozen)]
pub struct Puzzle {
    puzzle: queens::Puzzle,
    start: Instant,
    time_limit: f64,
}

#[pymethods]
impl Puzzle {
    #[new]
    fn new(
        n: u32,
        placed: Vec<[u32; 2]>,
        blocked: Vec<[u32; 2]>,
        time_limit: f64,
    ) -> PyResult<Self> {
        let mut puzzle = queens::Puzzle::new(n).or_raise()?;
        placed.into_iter().try_for_each(|[row, column]| puzzle.place(row, column)).or_raise()?;
        blocked.into_iter().try_for_each(|[row, column]| puzzle.block(row, column)).or_raise()?;
        Ok(Self { puzzle, start: Instant::now(), time_limit })
    }

    fn solve(&self, py: Python) -> PyResult<Option<Vec<u32>>> {
        detached(py, |watch| self.puzzle.solve_until(|| watch.stop() || self.is_late()))
    }

    fn count(&self, py: Python) -> PyResult<u128> {
        detached(py, |watch| self.puzzle.count_until(|| watch.stop() || self.is_late()))
    }
}

impl Puzzle {
    fn is_late(&self) -> bool {
        self.start.elapsed().as_secs_f64() >= self.time_limit
    }
}

#[pyclass(module = "gridwright._native")]
pub struct Count(queens::Count);

#[pymethods]
impl Count {
    #[new]
    fn new(n: u32, unique: bool) -> PyResult<Self> {
        if unique { queens::Count::unique(n) } else { queens::Count::all(n) }.map(Self).or_raise()
    }

    fn load(&mut self, path: PathBuf) -> PyResult<()> {
        if let Some(saved) = checkpoint::load(&self.0, &path).or_raise()? {
            self.0 = saved;
        }
        Ok(())
    }

    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        detached(py, |_| checkpoint::save(&self.0, &path))
    }

    /// Does the work between two positions, and tells `report` the state ten times a second.
    fn run(
        &mut self,
        py: Python,
        start: u64,
        end: u64,
        threads: Option<NonZeroUsize>,
        report: Py<PyAny>,
    ) -> PyResult<()> {
        detached(py, |watch| {
            self.0.run_within(start..end, threads, |count| {
                watch.call(|py| {
                    py.check_signals().and(report.call1(py, (Self(count.clone()),)).map(drop))
                });
                watch.stop()
            })
        })
    }

    fn gaps(&self) -> Vec<(u64, u64)> {
        self.0.gaps().map(|gap| (gap.start, gap.end)).collect()
    }

    fn merge(&mut self, record: &str) -> PyResult<()> {
        record.parse().and_then(|other| self.0.merge(&other)).or_raise()
    }

    fn record(&self) -> String {
        self.0.to_string()
    }

    fn progress(&self) -> f64 {
        self.0.progress()
    }

    fn solutions(&self) -> Option<u128> {
        self.0.solutions()
    }
}
