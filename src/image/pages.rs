//! An open image, a page at a time.

use super::decoder::{Decoder, Header, Sink};
use super::format::Format;
use super::geo::{self, Beside};
use super::layout::Masking;
use super::orientation::Orientation;
use crate::base::memory::zeroed;
use crate::engines::mask::{Mask, Rect};
use crate::{Error, Result};

/// Takes whole rows, from the top.
pub type RowSink<'a> = &'a mut dyn FnMut(&[u8]) -> Result<()>;

pub struct Image<'a> {
    pub format: Format,
    pub header: Header,
    pub(super) decoder: Box<dyn Decoder + 'a>,
    page: usize,
    pub(super) beside: Beside,
    progress: &'a dyn Fn(f64) -> bool,
}

impl<'a> Image<'a> {
    pub(super) fn new(
        format: Format,
        header: Header,
        decoder: Box<dyn Decoder + 'a>,
        progress: &'a dyn Fn(f64) -> bool,
    ) -> Self {
        Self { format, header, decoder, page: 0, beside: Beside::default(), progress }
    }

    /// Is called before anything is read.
    pub fn take_in(&mut self, beside: Beside) -> Result<()> {
        let mut geo = std::mem::take(&mut self.header.geo);
        geo.take_in(&beside);
        if beside.mask.is_some() {
            self.header.layout.masking = Masking::Valid;
        }
        let layout = &mut self.header.layout;
        for (&band, text) in &beside.no_data_by_band {
            layout.no_data_by_band.insert(band, geo::no_data(text, layout.sample)?);
        }
        self.beside = beside;
        self.header.set_geo(geo)
    }

    /// The mask that the file stores beside this page, in the order in which pixels are stored.
    pub fn valid_pixels(&mut self) -> Result<Option<Mask>> {
        Ok(self.decoder.valid_pixels()?.or(self.beside.mask.take()))
    }

    /// Whether to stop the work that follows this page's decoding.
    pub fn is_stopped(&self) -> bool {
        (self.progress)((self.page + 1) as f64 / self.header.pages as f64)
    }

    pub fn next_page(&mut self) -> Result<()> {
        let size = self.header.upright_size();
        self.header = self.decoder.next_page(&self.header)?;
        self.page += 1;
        check_same_size(self.header.upright_size(), size, "the first of the stack")
    }

    /// Hands over the pixels in the order in which they are stored.
    pub fn decode(&mut self, sink: Sink) -> Result<()> {
        let Self { header, decoder, page, progress, .. } = self;
        let page_bytes = (header.row_bytes() * header.height) as f64;
        let mut done = 0;
        decoder.decode(header, &mut |line, row| {
            done += row.len();
            let share = (*page as f64 + done as f64 / page_bytes) / header.pages as f64;
            Error::stopped_if(progress(share))?;
            sink(line, row)
        })
    }

    /// Hands over the rows of `part`, upright. Only a turned or interlaced image is held in memory.
    pub fn cut(&mut self, part: Rect, sink: RowSink) -> Result<()> {
        let Header { orientation, interlaced, .. } = self.header;
        let size = self.header.upright_size();
        let pixel = self.header.layout.pixel_bytes();
        if part.x + part.width > size.0 || part.y + part.height > size.1 {
            return Err(Error::invalid("the box does not fit in this image"));
        }
        if !interlaced && orientation == Orientation::default() {
            self.decoder.narrow(part);
            return self.decode(&mut |line, row| match line.y.checked_sub(part.y) {
                Some(y) if y < part.height => sink(&row[part.x * pixel..][..part.width * pixel]),
                _ => Ok(()),
            });
        }
        let mut upright = zeroed(part.width * part.height * pixel)?;
        self.decode(&mut |line, row| {
            for (x, samples) in line.columns().zip(row.chunks_exact(pixel)) {
                let (x, y) = orientation.turn_point(x, line.y, size);
                let (x, y) = (x.wrapping_sub(part.x), y.wrapping_sub(part.y));
                if x < part.width && y < part.height {
                    upright[(y * part.width + x) * pixel..][..pixel].copy_from_slice(samples);
                }
            }
            Ok(())
        })?;
        upright.chunks(part.width * pixel).try_for_each(sink)
    }
}

/// Refuses a width and a height that are not those of `other`.
pub fn check_same_size(size: (usize, usize), wanted: (usize, usize), other: &str) -> Result<()> {
    if size == wanted {
        return Ok(());
    }
    let [size, wanted] = [size, wanted].map(|(width, height)| format!("{width} × {height}"));
    Err(Error::invalid(format!("this is {size}, but {other} is {wanted}")))
}
