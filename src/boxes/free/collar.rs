//! Tells measured data by its values, and finds its collar where no tag names one.
//!
//! The collar is a flat region of one exact value on the frame. Which value that is shows only at
//! the end, so each pixel is marked if it closes a flat block of 2 × 2. Blocks that touch share a
//! pixel, and so a flood fill through the marks never leaves the value that it starts from.

use super::bands::Bands;
use crate::Result;
use crate::base::memory::reserve;
use crate::base::pace::Pace;
use crate::base::simd::dispatch;
use crate::engines::mask::Mask;
use crate::image::layout::{Layout, Line, Sample};

/// Noise seldom repeats a value so many times.
const RUN: usize = 8;

pub struct Collar {
    sample: Sample,
    width: usize,
    channels: usize,
    alpha: Option<usize>,
    /// The values, until there are more than a map of labels has.
    distinct: Vec<f64>,
    least: f64,
    /// The first row, the last so far and the one before it, and the two ends of every row.
    top: Vec<f64>,
    row: Vec<f64>,
    above: Vec<f64>,
    ends: Vec<f64>,
    marks: Vec<u8>,
    blocks: Bands,
    at_least: Bands,
}

impl Collar {
    pub fn new(layout: &Layout, width: usize) -> Result<Self> {
        let channels = layout.channels();
        Ok(Self {
            sample: layout.sample,
            width,
            channels,
            alpha: layout.alpha,
            distinct: Vec::new(),
            least: f64::INFINITY,
            top: Vec::new(),
            row: Vec::new(),
            above: Vec::new(),
            ends: Vec::new(),
            marks: Vec::new(),
            blocks: Bands::new(width, channels)?,
            at_least: Bands::new(width, channels)?,
        })
    }

    fn has_many_values(&self) -> bool {
        self.distinct.len() > if self.sample.letter() == 'f' { 3 } else { 32 }
    }

    pub fn is_measured(&self) -> bool {
        self.least < 0.0 && self.has_many_values()
    }

    /// Takes whole rows, from the top.
    pub fn push(&mut self, line: Line, samples: &[u8]) -> Result<()> {
        let (len, step) = (self.width * self.channels, self.channels);
        std::mem::swap(&mut self.row, &mut self.above);
        self.row.clear();
        reserve(&mut self.row, len)?;
        self.sample.widen(samples, &mut self.row);
        for at in 0..len {
            if self.has_many_values() {
                break;
            } else if !self.distinct.contains(&self.row[at]) {
                self.distinct.push(self.row[at]);
            }
        }
        let Self { row, above, marks, least, .. } = self;
        if line.y == 0 {
            self.top.clone_from(row);
        }
        reserve(&mut self.ends, 2 * step)?;
        self.ends.extend(row[..step].iter().chain(&row[len - step..]));

        marks.clear();
        marks.resize(len, 0);
        let to_the_right = row[step..].iter().zip(above.get(step..).unwrap_or_default());
        let blocks = row.iter().zip(&*above).zip(to_the_right);
        dispatch!(_ => for (mark, ((a, b), (c, d))) in marks[step..].iter_mut().zip(blocks) {
            *mark = u8::from((a == b) & (a == c) & (a == d));
        });
        self.blocks.split(marks);
        self.blocks.paint(line)?;

        if dispatch!(_ => row.iter().fold(false, |any, value| any | (value < least))) {
            *least = row.iter().copied().fold(*least, f64::min);
            self.at_least.clear(line.y);
        }
        let least = *least;
        dispatch!(_ => marks.iter_mut().zip(&*row).for_each(|(it, &value)| *it = (value == least).into()));
        self.at_least.split(marks);
        self.at_least.paint(line)
    }

    /// The x, y and value of each pixel on the frame of a band, clockwise.
    fn frame(&self, band: usize) -> Vec<(usize, usize, f64)> {
        let (step, right) = (self.channels, self.width - 1);
        let bottom = self.ends.len() / (2 * step) - 1;
        let end = |side: usize, y: usize| self.ends[(2 * y + side) * step + band];
        let top = (0..=right).map(|x| (x, 0, self.top[x * step + band]));
        let down = (1..=bottom).map(|y| (right, y, end(1, y)));
        let back = (0..right).rev().map(|x| (x, bottom, self.row[x * step + band]));
        top.chain(down).chain(back).chain((1..bottom).rev().map(|y| (0, y, end(0, y)))).collect()
    }

    /// The value of a band's collar, and the pixels of the frame that surely belong to it.
    fn on_frame(&self, band: usize, height: usize) -> Option<(f64, Vec<(usize, usize)>)> {
        let frame = self.frame(band);
        let runs = frame.chunk_by(|a, b| a.2 == b.2);
        let side = self.width.min(height);
        // A plain or a lake is flat too, so an unusual value needs a long run.
        let needed = |value| if value == 0.0 || value == self.least { RUN } else { side / 2 };
        let long =
            runs.clone().filter(|run| run.len() >= needed(run[0].2).max(RUN).min(side.max(3)));
        let value = long.max_by_key(|run| (run[0].2 == self.least, run.len()))?[0].2;
        let is_sure = |len| len >= RUN.min(side) || self.sample.letter() == 'f';
        let sure = runs.filter(|run| run[0].2 == value && is_sure(run.len()));
        Some((value, sure.flatten().map(|&(x, y, _)| (x, y)).collect()))
    }

    /// The collars of all the bands, and the value of the first.
    pub fn finish(mut self, pace: &mut Pace) -> Result<Option<(Mask, f64)>> {
        let [blocks, at_least] = [&mut self.blocks, &mut self.at_least].map(std::mem::take);
        let mut found = None::<(Mask, f64)>;
        for (band, (blocks, at_least)) in blocks.finish().zip(at_least.finish()).enumerate() {
            let (blocks, at_least) = (blocks?, at_least?);
            let (width, height) = (blocks.width(), blocks.height());
            let (mut collar, mut seeds) =
                (Mask::blocked(width, height)?, Mask::blocked(width, height)?);
            let (value, frame) = self.on_frame(band, height).unwrap_or((self.least, Vec::new()));
            for &(x, y) in &frame {
                collar.set_free(x, y);
                seeds.set_free(x.max(1).min(width - 1), y.max(1).min(height - 1));
            }
            let mut flat = blocks.joined_to(&seeds, pace)?;
            flat.spread_up_and_left();
            collar.combine(&flat, |a, b| a | b);
            // A value far below the data marks voids inside it too.
            if is_usual_fill(self.least) || !frame.is_empty() && value == self.least && value < 0.0
            {
                collar.combine(&at_least, |a, b| a | b);
            }
            if Some(band) != self.alpha && (1..collar.cells()).contains(&collar.count_free()) {
                found.as_ref().inspect(|(others, _)| collar.combine(others, |a, b| a | b));
                found = Some((collar, found.map_or(value, |(_, first)| first)));
            }
        }
        Ok(found)
    }
}

fn is_usual_fill(value: f64) -> bool {
    [-999.0, -9999.0, -32767.0, -32768.0, -99999.0].contains(&value) || value <= -2e9
}
