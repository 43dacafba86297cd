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
        row: Vec<u64>,
        count: usize,
    },
    InOrder(MaskBuilder),
    AnyOrder(Mask),
}

impl Canvas {
    pub fn new() -> Self {
        Self::Repeating { row: Vec::new(), count: 0 }
    }

    /// Adds the packed cells of `line`. The caller keeps to the size limit.
    pub fn paint(&mut self, width: usize, line: Line, words: &[u64]) -> Result<()> {
        match self {
            Self::Repeating { count: 0, .. } => {
                *self = Self::Repeating { row: words.into(), count: 1 }
            }
            Self::Repeating { row, count } if row == words => *count += 1,
            Self::Repeating { row, count } => {
                *self = Self::InOrder(repeat(width, row, *count)?);
                self.paint(width, line, words)?;
            }
            Self::InOrder(builder) => builder.push_words(words)?,
            Self::AnyOrder(mask) => mask.free_every(line.step, (line.x, line.y), words),
        }
        Ok(())
    }

    pub fn finish(self, width: usize) -> Result<Mask> {
        Ok(match self {
            Self::Repeating { row, count } => repeat(width, &row, count)?.finish(),
            Self::InOrder(builder) => builder.finish(),
            Self::AnyOrder(mask) => mask,
        })
    }
}

fn repeat(width: usize, row: &[u64], count: usize) -> Result<MaskBuilder> {
    let mut builder = MaskBuilder::new(width);
    (0..count).try_for_each(|_| builder.push_words(row))?;
    Ok(builder)
}
