//! What is kept of a picture that may be a photo: its tones, and three bits a pixel for each colour
//! that its padding may have.

use fearless_simd::{prelude::*, u8x64};

use super::canvas::{Canvas, pack_row, row_buffer};
use super::flags::{MISSING, OPAQUE};
use super::padding::Levels;
use super::predicate::{colour_name, full_scale, in_units};
use super::rule::{Channel, Rule, ValueRule};
use super::tones::{LOSSY_BLACK, Look, Tones};
use crate::Result;
use crate::base::pace::Pace;
use crate::base::simd::dispatch;
use crate::engines::mask::Mask;
use crate::image::layout::{HIGHLIGHTS, Kind, Layout, Line, Sample};

type Rgb = [u8; 3];

/// What compression does to a flat colour: the distances of [`Levels`], and its bleed.
const GREY_NOISE: ([u8; 3], usize) = ([0, 3, 24], 1);
/// Colour is stored at half the resolution, and more coarsely.
const COLOUR_NOISE: ([u8; 3], usize) = ([0, 8, 48], 2);

/// One row in this many gives the tones, and one pixel in this many of the first row a colour. An
/// interlaced PNG hands over the same ones.
const SAMPLED: usize = 8;

pub struct Photo {
    /// With the white that the samples are scaled by.
    layout: Layout,
    /// The same picture under a lower white, while the samples stay within that.
    dimmer: Option<Box<Photo>>,
    width: usize,
    /// Is known if rows come in any order.
    height: Option<usize>,
    /// Black, or the colour that the user named.
    first: Backdrop,
    /// The commonest colour of the first row.
    other: Option<Backdrop>,
    seeks_other: bool,
    /// The pixels that are no brighter than lossy black, unless the test of values already says so.
    dark: Option<Canvas>,
    tones: Tones,
    values: Vec<u8>,
    distances: Vec<u8>,
    words: Vec<u64>,
}

/// A colour, and the pixels near it so far.
struct Backdrop {
    colour: Rgb,
    distances: [u8; 3],
    bleed: usize,
    canvases: [Canvas; 3],
}

impl Photo {
    /// `None` unless the rule leaves a colour for the padding, and the samples can be a photo's.
    pub fn new(rule: &Rule, layout: &Layout, width: usize) -> Result<Option<Self>> {
        let white = full_scale(layout).unwrap_or(0.0);
        if white != 255.0 && !layout.is_colour() || rule.invert || rule.channel == Channel::Alpha {
            return Ok(None);
        }
        let (colour, tolerance) = match rule.value {
            None => ([0; 3], 0.0),
            Some(ValueRule::Threshold(level)) => ([0; 3], in_units(level, layout)?),
            Some(ValueRule::Background { colour, tolerance }) => {
                (colour.0, in_units(tolerance, layout)?)
            }
            Some(ValueRule::Free(_) | ValueRule::Blocked(_)) => return Ok(None),
        };
        // Wide samples often hold 8 or 12 bits, which shows only when all have been seen.
        let whites: &[f64] = match layout.sample {
            _ if rule.value.is_some() || white != layout.sample.full_scale() => &[white],
            Sample::U16 => &[255.0, 4095.0, white],
            sample if sample.letter() == 'f' => &[white, 255.0],
            _ => &[white],
        };
        whites.iter().try_fold(None, |dimmer: Option<Self>, &white| {
            Ok(Some(Self {
                layout: Layout { full_scale: Some(white), ..layout.clone() },
                dimmer: dimmer.map(Box::new),
                width,
                height: None,
                first: Backdrop::new(colour, (tolerance * 255.0 / white) as u8),
                other: None,
                seeks_other: rule.value.is_none(),
                dark: (layout.kind != Kind::Lossy && rule.edges != Some(true)).then(Canvas::new),
                tones: Tones::new(),
                values: row_buffer(width)?,
                distances: row_buffer(width)?,
                words: row_buffer(width.div_ceil(64))?,
            }))
        })
    }

