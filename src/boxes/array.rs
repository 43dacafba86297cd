//! Arrays in memory.

use std::io::BufRead;

use super::free::{Classifier, Layer, Reading};
use super::options::Options;
use crate::base::memory::zeroed;
use crate::base::pace::{Pace, Progress};
use crate::engines::mask::Mask;
use crate::image::layout::{Kind, Layout, Masking, check_size};
use crate::image::{Dtype, cut_off, read_error};
use crate::{Error, Result};

/// Progress is told after about this many bytes.
const BAND_BYTES: usize = 1 << 24;

/// Samples in rows, top first, as NumPy holds an array in C order.
///
/// It gets the rule that the same array gets in a `.npy` file.
pub struct Array<'a> {
    dtype: Dtype,
    width: usize,
    height: usize,
    layout: Layout,
    data: &'a mut dyn BufRead,
    shown: Option<Mask>,
}

/// What is known of an array besides its samples.
#[derive(Default)]
pub struct Marks {
    /// Whether these are the pixels of a JPEG or the like.
    pub lossy: bool,
    /// Whether they are those of a TIFF.
    pub tiff: bool,
    /// The grey level that is transparent.
    pub transparent: Option<f64>,
    /// The value that marks missing data.
    pub no_data: Option<f64>,
    /// The cells that a masked array does not hide.
    pub shown: Option<Mask>,
}

impl<'a> Array<'a> {
    /// `dtype` is NumPy's name for a bool, integer or float type, such as `|u1` or `<f4`. `shape`
    /// is `[height, width]`, or `[height, width, channels]` for grey, RGB or RGBA.
    ///
    /// White is 1 in floats and bools, 65,535 in `u2`, and 255 in the other integers of an image.
    pub fn new(
        dtype: &str,
        shape: &[usize],
        data: &'a mut dyn BufRead,
        marks: Marks,
    ) -> Result<Self> {
        let dtype = Dtype::parse(dtype)?;
        let (height, width, channels) = match *shape {
            [height, width] => (height, width, 1),
            [height, width, channels @ (1 | 3 | 4)] => (height, width, channels),
            _ => {
                return Err(Error::invalid(format!(
                    "a mask is H × W, or H × W × 3 or 4, not {shape:?}"
                )));
            }
        };
        let Marks { lossy, tiff, transparent, no_data, shown } = marks;
        let plain = dtype.layout(channels);
        let layout = Layout {
            kind: if lossy { Kind::Lossy } else { plain.kind },
            colour_key: transparent.map(|grey| [grey; 3]),
            no_data,
            is_tiff: tiff,
            masking: if shown.is_some() { Masking::Shown } else { Masking::None },
            ..plain
        };
        Ok(Self { dtype, width, height, layout, data, shown })
    }

    pub(super) fn classify(self, options: &Options, progress: Progress) -> Result<Layer> {
        let Self { width, height, .. } = self;
        check_size(width, height, options.max_cells)?;
        if width == 0 || height == 0 {
            let mask = Mask::blocked(width, height)?;
            return Ok(Layer::new(Reading::new(mask, String::new())));
        }
        let mut classifier =
            Classifier::new(&options.rule, &self.layout, width, options.max_cells)?;
        let row_bytes = width.saturating_mul(self.layout.pixel_bytes());
        // Where a bool only has to be true, any byte but 0 will do.
        let is_native = self.dtype.is_native()
            && (!self.dtype.is_bool || self.layout.channels() == 1 && options.rule.value.is_none());
        let mut row = Vec::new();
        let mut y = 0;
        while y < height {
            let ready = self.data.fill_buf()?;
            let rows =
                (ready.len() / row_bytes).min(height - y).min(BAND_BYTES.div_ceil(row_bytes));
            if ready.is_empty() {
                return Err(cut_off());
            } else if rows > 0 && is_native {
                classifier.push_rows(y, &ready[..rows * row_bytes])?;
                self.data.consume(rows * row_bytes);
                y += rows;
            } else {
                if row.is_empty() {
                    row = zeroed(row_bytes)?;
                }
                self.data.read_exact(&mut row).map_err(read_error)?;
                self.dtype.to_native(&mut row);
                classifier.push_rows(y, &row)?;
                y += 1;
            }
            Error::stopped_if(progress(y as f64 / height as f64))?;
        }
        if !self.data.fill_buf()?.is_empty() {
            return Err(Error::invalid("the array holds more bytes than its shape says"));
        }
        let mut layer = classifier.finish(&mut Pace::new(&mut || progress(1.0)))?;
        self.shown.map_or(Ok(()), |shown| layer.keep_only(&shown))?;
        Ok(layer)
    }
}
