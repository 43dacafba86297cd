//! Resamples a turned box to a level picture, by Keys' cubic convolution.

use std::io::Write;

use super::pages::{Image, RowSink};
use crate::base::memory::{reserve, zeroed};
use crate::engines::mask::{Mask, Rect};
use crate::engines::polygon::Rectangle;
use crate::image::layout::{Layout, Sample};
use crate::{Error, Result};

/// The pixels of a level picture, as places in the upright old one.
#[derive(Clone, Copy)]
pub struct Level<'a> {
    pub width: usize,
    pub height: usize,
    center: [f64; 2],
    /// One step to the right.
    across: [f64; 2],
    /// Only these pixels are mixed in.
    free: &'a Mask,
}

impl<'a> Level<'a> {
    /// Turns the box by at most 45°, or so that its width is level if it `keeps_width`.
    pub fn new(turned: &Rectangle, keeps_width: bool, free: &'a Mask) -> Self {
        let (mut sides, mut angle) = ([turned.width, turned.height], turned.angle);
        if !keeps_width && angle.abs() > 45.0 {
            (sides, angle) = ([sides[1], sides[0]], angle - 90.0 * angle.signum());
        }
        // The pixels on a slanted edge are often part padding.
        let fringe = if angle % 90.0 == 0.0 { 0.0 } else { 2.0 };
        let shrink = 1.0 - fringe / sides[0].min(sides[1]);
        let kept = |side: f64| if keeps_width { side * shrink } else { side - fringe };
        let [width, height] = sides.map(|side| ((kept(side) + 1e-6) as usize).max(1));
        let (sin, cos) = angle.to_radians().sin_cos();
        Self { width, height, center: turned.center, across: [cos, sin], free }
    }

    /// The old pixels that it covers, if it is not turned.
    pub fn upright(self) -> Option<Rect> {
        let [x, y] = self.place(0, 0).map(|place| place.round() as usize);
        (self.across == [1.0, 0.0]).then_some(Rect { x, y, width: self.width, height: self.height })
    }

    /// Refuses what has no meaning between its pixels.
    pub fn check(image: &Image) -> Result<()> {
        let layout = &image.header.layout;
        let what = match layout.sample {
            _ if layout.is_map => "a raster with a place on the map",
            _ if image.header.pages > 1 => "a stack",
            _ if !layout.palette.is_empty() => "an image with a palette",
            _ if layout.declares_gaps() => "a raster with no-data or a mask",
            Sample::U8 | Sample::U16 | Sample::F32 | Sample::F64 => return Ok(()),
            _ => "an image of this depth",
        };
        Err(Self::refusal(what))
    }

    pub fn refusal(what: &str) -> Error {
        Error::invalid(format!("a turned crop resamples a photo, and this is {what}"))
    }

    pub fn rows(self, image: &mut Image, sink: RowSink) -> Result<()> {
        let layout = image.header.layout.clone();
        let held = self.bounds();
        let mut pixels = Vec::new();
        reserve(&mut pixels, held.width * held.height * layout.pixel_bytes())?;
        image.cut(held, &mut |row| Ok(pixels.write_all(row)?))?;
        let mut row = zeroed(self.width * layout.pixel_bytes())?;
        let white = layout.full_scale.unwrap_or(f64::INFINITY);
        macro_rules! fill {
            ($type:ty, $y:expr, $store:expr) => {
                self.fill(
                    $y,
                    held,
                    &layout,
                    &pixels,
                    &mut row,
                    |bytes| <$type>::from_ne_bytes(bytes).into(),
                    |value| ($store(value) as $type).to_ne_bytes(),
                )
            };
        }
        let whole = |value: f64| value.min(white) + 0.5;
        for y in 0..self.height {
            Error::stopped_if(image.is_stopped())?;
            match layout.sample {
                Sample::U8 => fill!(u8, y, whole),
                Sample::U16 => fill!(u16, y, whole),
                Sample::F32 => fill!(f32, y, f64::from),
                _ => fill!(f64, y, f64::from),
            }
            sink(&row)?;
        }
        Ok(())
    }

    /// Where the middle of a new pixel lies, counted from the middle of the first old one.
    fn place(self, x: usize, y: usize) -> [f64; 2] {
        let right = x as f64 - (self.width - 1) as f64 / 2.0;
        let down = y as f64 - (self.height - 1) as f64 / 2.0;
        let ([x, y], [cos, sin]) = (self.center, self.across);
        [x + right * cos - down * sin - 0.5, y + right * sin + down * cos - 0.5]
    }

    /// The old pixels that are needed.
    fn bounds(self) -> Rect {
        let (right, bottom) = (self.width - 1, self.height - 1);
        let corners = [(0, 0), (right, 0), (0, bottom), (right, bottom)];
        let span = |axis: usize, len: usize| {
            let places = corners.map(|(x, y)| self.place(x, y)[axis] as usize);
            let start = places.into_iter().fold(len - 1, usize::min).saturating_sub(2);
            (start, len.min(places.into_iter().fold(0, usize::max) + 4) - start)
        };
        let ((x, width), (y, height)) = (span(0, self.free.width()), span(1, self.free.height()));
        Rect { x, y, width, height }
    }

    #[allow(clippy::too_many_arguments)]
    fn fill<const BYTES: usize>(
        self,
        y: usize,
        held: Rect,
        layout: &Layout,
        pixels: &[u8],
        row: &mut [u8],
        load: impl Fn([u8; BYTES]) -> f64,
        store: impl Fn(f64) -> [u8; BYTES],
    ) {
        let (channels, samples) = (layout.channels(), pixels.as_chunks().0);
        for (x, pixel) in row.as_chunks_mut().0.chunks_exact_mut(channels).enumerate() {
            let [old_x, old_y] = self.place(x, y);
            let (columns, across) = taps(old_x - held.x as f64, held.width);
            let (lines, down) = taps(old_y - held.y as f64, held.height);
            let mut starts =
                lines.map(|line| columns.map(|it| (line * held.width + it) * channels));
            // Near its sides, taps reach out of the box. The nearest pixel stands in for padding.
            if x.min(y).min(self.width - 1 - x).min(self.height - 1 - y) < 4 {
                let nearest = starts[1 + usize::from(down[2] > down[1])]
                    [1 + usize::from(across[2] > across[1])];
                for (starts, line) in starts.iter_mut().zip(lines) {
                    for (start, column) in starts.iter_mut().zip(columns) {
                        if !self.free.is_free(held.x + column, held.y + line) {
                            *start = nearest;
                        }
                    }
                }
            }
            for (channel, sample) in pixel.iter_mut().enumerate() {
                let mix =
                    |line: [usize; 4]| dot(across, line.map(|at| load(samples[at + channel])));
                *sample = store(dot(down, starts.map(mix)));
            }
        }
    }
}

/// The four pixels around a place in a line of `len`, and their weights.
#[inline(always)]
fn taps(place: f64, len: usize) -> ([usize; 4], [f64; 4]) {
    // One more keeps it above 0, where a cast rounds down.
    let after = (place + 1.0) as usize;
    let t = place + 1.0 - after as f64;
    let weights = [
        ((2.0 - t) * t - 1.0) * t,
        (3.0 * t - 5.0) * t * t + 2.0,
        ((4.0 - 3.0 * t) * t + 1.0) * t,
        (t - 1.0) * t * t,
    ];
    ([0, 1, 2, 3].map(|i| (after + i).saturating_sub(2).min(len - 1)), weights.map(|it| it / 2.0))
}

#[inline(always)]
fn dot(a: [f64; 4], b: [f64; 4]) -> f64 {
    (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3])
}
