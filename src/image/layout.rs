//! What the bytes of a row mean.

use std::collections::BTreeMap;

use half::f16;

use crate::engines::mask::MaskBuilder;
use crate::{Hint, Result, Setting};

/// Floats whose white is 1 may have highlights up to this.
pub const HIGHLIGHTS: f64 = 16.0;

/// The type of one sample. Rows hold samples in the machine's byte order, and booleans as `U8`.
#[derive(Clone, Copy, PartialEq)]
pub enum Sample {
    U8,
    U16,
    U32,
    U64,
    I8,
    I16,
    I32,
    I64,
    F16,
    F32,
    F64,
}

/// Each type with NumPy's letter for it and its size in bytes.
const SAMPLES: [(Sample, char, usize); 11] = [
    (Sample::U8, 'u', 1),
    (Sample::U16, 'u', 2),
    (Sample::U32, 'u', 4),
    (Sample::U64, 'u', 8),
    (Sample::I8, 'i', 1),
    (Sample::I16, 'i', 2),
    (Sample::I32, 'i', 4),
    (Sample::I64, 'i', 8),
    (Sample::F16, 'f', 2),
    (Sample::F32, 'f', 4),
    (Sample::F64, 'f', 8),
];

impl Sample {
    pub fn new(letter: char, bytes: usize) -> Option<Self> {
        SAMPLES.iter().find(|known| (known.1, known.2) == (letter, bytes)).map(|known| known.0)
    }

    /// `u`, `i` or `f`.
    pub fn letter(self) -> char {
        SAMPLES[self as usize].1
    }

    pub fn bytes(self) -> usize {
        SAMPLES[self as usize].2
    }

    /// White, in an image that uses the type's whole range.
    pub fn full_scale(self) -> f64 {
        match self.letter() {
            'f' => 1.0,
            letter => (u64::MAX >> (64 - 8 * self.bytes()) >> u8::from(letter == 'i')) as f64,
        }
    }

    /// Replaces `values` with the samples of `row`.
    pub fn widen(self, row: &[u8], values: &mut Vec<f64>) {
        macro_rules! widen {
            ($type:ty, $convert:expr) => {
                values.extend(
                    row.as_chunks().0.iter().map(|&s| <$type>::from_ne_bytes(s)).map($convert),
                )
            };
        }
        values.clear();
        match self {
            Self::U8 => widen!(u8, f64::from),
            Self::U16 => widen!(u16, f64::from),
            Self::U32 => widen!(u32, f64::from),
            Self::U64 => widen!(u64, |value| value as f64),
            Self::I8 => widen!(i8, f64::from),
            Self::I16 => widen!(i16, f64::from),
            Self::I32 => widen!(i32, f64::from),
            Self::I64 => widen!(i64, |value| value as f64),
            Self::F16 => widen!(f16, f16::to_f64),
            Self::F32 => widen!(f32, f64::from),
            Self::F64 => widen!(f64, |value| value),
        }
    }

    /// One sample that holds `value`, or the nearest that it can.
    pub fn encode(self, value: f64) -> Vec<u8> {
        // The greatest of 64 bits reads as one more.
        let is_greatest = value == self.full_scale() && self.bytes() == 8;
        let whole = (value as i128 - i128::from(is_greatest)).to_le_bytes();
        let mut bytes = match self {
            Self::F16 => f16::from_f64(value).to_le_bytes().into(),
            Self::F32 => (value as f32).to_le_bytes().into(),
            Self::F64 => value.to_le_bytes().into(),
            _ => whole[..self.bytes()].to_vec(),
        };
        if cfg!(target_endian = "big") {
            bytes.reverse();
        }
        bytes
    }

    /// Whether a sample can have this value, or for a float the nearest.
    pub fn holds(self, value: f64) -> bool {
        let mut stored = Vec::new();
        self.widen(&self.encode(value), &mut stored);
        self.letter() == 'f' || stored == [value]
    }

    /// `value` as a short float stores it, so that the user's 0.1 equals the file's.
    pub fn round(self, value: f64) -> f64 {
        match self {
            Self::F32 => f64::from(value as f32),
            Self::F16 => f16::from_f64(value).to_f64(),
            _ => value,
        }
    }
}

/// The kinds of input whose rules differ.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Image,
    /// An image under lossy compression, whose black is noisy.
    Lossy,
    Numbers,
    /// Numbers below 10, which a list names as characters.
    Digits,
    /// Samples are code points.
    Characters,
}

/// What a mask beside the samples says about the cells that it leaves.
#[derive(Clone, Copy, PartialEq)]
pub enum Masking {
    None,
    /// They are free, as a TIFF's mask declares.
    Valid,
    /// They are free unless the values are a mask or an image themselves, as in a masked array.
    Shown,
}

