//! An input with its boxes marked.

mod map;
mod png;
mod quad;
mod svg;
mod terminal;

pub use map::{Plot, map};
pub use png::png;
pub use quad::Quad;
pub use svg::svg;
pub use terminal::terminal;

use crate::Result;
use crate::engines::mask::{Mask, Rect};
use crate::image::Image;
use crate::image::layout::{HIGHLIGHTS, Sample};

type Rgb = [u8; 3];

const FREE: Rgb = [236, 239, 244];
const BLOCKED: Rgb = [59, 66, 82];
/// The boxes' colours in turn, distinct to colour-blind eyes too.
const MARKS: [Rgb; 5] =
    [[255, 45, 85], [0, 150, 255], [255, 176, 0], [0, 190, 140], [190, 110, 255]];

pub struct Scene<'a> {
    pub mask: &'a Mask,
    /// Is shown in place of the mask, and has its size. With it goes its [`white`].
    pub photo: Option<(Image<'a>, f64)>,
    pub boxes: &'a [Quad],
}

/// The value to show as white, unless the image is not worth showing: heights have no scale, and a
/// mask of 0 and 1 in eight bits looks all black.
pub fn white(mut image: Image) -> Result<Option<f64>> {
    const DIM: u8 = 24;
    let layout = image.header.layout.clone();
    let stated = layout.full_scale.unwrap_or(1.0);
    let step = image.header.height.div_ceil(256);
    if layout.colours == 3 && layout.sample != Sample::U8 {
        // A satellite's bands, or a camera's 12 bits, fill little of their range.
        let is_far = |&it: &f64| it < stated / 2.0 || it > HIGHLIGHTS * stated;
        return Ok(near_brightest(image, step)?.filter(is_far).or(Some(stated)));
    }
    let mut is_visible = layout.colours == 3 || layout.has_transparency();
    if !is_visible && matches!(layout.sample, Sample::U8 | Sample::U16) {
        image.decode(&mut |line, row| {
            let is_bright = |pixel: &[u8; 4]| pixel[..3].iter().any(|&level| level > DIM);
            is_visible =
                is_visible || line.y % step == 0 && layout.to_rgba(row).iter().any(is_bright);
            Ok(())
        })?;
    }
    Ok(is_visible.then_some(stated))
}

/// A value that nine in ten of the sampled rows stay within, whatever a few hot pixels do.
fn near_brightest(mut image: Image, step: usize) -> Result<Option<f64>> {
    let layout = image.header.layout.clone();
    let (mut tops, mut samples) = (Vec::new(), Vec::new());
    image.decode(&mut |line, row| {
        if line.y % step == 0 {
            layout.sample.widen(row, &mut samples);
            let colours = samples.chunks_exact(layout.channels()).flat_map(|pixel| &pixel[..3]);
            let shown = colours.copied().filter(|&it| it > 0.0 && Some(it) != layout.no_data);
            tops.extend(shown.reduce(f64::max));
        }
        Ok(())
    })?;
    tops.sort_by(f64::total_cmp);
    Ok(tops.get(tops.len() * 9 / 10).copied())
}

impl Scene<'_> {
    /// Hands over each row of what lies under the marks.
    fn rows(&mut self, sink: &mut dyn FnMut(usize, Vec<Rgb>) -> Result<()>) -> Result<()> {
        let mask = self.mask;
        let (width, height) = (mask.width(), mask.height());
        let Some((photo, white)) = &mut self.photo else {
            let colour = |x, y| if mask.is_free(x, y) { FREE } else { BLOCKED };
            return (0..height)
                .try_for_each(|y| sink(y, (0..width).map(|x| colour(x, y)).collect()));
        };
        let layout = photo.header.layout.clone();
        let mut rows = 0..;
        let square = (width.max(height) / 100).max(4);
        photo.cut(Rect { x: 0, y: 0, width, height }, &mut |row| {
            let y = rows.next().unwrap_or_default();
            let on_checks = |(x, [red, green, blue, alpha]): (usize, [u8; 4])| match alpha {
                255 => [red, green, blue],
                _ => blend(
                    [255 - 40 * ((x / square + y / square) % 2) as u8; 3],
                    [red, green, blue],
                    alpha,
                ),
            };
            sink(
                y,
                layout.to_rgba_under(*white, row).into_iter().enumerate().map(on_checks).collect(),
            )
        })
    }

    /// What lies under the marks, with each `step` × `step` block averaged into a pixel.
    fn shrunk(&mut self, step: usize) -> Result<Vec<Vec<Rgb>>> {
        let last = self.mask.height() - 1;
        let mut sums = vec![[0u64; 4]; self.mask.width().div_ceil(step)];
        let mut shrunk = Vec::new();
        self.rows(&mut |y, row| {
            for (sum, block) in sums.iter_mut().zip(row.chunks(step)) {
                for &[red, green, blue] in block {
                    sum.iter_mut()
                        .zip([red, green, blue, 1])
                        .for_each(|(sum, add)| *sum += u64::from(add));
                }
            }
            if (y + 1) % step == 0 || y == last {
                let mean = |[rgb @ .., count]: [u64; 4]| rgb.map(|sum| (sum / count) as u8);
                shrunk.push(sums.iter_mut().map(std::mem::take).map(mean).collect());
            }
            Ok(())
        })?;
        Ok(shrunk)
    }

    fn longer_side(&self) -> usize {
        self.mask.width().max(self.mask.height())
    }

    /// How many pixels a cell gets, so that a small grid can be seen.
    fn zoom(&self) -> usize {
        (640 / self.longer_side()).clamp(1, 48)
    }
}

fn mark(nth: usize) -> Rgb {
    MARKS[nth % MARKS.len()]
}

/// Marks row `y` of a picture: a tint over each box, and an outline just inside it.
fn mark_row(row: &mut [Rgb], y: usize, boxes: &[Quad], outline: usize, tint: u8) {
    for (nth, quad) in boxes.iter().enumerate() {
        let covered = quad.columns(y, 0);
        let inner = quad.columns(y, outline);
        for (x, pixel) in row.iter_mut().enumerate().take(covered.end).skip(covered.start) {
            *pixel = blend(*pixel, mark(nth), if inner.contains(&x) { tint } else { 255 });
        }
    }
}

fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// How strongly a box is filled. A photo is left as it is, since that is what a crop would give.
fn tint(scene: &Scene) -> u8 {
    if scene.photo.is_some() { 0 } else { 64 }
}

fn blend(under: Rgb, over: Rgb, alpha: u8) -> Rgb {
    let mix = |under: u8, over: u8| {
        u16::from(under) * u16::from(!alpha) + u16::from(over) * u16::from(alpha)
    };
    [0, 1, 2].map(|channel| (mix(under[channel], over[channel]) / 255) as u8)
}
