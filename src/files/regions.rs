//! A board of regions from a file, which holds its letters or a screenshot.

use std::io::Cursor;

use crate::Result;
use crate::engines::mask::Rect;
use crate::engines::queens::regions::{Board, Rgb};
use crate::image::layout::Sample;
use crate::image::source::Source;
use crate::image::{self, Format, Image};
use crate::notation::queens::regions;
use crate::notation::queens::screenshot::Screenshot;

/// Larger pictures are refused.
const MAX_PIXELS: u64 = 1 << 27;
/// Larger pictures are shrunk by a whole factor.
const SEARCHED_PIXELS: f64 = 4e6;

impl Board {
    /// Reads the content of a file: a screenshot, or text as [`str::parse`] takes it. Needs the
    /// `formats` feature.
    ///
    /// # Errors
    /// The text is no board, or the picture has none that can be read for certain.
    pub fn from_bytes(content: &[u8]) -> Result<Self> {
        read(&mut Cursor::new(content)).map(|(board, _)| board)
    }
}

/// The board, and whether it came from a screenshot.
pub fn read(source: &mut dyn Source) -> Result<(Board, bool)> {
    let Some(format) = Format::of(&source.start()?)? else {
        return Ok((regions::read(&source.text()?)?, false));
    };
    let options = image::Options { max_cells: MAX_PIXELS, every_frame: false };
    Ok((image::open(source, format, options, &mut |_| false, shrunk)?.board()?, true))
}

fn shrunk(mut image: Image) -> Result<Screenshot> {
    let (width, height) = image.header.upright_size();
    let factor = ((width * height) as f64 / SEARCHED_PIXELS).sqrt().ceil() as usize;
    let layout = image.header.layout.clone();
    let is_rgb = layout.sample == Sample::U8 && layout.colours == 3 && layout.palette.is_empty();
    let mut shot = Screenshot { width: width.div_ceil(factor), pixels: Vec::new() };
    let (mut sums, mut rows) = (vec![[0; 4]; shot.width], 0);
    image.cut(Rect { x: 0, y: 0, width, height }, &mut |row| {
        let row: Vec<Rgb> = match is_rgb {
            true => row.chunks_exact(layout.channels()).map(|it| [it[0], it[1], it[2]]).collect(),
            false => layout.to_rgba(row).into_iter().map(|[r, g, b, _]| [r, g, b]).collect(),
        };
        if factor == 1 {
            shot.pixels.extend(row);
            return Ok(());
        }
        for (sum, block) in sums.iter_mut().zip(row.chunks(factor)) {
            for &[r, g, b] in block {
                *sum = [
                    sum[0] + u32::from(r),
                    sum[1] + u32::from(g),
                    sum[2] + u32::from(b),
                    sum[3] + 1,
                ];
            }
        }
        rows += 1;
        if rows % factor == 0 {
            let mean = |[r, g, b, count]: [u32; 4]| [r, g, b].map(|sum| (sum / count) as u8);
            shot.pixels.extend(sums.iter_mut().map(std::mem::take).map(mean));
        }
        Ok(())
    })?;
    Ok(shot)
}