/// A pixel is `colours` samples, then `extras` more.
#[derive(Clone)]
pub struct Layout {
    pub kind: Kind,
    pub sample: Sample,
    /// 1 or 3.
    pub colours: usize,
    pub extras: usize,
    /// Which of a pixel's samples is alpha.
    pub alpha: Option<usize>,
    /// The sample that means white, or opaque, where there is one.
    pub full_scale: Option<f64>,
    /// Where there are RGBA entries here, a pixel is one byte that picks one.
    pub palette: Vec<[u8; 4]>,
    /// The one colour that is transparent.
    pub colour_key: Option<[f64; 3]>,
    pub no_data: Option<f64>,
    /// The bands that have a value of their own in its place.
    pub no_data_by_band: BTreeMap<usize, f64>,
    /// GDAL's `NODATA_VALUES`: a pixel is missing when each sample has its value here.
    pub no_data_colour: Vec<f64>,
    /// An alpha band in which the no-data value is no gap.
    pub unused_alpha: Option<usize>,
    pub masking: Masking,
    /// Whether the file is georeferenced.
    pub is_map: bool,
    pub is_tiff: bool,
    pub is_text: bool,
}

impl Layout {
    /// One number a cell of text, on no scale.
    pub fn plain(kind: Kind, sample: Sample) -> Self {
        Self { kind, full_scale: None, is_text: true, ..Self::image(sample, 1) }
    }

    /// Grey, grey and alpha, RGB or RGBA, over the whole range of `sample`.
    pub fn image(sample: Sample, channels: usize) -> Self {
        Self {
            kind: Kind::Image,
            sample,
            colours: if channels < 3 { 1 } else { 3 },
            extras: usize::from(channels.is_multiple_of(2)),
            alpha: channels.is_multiple_of(2).then(|| channels - 1),
            full_scale: Some(sample.full_scale()),
            palette: Vec::new(),
            colour_key: None,
            no_data: None,
            no_data_by_band: BTreeMap::new(),
            no_data_colour: Vec::new(),
            unused_alpha: None,
            masking: Masking::None,
            is_map: false,
            is_tiff: false,
            is_text: false,
        }
    }

    pub fn channels(&self) -> usize {
        self.colours + self.extras
    }

    /// How many bands are neither colour nor alpha.
    pub fn spare(&self) -> usize {
        self.extras - usize::from(self.alpha.is_some())
    }

    /// The least alpha that is opaque. GDAL writes 255 in 32 bits or more, and once did in 16.
    pub fn opaque(&self) -> f64 {
        let least_bytes = if self.is_map { 2 } else { 4 };
        let is_gdals = self.sample.letter() != 'f' && self.sample.bytes() >= least_bytes;
        if is_gdals { 255.0 } else { self.full_scale.unwrap_or(1.0) }
    }

    pub fn pixel_bytes(&self) -> usize {
        self.channels() * self.sample.bytes()
    }

    /// Whether the file says which pixels are missing, by a mask or a no-data value.
    pub fn declares_gaps(&self) -> bool {
        self.no_data.is_some() || !self.no_data_colour.is_empty() || self.masking == Masking::Valid
    }

    /// The no-data value of each band, if there is one.
    pub fn no_data_of_bands(&self) -> Option<Vec<f64>> {
        let usual = self.no_data?;
        let own = |band| self.no_data_by_band.get(&band).copied().unwrap_or(usual);
        Some((0..self.channels()).map(own).collect())
    }

    /// Whether a pixel is one sample, which is its value.
    pub fn is_plain(&self) -> bool {
        self.channels() == 1 && self.palette.is_empty()
    }

    /// Whether a pixel is one lossless byte, up to 255.
    pub fn is_grey_bytes(&self) -> bool {
        let is_byte = self.sample == Sample::U8 && self.full_scale == Some(255.0);
        is_byte && self.is_plain() && self.kind != Kind::Lossy
    }

    /// Whether a pixel is red, green and blue, with alpha at most.
    pub fn is_colour(&self) -> bool {
        self.colours == 3 && self.spare() == 0 && self.full_scale.is_some()
    }

    pub fn has_transparency(&self) -> bool {
        self.alpha.is_some()
            || self.colour_key.is_some()
            || self.palette.iter().any(|entry| entry[3] < 255)
    }

    /// A palette's colour. Past its end, viewers show black.
    pub fn entry(&self, index: u8) -> [u8; 4] {
        self.palette.get(usize::from(index)).copied().unwrap_or([0, 0, 0, 255])
    }

    /// A row as a screen shows it.
    pub fn to_rgba(&self, row: &[u8]) -> Vec<[u8; 4]> {
        self.to_rgba_under(self.full_scale.unwrap_or(1.0), row)
    }

    /// The same, with this value for white.
    pub fn to_rgba_under(&self, white: f64, row: &[u8]) -> Vec<[u8; 4]> {
        if !self.palette.is_empty() {
            return row.iter().map(|&index| self.entry(index)).collect();
        }
        let mut values = Vec::new();
        self.sample.widen(row, &mut values);
        let level = |value: f64, full: f64| (value * (255.0 / full) + 0.5) as u8;
        let convert = |pixel: &[f64]| {
            let rgb = [0, 1, 2].map(|channel| pixel[channel.min(self.colours - 1)]);
            let alpha = self.alpha.map_or(255, |at| level(pixel[at], self.opaque()));
            let [red, green, blue] = rgb.map(|value| level(value, white));
            [red, green, blue, if self.colour_key == Some(rgb) { 0 } else { alpha }]
        };
        values.chunks_exact(self.channels()).map(convert).collect()
    }
}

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
    checked.map_err(|error| error.with_hint(Hint::new(Setting::MaxCells, "{} lifts it")))
}