    /// The picture under the lowest white that has held its samples.
    pub fn settled(mut self) -> Self {
        self.dimmer.take().map_or(self, |dimmer| dimmer.settled())
    }

    pub fn white(&self) -> f64 {
        self.layout.full_scale.unwrap_or(1.0)
    }

    pub fn expect_any_order(&mut self, height: usize) -> Result<()> {
        self.height = Some(height);
        self.dimmer.iter_mut().try_for_each(|dimmer| dimmer.expect_any_order(height))?;
        let mut canvases = self.first.canvases.iter_mut().chain(&mut self.dark);
        canvases.try_for_each(|canvas| canvas.expect_any_order(self.width, height))
    }

    /// Adds a row. Pixels that `flags` calls missing or clear have the colour of the padding.
    pub fn push(&mut self, line: Line, row: &[u8], flags: &[u8]) -> Result<()> {
        if let Some(dimmer) = &mut self.dimmer {
            dimmer.push(line, row, flags)?;
            if !dimmer.holds(row) {
                self.dimmer = None;
            }
        }
        let layout = &self.layout;
        let is_plain = layout.sample == Sample::U8
            && layout.full_scale == Some(255.0)
            && layout.palette.is_empty()
            && layout.spare() == 0;
        match layout.channels() {
            1 if is_plain => self.push_pixels::<1>(line, row.as_chunks().0, flags),
            3 if is_plain => self.push_pixels::<3>(line, row.as_chunks().0, flags),
            4 if is_plain => self.push_pixels::<4>(line, row.as_chunks().0, flags),
            _ => self.push_pixels(line, &layout.to_rgba(row), flags),
        }
    }

    fn holds(&self, row: &[u8]) -> bool {
        let most = if self.white() == 1.0 { HIGHLIGHTS } else { self.white() };
        let mut samples = Vec::new();
        self.layout.sample.widen(row, &mut samples);
        let pixels = samples.chunks_exact(self.layout.channels());
        !pixels.flat_map(|pixel| &pixel[..self.layout.colours]).any(|&sample| sample > most)
    }

    fn push_pixels<const CHANNELS: usize>(
        &mut self,
        line: Line,
        pixels: &[[u8; CHANNELS]],
        flags: &[u8],
    ) -> Result<()> {
        if std::mem::take(&mut self.seeks_other) {
            let sampled = pixels.iter().step_by(SAMPLED / line.step).map(rgb);
            self.other = flat_colour(sampled.collect()).map(|colour| Backdrop::new(colour, 0));
            if let Some((other, height)) = self.other.as_mut().zip(self.height) {
                let mut canvases = other.canvases.iter_mut();
                canvases.try_for_each(|canvas| canvas.expect_any_order(self.width, height))?;
            }
        }
        let Self { values, distances, words, .. } = self;
        values.resize(pixels.len(), 0);
        distances.resize(pixels.len(), 0);
        let mut paint = |canvas: &mut Canvas, bytes: &[u8], most: u8| {
            dispatch!(simd => pack_row(bytes, words, #[inline(always)] |bytes| {
                u8x64::load_array_ref(simd, bytes).simd_le(most).to_bitmask()
            }));
            canvas.paint(self.width, line, words)
        };
        for backdrop in std::iter::once(&mut self.first).chain(&mut self.other) {
            measure(pixels, backdrop.colour, values, distances);
            for (distance, flags) in distances.iter_mut().zip(flags) {
                *distance *= u8::from(flags & (OPAQUE | MISSING) == OPAQUE);
            }
            for (canvas, most) in backdrop.canvases.iter_mut().zip(backdrop.distances) {
                paint(canvas, distances, most)?;
            }
        }
        if line.y % SAMPLED == 1 {
            self.tones.see(values);
        }
        self.dark.iter_mut().try_for_each(|dark| paint(dark, values, LOSSY_BLACK))
    }

    /// The value of each pixel of the last row, to 255.
    pub fn values(&self) -> &[u8] {
        &self.values
    }

    pub fn look(&self) -> Look {
        self.tones.look()
    }

    pub fn colour(&self) -> String {
        colour_name(self.first.colour)
    }

    pub fn into_dark(self) -> Result<Option<Mask>> {
        self.dark.map(|dark| dark.finish(self.width)).transpose()
    }

    /// The padding of the colour that was named, unless it has no noise.
    pub fn noisy_padding(self, pace: &mut Pace) -> Result<Option<Mask>> {
        drop(self.other);
        // A tolerance hides the faint ringing by which a blurred edge is told.
        let is_blurred = self.layout.kind == Kind::Lossy && self.first.distances[0] > 0;
        self.first.levels(self.width)?.noisy_padding(is_blurred, pace)
    }

    /// Each padding that is believed, with the name of its colour.
    pub fn paddings(self, pace: &mut Pace) -> Result<Vec<(String, Mask)>> {
        drop(self.dark);
        let mut found = Vec::new();
        if let Some(other) = self.other {
            let name = colour_name(other.colour);
            found.extend(other.levels(self.width)?.other_padding(pace)?.map(|mask| (name, mask)));
        }
        let black = self.first.levels(self.width)?.black_padding(pace)?;
        found.extend(black.map(|mask| (colour_name([0; 3]), mask)));
        Ok(found)
    }
}

