use gridwright::Error;
use gridwright::cascade::Board;
use gridwright::internal::{Text, read_cascade};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::{Watch, detached};

/// The rounds that popped something, and the cells that popped.
type Totals = (usize, usize);

fn run(board: &mut Board, drop_first: bool, watch: &mut Watch) -> Totals {
    if drop_first {
        board.settle();
    }
    let steps = std::iter::from_fn(|| board.step()).take_while(|_| !watch.stop());
    steps.fold((0, 0), |(rounds, all), cleared| (rounds + usize::from(cleared > 0), all + cleared))
}

#[pyfunction]
pub fn cascade_cells<'py>(
    py: Python<'py>,
    cells: PyReadonlyArray2<u8>,
    k: usize,
    drop_first: bool,
) -> PyResult<(Totals, Bound<'py, PyArray1<u8>>)> {
    let (height, width, cells) = (cells.shape()[0], cells.shape()[1], cells.as_slice()?);
    let (totals, cells) = detached(py, |watch| {
        let mut board = Board::from_bytes(width, height, k, cells)?;
        Ok((run(&mut board, drop_first, watch), board.to_bytes()))
    })?;
    Ok((totals, cells.into_pyarray(py)))
}

#[pyfunction]
pub fn cascade_text(
    py: Python,
    text: String,
    k: Option<usize>,
    drop_first: bool,
) -> PyResult<(Totals, Vec<String>)> {
    detached(py, |watch| {
        let mut cascade = read_cascade(&Text::from(text), k)?;
        Ok((run(&mut cascade.board, drop_first, watch), cascade.rows()))
    })
}

/// Nothing, if the board is too large to draw.
#[pyfunction]
pub fn draw_board(text: String) -> Option<String> {
    let draw = || -> Result<_, Error> {
        let cascade = read_cascade(&Text::from(text), Some(usize::MAX))?;
        gridwright::draw::board(&cascade.board, &cascade.symbols)
    };
    draw().ok()
}
