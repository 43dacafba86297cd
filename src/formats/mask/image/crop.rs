//! Writes a part of an image, with its channels, depth and colour profile.

use std::io::{Seek, Write};

use super::{Format, Image, Metadata, RowSink, jpeg, netpbm, npy, png, tiff};
use crate::formats::mask::rule::{Layout, Sample};
use crate::mask::Rect;
use crate::{Error, Result};

/// The part of one page that is being written.
///
/// A writer takes out of `layout` and `metadata` what it keeps. What is left is reported as lost.
pub struct Cut<'a, 'b> {
    pub image: &'a mut Image<'b>,
    pub part: Rect,
    /// The layout of the rows that the writer gets.
    pub layout: Layout,
    pub(super) metadata: Metadata,
    pub notes: Vec<String>,
    format: Format,
}

/// Returns the notes for the user.
pub fn crop(
    image: &mut Image,
    part: Rect,
    format: Format,
    out: &mut (impl Write + Seek),
) -> Result<Vec<String>> {
    if image.header.pages > 1 && format != Format::Tiff {
        return Err(Error::invalid("only a TIFF holds several pages; crop to .tif"));
    }
    let (layout, metadata) = (image.header.layout.clone(), Metadata::default());
    let mut cut = Cut { image, part, layout, metadata, notes: Vec::new(), format };
    cut.start_page()?;
    match format {
        Format::Png => png::write(&mut cut, out),
        Format::Tiff => tiff::write(&mut cut, out),
        Format::Jpeg => jpeg::write(&mut cut, out),
        Format::Netpbm => netpbm::write(&mut cut, out),
        Format::Npy => npy::write(&mut cut, out),
    }?;
    let Cut { layout, metadata, mut notes, .. } = cut;
    let mut lost = metadata.others;
    lost.extend(metadata.png_chunks.iter().map(|chunk| chunk.2));
    lost.extend(metadata.colour_profile.map(|_| "colour profile"));
    lost.extend(layout.colour_key.map(|_| "transparent colour"));
    lost.extend(layout.no_data.map(|_| "no-data value"));
    lost.extend((metadata.premultiplied).then_some("mark that alpha is premultiplied"));
    lost.sort_by_key(|name| name.to_lowercase());
    lost.dedup();
    if !lost.is_empty() {
        notes.push(format!("the crop leaves out: {}", lost.join(", ")));
    }
    Ok(notes)
}

impl Cut<'_, '_> {
    pub fn start_page(&mut self) -> Result<()> {
        let earlier = std::mem::replace(&mut self.metadata, self.image.decoder.metadata()?);
        self.metadata.others.extend(earlier.others);
        self.layout = self.image.header.layout.clone();
        let is_clear = self.layout.has_transparency();
        let holds_palette = self.format == Format::Png || self.format == Format::Tiff && !is_clear;
        if !self.layout.palette.is_empty() && !holds_palette {
            self.metadata.others.push("palette (its colours are kept)");
            let channels = if is_clear { 4 } else { 3 };
            self.metadata.others.extend(self.layout.no_data.map(|_| "no-data value"));
            self.layout = Layout::image(Sample::U8, channels);
        }
        Ok(())
    }

    pub fn rows(&mut self, sink: RowSink) -> Result<()> {
        let (stored, channels) = (self.image.header.layout.clone(), self.layout.channels());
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

    pub fn does_not_fit(&self, format: &str) -> Error {
        let better = if self.image.format == Format::Netpbm { ".pnm" } else { ".tif" };
        Error::invalid(format!(
            "{format} cannot hold this image's depth and channels; crop to {better}"
        ))
    }
}
