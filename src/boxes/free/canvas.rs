//! Collects rows of free and blocked cells, in order or interlaced.

use crate::Result;
use crate::base::memory::{collect, reserve};
use crate::engines::mask::{Mask, MaskBuilder};
use crate::image::layout::Line;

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

    /// Lets parts of rows come in any order. Otherwise whole rows come, from the top.
    pub fn expect_any_order(&mut self, width: usize, height: usize) -> Result<()> {
        *self = Self::AnyOrder(Mask::blocked(width, height)?);
        Ok(())
    }

    /// Adds the packed cells of `line`. The caller keeps to the size limit.
    pub fn paint(&mut self, width: usize, line: Line, words: &[u64]) -> Result<()> {
        match self {
            Self::Repeating { count: 0, .. } => {
                *self = Self::Repeating { row: collect(words.iter().copied())?, count: 1 }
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

    /// Adds whole rows of a byte a cell, in which all but 0 is free, to a canvas of only such rows.
    pub fn paint_bytes(&mut self, width: usize, rows: &[u8]) -> Result<()> {
        if let Self::Repeating { count: 0, .. } = self {
            *self = Self::InOrder(MaskBuilder::new(width));
        }
        let Self::InOrder(builder) = self else { unreachable!("rows of bytes come in order") };
        builder.push_rows(rows.len() / width, rows)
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

/// Replaces `words` with a bit for each byte, as `decide` gives them for 64 at a time.
#[inline(always)]
pub fn pack_row(bytes: &[u8], words: &mut Vec<u64>, mut decide: impl FnMut(&[u8; 64]) -> u64) {
    let (whole, rest) = bytes.as_chunks();
    words.resize(whole.len(), 0);
    for (word, bytes) in words.iter_mut().zip(whole) {
        *word = decide(bytes);
    }
    if !rest.is_empty() {
        let mut last = [0; 64];
        last[..rest.len()].copy_from_slice(rest);
        words.push(decide(&last) & ((1 << rest.len()) - 1));
    }
}

/// An empty buffer with room for a row of `len` items, so that no later row can fail to fit.
pub fn row_buffer<T>(len: usize) -> Result<Vec<T>> {
    let mut buffer = Vec::new();
    reserve(&mut buffer, len)?;
    Ok(buffer)
}