impl Backdrop {
    fn new(colour: Rgb, tolerance: u8) -> Self {
        let is_grey = colour.iter().all(|level| level.abs_diff(colour[0]) <= 16);
        let (distances, bleed) = if is_grey { GREY_NOISE } else { COLOUR_NOISE };
        let distances = distances.map(|distance| distance.saturating_add(tolerance));
        Self { colour, distances, bleed, canvases: [(); 3].map(|()| Canvas::new()) }
    }

    fn levels(self, width: usize) -> Result<Levels> {
        let [exact, near, dim] = self.canvases.map(|canvas| canvas.finish(width));
        Ok(Levels { exact: exact?, near: near?, dim: dim?, bleed: self.bleed })
    }
}

#[inline(always)]
fn rgb<const CHANNELS: usize>(pixel: &[u8; CHANNELS]) -> Rgb {
    [pixel[0], pixel[1.min(CHANNELS - 1)], pixel[2.min(CHANNELS - 1)]]
}

#[inline(always)]
fn luma([red, green, blue]: Rgb) -> u8 {
    ((77 * u16::from(red) + 150 * u16::from(green) + 29 * u16::from(blue) + 128) >> 8) as u8
}

/// The commonest colour other than black, if it is common enough to be padding.
fn flat_colour(mut colours: Vec<Rgb>) -> Option<Rgb> {
    colours.sort_unstable();
    // Black has a backdrop of its own, which reaches as far as rounding moves it.
    let is_other = |colour: Rgb| luma(colour) > GREY_NOISE.0[1] || colour.iter().any(|&it| it > 8);
    let alike = colours.chunk_by(|a, b| a == b).filter(|run| is_other(run[0]));
    let commonest = alike.max_by_key(|run| run.len())?;
    (16 * commonest.len() >= colours.len()).then_some(commonest[0])
}

/// Each pixel's value, and the luma of its differences from `colour`. Compression keeps luma far
/// better than colour.
fn measure<const CHANNELS: usize>(
    pixels: &[[u8; CHANNELS]],
    colour: Rgb,
    values: &mut [u8],
    distances: &mut [u8],
) {
    dispatch!(_ => for ((value, distance), pixel) in values.iter_mut().zip(distances).zip(pixels) {
        let rgb = rgb(pixel);
        // `abs_diff` would be worked out in lanes four times as wide.
        let apart = |a: u8, b: u8| a.saturating_sub(b) | b.saturating_sub(a);
        *distance = luma([apart(rgb[0], colour[0]), apart(rgb[1], colour[1]), apart(rgb[2], colour[2])]);
        *value = rgb[0].max(rgb[1]).max(rgb[2]);
    });
}
