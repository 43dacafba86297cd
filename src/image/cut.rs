//! The part of an image that is being written.

use super::format::Format;
use super::geo::{Beside, Geo, NO_DATA};
use super::level::Level;
use super::metadata::Metadata;
use super::orientation::Orientation;
use super::pages::{Image, RowSink};
use super::reframe::Change;
use crate::base::pace::Pace;
use crate::engines::mask::{Mask, Rect};
use crate::image::layout::{Layout, Masking, Sample};
use crate::{Error, Note, Result};

/// What to cut, as a viewer shows the image.
#[derive(Clone, Copy)]
pub enum Region<'a> {
    Pixels(Rect),
    /// Starts on one of the header's `blocks`, and is copied as it is stored.
    Blocks(Rect),
    Turned(Level<'a>),
}

impl Region<'_> {
    /// Of a turned region, this has only the size.
    pub fn part(self) -> Rect {
        match self {
            Self::Pixels(part) | Self::Blocks(part) => part,
            Self::Turned(Level { width, height, .. }) => Rect { x: 0, y: 0, width, height },
        }
    }
}

/// A writer takes out of `layout` and `metadata` what it keeps. What is left is reported as lost.
pub struct Cut<'a, 'b> {
    pub image: &'a mut Image<'b>,
    pub region: Region<'a>,
    pub part: Rect,
    /// The layout of the rows that the writer gets.
    pub layout: Layout,
    pub metadata: Metadata,
    pub geo: Geo,
    pub notes: Vec<Note>,
    format: Format,
    /// What the pages before this one lost.
    lost: Vec<&'static str>,
}

impl<'a, 'b> Cut<'a, 'b> {
    pub fn new(image: &'a mut Image<'b>, region: Region<'a>, format: Format) -> Result<Self> {
        let layout = image.header.layout.clone();
        let mut cut = Self {
            image,
            region,
            part: region.part(),
            layout,
            metadata: Metadata::default(),
            geo: Geo::default(),
            notes: Vec::new(),
            format,
            lost: Vec::new(),
        };
        cut.start_page()?;
        Ok(cut)
    }

    pub fn pages(&self) -> usize {
        self.image.header.pages
    }

    pub fn for_each_page(&mut self, mut write: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        write(self)?;
        for _ in 1..self.pages() {
            self.end_page();
            self.image.next_page()?;
            self.start_page()?;
            write(self)?;
        }
        Ok(())
    }

    /// The notes for the user.
    pub fn finish(mut self) -> Vec<Note> {
        self.end_page();
        if !self.lost.is_empty() {
            self.notes.push(Note::new(format!("the crop leaves out: {}", self.lost.join(", "))));
        }
        self.notes
    }

    fn start_page(&mut self) -> Result<()> {
        self.metadata = self.image.decoder.metadata()?;
        let (header, Rect { width, height, .. }) = (&self.image.header, self.part);
        let (applied, stored_size) = match self.region {
            Region::Blocks(_) => {
                (Orientation::default(), header.orientation.turn_size(width, height))
            }
            _ => (header.orientation, (width, height)),
        };
        let part = Some(self.part).filter(|_| !matches!(self.region, Region::Turned(_)));
        Change { size: header.upright_size(), part, applied, stored_size }
            .apply(&mut self.metadata);
        let is_decoded = !matches!(self.region, Region::Blocks(_));
        if let Some(exif) = self.metadata.exif.as_mut().filter(|_| is_decoded) {
            // These say how the old file stored its colours.
            exif.fields.retain(|tag, _| !matches!(tag, 529..=532));
        }
        if self.metadata.is_cmyk && is_decoded {
            (self.metadata.colour_profile, self.metadata.quantisation) = (None, None);
            self.lost.push("CMYK (it is RGB now)");
        }
        self.layout = self.image.header.layout.clone();
        self.geo = header.geo.clone();
        if header.orientation != Orientation::default() && self.geo.drop_place() {
            self.lost.push("georeferencing");
        }
        self.geo.follow_crop(self.part);
        self.lost.append(&mut self.image.beside.others);
        let is_clear = self.layout.has_transparency();
        let holds_palette = self.format == Format::Png || self.format == Format::Tiff && !is_clear;
        if !self.layout.palette.is_empty() && !holds_palette {
            self.lost.push("palette (its colours are kept)");
            self.lost.extend(self.geo.0.fields.remove(&NO_DATA).map(|_| "no-data value"));
            let channels = if is_clear { 4 } else { 3 };
            self.layout =
                Layout { masking: self.layout.masking, ..Layout::image(Sample::U8, channels) };
        }
        Ok(())
    }

