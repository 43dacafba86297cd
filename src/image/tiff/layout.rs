//! What a page's samples mean.

use super::names::*;
use crate::image::errors::{damaged, unsupported, unsupported_until_converted};
use crate::image::layout::{Kind, Layout, Sample};
use crate::image::tags::Tags;
use crate::{Error, Result};

fn refusal(what: &str) -> Error {
    let command = "magick IN -colorspace sRGB -depth 16 -compress zip out.tif";
    unsupported_until_converted(format!("a TIFF {what}"), command)
}

pub fn bits(tags: &Tags) -> usize {
    tags.number(BITS).unwrap_or(1).min(1 << 16) as usize
}

pub fn is_negative(tags: &Tags) -> bool {
    tags.number(PHOTOMETRIC) == Some(WHITE_IS_ZERO)
}

pub fn of(tags: &Tags) -> Result<Layout> {
    let bits = bits(tags);
    let channels = tags.number(SAMPLES).unwrap_or(1).clamp(1, u16::MAX.into()) as usize;
    let sample = sample(tags)?;
    let is_jpeg = tags.number(COMPRESSION) == Some(JPEG);
    let model = tags.number(PHOTOMETRIC).unwrap_or(BLACK_IS_ZERO);
    let colours = match model {
        BLACK_IS_ZERO | TRANSPARENCY_MASK => 1,
        WHITE_IS_ZERO if sample.letter() == 'u' && channels == 1 => 1,
        PALETTE if sample == Sample::U8 && channels == 1 => 1,
        RGB if channels >= 3 => 3,
        Y_CB_CR if is_jpeg && channels == 3 && bits == 8 => 3,
        5 => return Err(refusal("in CMYK")),
        8..=10 => return Err(refusal("in Lab")),
        other => {
            return Err(refusal(&format!("of colour model {other} with {channels} × {bits} bits")));
        }
    };
    let white = if bits < 8 { f64::from((1 << bits) - 1) } else { sample.full_scale() };
    Ok(Layout {
        kind: if is_jpeg { Kind::Lossy } else { Kind::Image },
        sample,
        colours,
        extras: channels - colours,
        alpha: alpha(tags, colours, channels).map(|(at, _)| at),
        full_scale: Some(white),
        palette: if model == PALETTE { palette(tags, bits)? } else { Vec::new() },
        is_tiff: true,
        ..Layout::image(sample, 1)
    })
}

fn sample(tags: &Tags) -> Result<Sample> {
    let is_mixed = |tag| tags.numbers(tag).windows(2).any(|pair| pair[0] != pair[1]);
    if is_mixed(BITS) || is_mixed(SAMPLE_FORMAT) {
        return Err(unsupported("a TIFF whose bands differ in type"));
    }
    let bits = bits(tags);
    let format = tags.number(SAMPLE_FORMAT).unwrap_or(1);
    let letter = match format {
        1..=3 => SAMPLE_LETTERS[format as usize - 1],
        // Undefined, which every reader takes as unsigned.
        4 => 'u',
        _ => return Err(unsupported("a TIFF of complex numbers")),
    };
    let sample = Sample::new(letter, bits.div_ceil(8));
    let sample = sample.filter(|_| bits.is_power_of_two() && (bits >= 8 || letter == 'u'));
    sample.ok_or_else(|| {
        // GDAL keeps a raster's place and its numbers, which ImageMagick does not.
        let wider = bits.next_power_of_two().max(8);
        let command = format!("gdal_translate -co NBITS={wider} IN out.tif");
        let what = format!("a TIFF with {bits}-bit samples of format {format}");
        unsupported_until_converted(what, &command)
    })
}

/// Which sample is alpha, and of which kind.
pub fn alpha(tags: &Tags, colours: usize, channels: usize) -> Option<(usize, u16)> {
    let kinds = tags.numbers(EXTRA_SAMPLES);
    // The list describes the last samples.
    let first = channels.saturating_sub(kinds.len()).max(colours);
    let mut extras = (first..channels).zip(kinds.into_iter().map(|kind| kind as u16));
    extras.find(|&(_, kind)| matches!(kind, PREMULTIPLIED_ALPHA | STRAIGHT_ALPHA))
}

fn palette(tags: &Tags, bits: usize) -> Result<Vec<[u8; 4]>> {
    let map = tags.numbers(COLOUR_MAP);
    let len = 1 << bits;
    if map.len() < 3 * len {
        return Err(damaged("TIFF", "its palette has the wrong length"));
    }
    // Old writers use 8 of the 16 bits.
    let shift = if map.iter().all(|&level| level < 256.0) { 0 } else { 8 };
    let level = |channel: usize, index: usize| {
        (map[channel * (map.len() / 3) + index] as u16 >> shift) as u8
    };
    Ok((0..len).map(|i| [level(0, i), level(1, i), level(2, i), 255]).collect())
}
