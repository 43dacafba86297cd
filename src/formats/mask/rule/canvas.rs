//! Collects rows of free and blocked cells, in order or interlaced.

use crate::mask::{Mask, MaskBuilder};
use crate::{Error, Result};

/// Where a row of pixels belongs: in row `y`, at every `step`th column from `x`.
#[derive(Clone, Copy)]
pub struct Line {
    pub y: usize,
    pub x: usize,
    pub step: usize,
}

impl Line {
    pub fn whole(y: usize) -> Self {
        Self { y, x: 0, step: 1 }
    }

    pub fn columns(self) -> impl Iterator<Item = usize> {
        (self.x..).step_by(self.step)
    }
}

/// Refuses a size that is past the limit.
pub fn check_size(width: usize, height: usize, max_cells: u64) -> Result<()> {
    let checked = MaskBuilder::new(width).max_cells(max_cells).check_height(height);
    checked.map_err(|error| Error::too_large(format!("{error}; --max-cells lifts it")))
}

pub enum Canvas {
    /// Every row so far is this one. An alpha channel that is never used thus costs no memory.
    Repeating {
        row: Vec<u8>,
        count: usize,
    },
    InOrder(MaskBuilder),
    AnyOrder(Mask),
}

impl Canvas {
    pub fn new() -> Self {
        Self::Repeating { row: Vec::new(), count: 0 }
    }

    /// The caller keeps to the size limit.
    pub fn paint(&mut self, line: Line, cells: &[u8]) -> Result<()> {
        match self {
            Self::Repeating { count: 0, .. } => {
                *self = Self::Repeating { row: cells.into(), count: 1 };
            }
            Self::Repeating { row, count } if row == cells => *count += 1,
            Self::Repeating { row, count } => {
                *self = Self::InOrder(repeat(row, *count)?);
                self.paint(line, cells)?;
            }
            Self::InOrder(builder) => builder.push_row(cells)?,
            Self::AnyOrder(mask) => {
                for (x, _) in line.columns().zip(cells).filter(|&(_, &cell)| cell != 0) {
                    mask.set_free(x, line.y);
                }
            }
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Mask> {
        Ok(match self {
            Self::Repeating { row, count } => repeat(&row, count)?.finish(),
            Self::InOrder(builder) => builder.finish(),
            Self::AnyOrder(mask) => mask,
        })
    }
}

fn repeat(row: &[u8], count: usize) -> Result<MaskBuilder> {
    let mut builder = MaskBuilder::new(row.len()).max_cells(u64::MAX);
    (0..count).try_for_each(|_| builder.push_row(row))?;
    Ok(builder)
}
