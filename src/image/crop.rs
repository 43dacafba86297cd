//! Writes a part of an image, with its channels, depth and metadata.

use std::io::{Seek, Write};

use super::cut::{Cut, Region};
use super::format::Format;
use super::geo::Beside;
use super::pages::Image;
use super::{jpeg, netpbm, npy, png, tiff, webp};
use crate::{Error, Note, Result};

/// Returns what belongs beside the crop, and the notes for the user. `quality` is for a JPEG, from
/// 1 to 100.
pub fn crop(
    image: &mut Image,
    region: Region,
    format: Format,
    quality: Option<u8>,
    out: &mut (impl Write + Seek),
) -> Result<(Beside, Vec<Note>)> {
    if image.header.pages > 1 && !matches!(format, Format::Tiff | Format::Npy) {
        return Err(Error::invalid("only TIFF and .npy hold several pages; crop to .tif"));
    }
    let mut cut = Cut::new(image, region, format)?;
    if quality.is_some() && format != Format::Jpeg {
        cut.notes.push(Note::new("this crop is lossless, so the quality has no effect"));
    }
    let mut beside = if format == Format::Tiff { Beside::default() } else { cut.take_beside()? };
    beside.no_data_by_band = std::mem::take(&mut cut.image.beside.no_data_by_band);
    match format {
        Format::Png => png::write(&mut cut, out),
        Format::Tiff => tiff::write(&mut cut, out),
        Format::Jpeg => jpeg::write(&mut cut, quality, out),
        Format::WebP => webp::write(&mut cut, out),
        Format::Netpbm => netpbm::write(&mut cut, out),
        Format::Npy => npy::write(&mut cut, out),
    }?;
    Ok((beside, cut.finish()))
}