    /// The part of the mask that lies beside the page, if there is one.
    pub fn take_valid_pixels(&mut self) -> Result<Option<Mask>> {
        self.layout.masking = Masking::None;
        let Some(valid) = self.image.valid_pixels()? else { return Ok(None) };
        let valid = self.image.header.orientation.turn_mask(valid, &mut Pace::never_stopping())?;
        let Rect { x, y, width, height } = self.part;
        valid.placed([x, y].map(|it| -(it as i64)), (width, height)).map(Some)
    }

    /// What a format other than TIFF has to keep beside the file.
    pub fn take_beside(&mut self) -> Result<Beside> {
        let mut beside = std::mem::take(&mut self.geo).into_beside();
        self.lost.append(&mut beside.others);
        // These pixels are not stored as they were.
        if self.image.header.white_is_zero {
            beside.no_data = self.layout.no_data.map(|value| value.to_string());
        }
        // A box seldom holds a pixel that is not valid.
        beside.mask = self.take_valid_pixels()?.filter(|it| it.count_free() < it.cells());
        Ok(beside)
    }

    fn end_page(&mut self) {
        self.lost.extend(std::mem::take(&mut self.metadata).into_names());
        self.lost.extend(self.layout.colour_key.map(|_| "transparent colour"));
        self.lost.extend((self.layout.masking != Masking::None).then_some("mask"));
        self.lost.sort_by_key(|name| name.to_lowercase());
        self.lost.dedup();
    }

    pub fn rows(&mut self, sink: RowSink) -> Result<()> {
        if let Region::Turned(level) = self.region {
            return level.rows(self.image, sink);
        }
        let stored = self.image.header.layout.clone();
        let channels = self.layout.channels();
        if stored.palette.len() == self.layout.palette.len() {
            return self.image.cut(self.part, sink);
        }
        self.image.cut(self.part, &mut |row| {
            let colours =
                row.iter().flat_map(|&index| stored.entry(index).into_iter().take(channels));
            sink(&colours.collect::<Vec<_>>())
        })
    }

    pub fn size(&self) -> Result<(u32, u32)> {
        let size = self.part.width.try_into().ok().zip(self.part.height.try_into().ok());
        size.ok_or_else(|| Error::too_large("only .npy holds a side of 2^32 or more"))
    }

    /// The bits of a sample, unless white is a value such as 100 that no depth gives.
    pub fn bits(&self) -> Option<usize> {
        let Layout { sample, full_scale, .. } = self.layout;
        match full_scale.filter(|&white| white != sample.full_scale()) {
            None => Some(8 * sample.bytes()),
            Some(white) => [1, 2, 4].into_iter().find(|bits| f64::from((1 << bits) - 1) == white),
        }
    }

    /// All the pixels as a screen shows them, for an encoder that takes no less. `channels` is 1 for
    /// grey, 3 for RGB and 4 for RGBA.
    pub fn pixels(&mut self, channels: usize) -> Result<Vec<u8>> {
        let layout = self.layout.clone();
        let is_verbatim = layout.channels() == channels && layout.full_scale == Some(255.0);
        let mut pixels = Vec::new();
        crate::base::memory::reserve(&mut pixels, self.part.width * self.part.height * channels)?;
        self.rows(&mut |row| {
            match is_verbatim {
                true => pixels.extend(row),
                false => {
                    pixels.extend(layout.to_rgba(row).iter().flat_map(|rgba| &rgba[..channels]))
                }
            }
            Ok(())
        })?;
        Ok(pixels)
    }

    pub fn does_not_fit(&self, format: &str) -> Error {
        let better = match self.image.format {
            Format::Netpbm => ".pnm",
            Format::Npy => ".npy",
            _ => ".tif",
        };
        Error::invalid(format!(
            "{format} cannot hold this image's depth and channels; crop to {better}"
        ))
    }
}
