//! The pixels that a no-data value marks as missing.
//!
//! Those are the ones with no-data in every band, and each band's *collar*: its no-data that is
//! joined to the frame. Elsewhere the value may be data, as 0 is in the green of pure red.

use half::f16;

use super::bands::Bands;
use super::flags::MISSING;
use crate::base::memory::collect;
use crate::base::pace::Pace;
use crate::base::simd::dispatch;
use crate::engines::mask::Mask;
use crate::image::layout::{Layout, Line, Sample};
use crate::{Note, Result};

pub struct NoData {
    sample: Sample,
    /// A row of nothing but no-data.
    empty_row: Vec<u8>,
    marks: Vec<u8>,
    bands: Bands,
    /// An alpha band that is no band like the others.
    passed_over: Option<usize>,
    is_declared: bool,
    needs_all_bands: bool,
    has_collars: bool,
}

impl NoData {
    /// `None` if no sample can be no-data.
    pub fn new(layout: &Layout, width: usize, needs_all_bands: bool) -> Result<Option<Self>> {
        let Layout { sample, no_data, ref no_data_colour, .. } = *layout;
        let is_colour = !no_data_colour.is_empty();
        let values = match layout.no_data_of_bands() {
            _ if is_colour => no_data_colour.clone(),
            Some(values) => values,
            None if sample.letter() == 'f' && layout.spare() > 0 => {
                vec![f64::NAN; layout.channels()]
            }
            None => return Ok(None),
        };
        if !values.iter().all(|&value| sample.holds(value)) {
            return Ok(None);
        }
        let pixel: Vec<_> = values.iter().flat_map(|&value| sample.encode(value)).collect();
        Ok(Some(Self {
            sample,
            empty_row: collect((0..width * pixel.len()).map(|at| pixel[at % pixel.len()]))?,
            marks: Vec::new(),
            bands: Bands::new(width, values.len())?,
            passed_over: layout.alpha.or(layout.unused_alpha).filter(|_| !is_colour),
            is_declared: is_colour || no_data.is_some(),
            needs_all_bands: needs_all_bands && !is_colour,
            has_collars: values.len() > 1 && !needs_all_bands && !is_colour,
        }))
    }

    pub fn expect_any_order(&mut self, height: usize) -> Result<()> {
        if self.has_collars { self.bands.expect_any_order(height) } else { Ok(()) }
    }

    /// Flags the pixels of a row that are missing whatever lies around them.
    pub fn push(&mut self, line: Line, row: &[u8], flags: &mut [u8]) -> Result<()> {
        self.mark(row);
        self.bands.split(&self.marks);
        let rows = &mut self.bands.rows;
        let kept = if self.is_declared { !MISSING } else { u8::MAX };
        for (at, flags) in flags.chunks_mut(64).enumerate() {
            let counted = (0..rows.len()).filter(|&band| Some(band) != self.passed_over);
            let words = counted.map(|band| rows[band][at]);
            let (any, all) = words.fold((0, u64::MAX), |(any, all), it| (any | it, all & it));
            match if self.needs_all_bands { any } else { all } {
                0 => flags.iter_mut().for_each(|flag| *flag &= kept),
                u64::MAX => flags.iter_mut().for_each(|flag| *flag |= MISSING),
                missing => (0..).zip(flags).for_each(|(bit, flag)| {
                    *flag = (*flag & kept) | (((missing >> bit) as u8 & 1) * MISSING)
                }),
            }
        }
        if self.has_collars { self.bands.paint(line) } else { Ok(()) }
    }

    fn mark(&mut self, row: &[u8]) {
        let Self { sample, empty_row, marks, .. } = self;
        marks.resize(row.len() / sample.bytes(), 0);
        macro_rules! mark {
            ($type:ty, $matches:expr) => {{
                let pairs = row.as_chunks().0.iter().zip(empty_row.as_chunks().0);
                dispatch!(_ => for (mark, (&value, &empty)) in marks.iter_mut().zip(pairs) {
                    *mark = $matches(<$type>::from_ne_bytes(value), <$type>::from_ne_bytes(empty)).into();
                })
            }};
        }
        // GDAL's tolerance, for a value that has been through a shorter float.
        macro_rules! is_near {
            ($type:ty) => {
                |a: $type, b: $type| {
                    let slack = <$type>::from(f32::EPSILON) * (a + b).abs() * 2.0;
                    (a == b) | ((a - b).abs() < slack) | a.is_nan()
                }
            };
        }
        match (*sample, sample.bytes()) {
            (Sample::F16, _) => mark!(f16, |a: f16, b| a == b || a.is_nan()),
            (Sample::F32, _) => mark!(f32, is_near!(f32)),
            (Sample::F64, _) => mark!(f64, is_near!(f64)),
            (_, 1) => mark!(u8, |a, b| a == b),
            (_, 2) => mark!(u16, |a, b| a == b),
            (_, 4) => mark!(u32, |a, b| a == b),
            _ => mark!(u64, |a, b| a == b),
        }
    }

    /// The collars of all the bands that hold data, and a note on those that hold none.
    pub fn collars(self, pace: &mut Pace) -> Result<(Option<Mask>, Option<Note>)> {
        let (count, mut collars, mut empty) = (self.bands.rows.len(), None::<Mask>, Vec::new());
        for (band, gaps) in self.bands.finish().enumerate().filter(|_| self.has_collars) {
            let gaps = gaps?;
            if Some(band) == self.passed_over {
                continue;
            } else if gaps.count_free() == gaps.cells() {
                empty.push((band + 1).to_string());
                continue;
            }
            let mut collar = gaps.joined_to_frame(true, 1, pace)?;
            collars.as_ref().inspect(|others| collar.combine(others, |a, b| a | b));
            collars = Some(collar);
        }
        let text = format!("of the {count} bands, these hold no data and are passed over");
        let is_odd = !empty.is_empty() && collars.is_some();
        Ok((collars, is_odd.then(|| Note::new(format!("{text}: {}", empty.join(", "))))))
    }
}
