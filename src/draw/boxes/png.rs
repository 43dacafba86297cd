//! A PNG at the input's size, written a row at a time.

use std::io::{self, Write};

use super::{Rgb, Scene, mark_row, tint};
use crate::{Error, Result};

/// `is_grid` lets a small picture be enlarged. An image keeps its size, and so its coordinates.
pub fn png(mut scene: Scene, is_grid: bool, out: &mut dyn Write) -> Result<()> {
    let zoom = if is_grid { scene.zoom() } else { 1 };
    let (outline, tint) = ((scene.longer_side() * zoom).div_ceil(400), tint(&scene));
    let boxes: Vec<_> = scene.boxes.iter().map(|quad| quad.enlarged(zoom)).collect();
    encode(scene.mask.width() * zoom, scene.mask.height() * zoom, out, |write_row| {
        scene.rows(&mut |y, row| {
            (y * zoom..(y + 1) * zoom).try_for_each(|y| {
                let mut row: Vec<_> =
                    row.iter().flat_map(|&pixel| std::iter::repeat_n(pixel, zoom)).collect();
                mark_row(&mut row, y, &boxes, outline, tint);
                write_row(&row)
            })
        })
    })
}

pub fn encode(
    width: usize,
    height: usize,
    out: &mut dyn Write,
    rows: impl FnOnce(&mut dyn FnMut(&[Rgb]) -> Result<()>) -> Result<()>,
) -> Result<()> {
    if width.max(height) > 1 << 24 {
        return Err(Error::too_large("this is too long for a PNG; draw it as .svg"));
    }
    let mut encoder = png::Encoder::new(out, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header().map_err(io::Error::from)?;
    let mut stream = writer.stream_writer_with_size(1 << 16).map_err(io::Error::from)?;
    rows(&mut |row| Ok(stream.write_all(row.as_flattened())?))?;
    stream.finish().map_err(io::Error::from)?;
    Ok(writer.finish().map_err(io::Error::from)?)
}
