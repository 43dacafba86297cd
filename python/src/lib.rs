//! `gridwright._native`: the engines as Python sees them. The package's own modules wrap it.

mod arrays;
mod boxes;
mod cascade;
mod puyo;
mod queens;
mod regions;

use std::ffi::OsString;
use std::io;
use std::time::{Duration, Instant};

use gridwright::unstable::{self, Message, Setting};
use gridwright::{Error, ErrorKind};
use pyo3::exceptions::{PyTimeoutError, PyValueError};
use pyo3::prelude::*;

/// Raises a library error.
trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T, Error> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| match error.kind() {
            ErrorKind::Io(kind) => io::Error::new(kind, error.to_string()).into(),
            ErrorKind::Stopped => PyTimeoutError::new_err("gave up at the time limit"),
            _ => PyValueError::new_err(worded(&error)),
        })
    }
}

/// A note or an error, and its hint if Python has a keyword for it.
fn worded(message: &impl Message) -> String {
    unstable::worded(message, keyword)
}

fn keyword(setting: Setting) -> Option<&'static str> {
    Some(match setting {
        Setting::AllBands => "all_bands=True",
        Setting::Around => "around",
        Setting::Background => "background",
        Setting::Blocked => "the keyword blocked",
        Setting::BlockedZero => "blocked=0",
        Setting::Cells => "cells",
        Setting::CellsChars => "cells=\"chars\"",
        Setting::CellsNumbers => "cells=\"numbers\"",
        Setting::Center => "center",
        Setting::Channel => "channel",
        Setting::ChannelAuto => "channel=\"auto\"",
        Setting::Checkpoint => "the keyword checkpoint",
        Setting::Common => "common=True",
        Setting::Edges => "edges=True",
        Setting::FillHoles => "fill_holes=True",
        Setting::Free => "the keyword free",
        Setting::Gap => "gap",
        Setting::Goal => "the keyword goal",
        Setting::Header => "header",
        Setting::HeaderYes => "header=True",
        Setting::Invert => "invert=True",
        Setting::Limit => "the keyword limit",
        Setting::Lonlat => "lonlat=True",
        Setting::Margin => "margin",
        Setting::MaxCells => "the keyword max_cells",
        Setting::Multiple => "multiple",
        Setting::Pairs => "the keyword pairs",
        Setting::Planar => "lonlat=False",
        Setting::Threshold => "the keyword threshold",
        Setting::ThresholdZero => "threshold=0",
        Setting::TimeLimit => "time_limit",
        Setting::BaseOne
        | Setting::BaseZero
        | Setting::Batch
        | Setting::Command
        | Setting::PyPy
        | Setting::Quality
        | Setting::Steps => return None,
    })
}

/// Lets work that runs without the GIL notice Ctrl-C.
struct Watch {
    checked: Instant,
    raised: Option<PyErr>,
}

impl Watch {
    /// Whether to stop. Taking the GIL can mean a wait, so it does that only now and then.
    fn stop(&mut self) -> bool {
        if self.checked.elapsed() >= Duration::from_millis(50) {
            self.call(|py| py.check_signals());
        }
        self.raised.is_some()
    }

    /// Runs Python code, and keeps what it raises.
    fn call(&mut self, code: impl FnOnce(Python) -> PyResult<()>) {
        self.raised = self.raised.take().or_else(|| Python::attach(code).err());
        self.checked = Instant::now();
    }
}

/// Runs `work` without the GIL.
fn detached<T: Send>(
    py: Python,
    work: impl FnOnce(&mut Watch) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let mut watch = Watch { checked: Instant::now(), raised: None };
    let result = py.detach(|| work(&mut watch));
    watch.raised.map_or_else(|| result.or_raise(), Err)
}

/// Runs the command line, and returns its exit code.
#[pyfunction]
fn main(py: Python, args: Vec<OsString>) -> u8 {
    py.detach(|| gridwright::unstable::run_command(args))
}

#[pyfunction]
fn simd_level() -> &'static str {
    gridwright::simd_level()
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::boxes::{Answer, Input, Job};
    #[pymodule_export]
    use super::cascade::{cascade_cells, cascade_text, draw_board};
    #[pymodule_export]
    use super::puyo::{Batch, Field, Game};
    #[pymodule_export]
    use super::queens::{
        Count, Puzzle, Solutions, Tracker, check_queens, draw_queens, place_queens,
    };
    #[pymodule_export]
    use super::regions::Regions;
    #[pymodule_export]
    use super::{main, simd_level};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
