//! An SVG whose units are cells: the input as an embedded picture, and a shape for each box.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::{Quad, Scene, hex, mark, png, tint};
use crate::Result;

/// The longest side of the embedded picture. Renderers refuse very large ones.
const PICTURE_SIDE: usize = 1600;

pub fn svg(mut scene: Scene, out: &mut dyn Write) -> Result<()> {
    let (width, height) = (scene.mask.width(), scene.mask.height());
    let (step, zoom) = (scene.longer_side().div_ceil(PICTURE_SIDE), scene.zoom());
    let pixels = scene.shrunk(step)?;
    let (across, down) = (pixels[0].len() * zoom, pixels.len() * zoom);
    // Enlarged here, since not every renderer can be told to keep cells sharp.
    let mut picture = Vec::new();
    png::encode(across, down, &mut picture, |write_row| {
        (0..down).try_for_each(|y| {
            write_row(&(0..across).map(|x| pixels[y / zoom][x / zoom]).collect::<Vec<_>>())
        })
    })?;
    write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{across}" height="{down}" "#)?;
    writeln!(out, r#"viewBox="0 0 {width} {height}">"#)?;
    write!(out, r#"<image width="{width}" height="{height}" preserveAspectRatio="none" "#)?;
    writeln!(out, r#"href="data:image/png;base64,{}"/>"#, BASE64_STANDARD.encode(picture))?;
    let (stroke, opacity) = (scene.longer_side() as f64 / 250.0, f64::from(tint(&scene)) / 256.0);
    for (nth, &Quad(corners @ [[x, y], [right, level], [_, bottom], _])) in
        scene.boxes.iter().enumerate()
    {
        let colour = hex(mark(nth));
        let paint = format!(
            r#"fill="{colour}" fill-opacity="{opacity}" stroke="{colour}" stroke-width="{stroke}""#
        );
        if level == y {
            let (width, height) = (right - x, bottom - y);
            write!(out, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" {paint}>"#)?;
            writeln!(out, "<title>{width}x{height}+{x}+{y}</title></rect>")?;
        } else {
            let points = corners.map(|[x, y]| format!("{x},{y}")).join(" ");
            writeln!(out, r#"<polygon points="{points}" {paint}/>"#)?;
        }
    }
    Ok(writeln!(out, "</svg>")?)
}
