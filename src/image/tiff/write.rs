//! Writes every page of a crop.

use std::io::{Cursor, Seek, Write};

use super::describe;
use super::names::*;
use super::store::Storage;
use crate::Result;
use crate::engines::mask::Mask;
use crate::image::cut::Cut;
use crate::image::geo::{Beside, Geo, Item};
use crate::image::layout::{Layout, Sample};
use crate::image::metadata::{MOVED_MAKER_NOTE, Metadata};
use crate::image::pixels::pack;
use crate::image::tags::{Dialect, Field, Tags, Writer};

/// Leaves room below 4 GiB for tags, and for pixels that do not compress.
const STANDARD_BYTES: u64 = 3_500_000_000;

pub fn write(cut: &mut Cut, out: &mut (impl Write + Seek)) -> Result<()> {
    let page_bytes = cut.part.area() * cut.layout.pixel_bytes() as u64;
    let is_big = page_bytes.saturating_mul(cut.pages() as u64) >= STANDARD_BYTES;
    let mut writer = Writer::new(out, Dialect::native(is_big))?;
    cut.for_each_page(|cut| {
        write_page(cut, &mut writer)?;
        let Some(valid) = cut.take_valid_pixels()? else { return Ok(()) };
        let mut tags = Tags::default();
        tags.set(SUBFILE_TYPE, Field::long(MASK as u32));
        tags.set(PHOTOMETRIC, Field::shorts(&[TRANSPARENCY_MASK as u16]));
        write_mask(&valid, tags, 1, &cut.metadata, &mut writer)
    })
}

fn write_page(cut: &mut Cut, writer: &mut Writer<impl Write + Seek>) -> Result<()> {
    let bits = cut.bits().ok_or_else(|| cut.does_not_fit("TIFF"))?;
    let mut tags = descriptive_tags(cut);
    set_size(&mut tags, cut.size()?);
    let is_premultiplied = std::mem::take(&mut cut.metadata.premultiplied);
    set_layout(&mut tags, &cut.layout, bits, is_premultiplied);
    let flip = if cut.image.header.white_is_zero { u8::MAX } else { 0 };
    if flip != 0 {
        tags.set(PHOTOMETRIC, Field::shorts(&[WHITE_IS_ZERO as u16]));
    }
    let Layout { colour_key, colours, no_data, no_data_colour, .. } = &mut cut.layout;
    if let Some(key) = colour_key.take_if(|_| no_data.is_none() && no_data_colour.is_empty()) {
        cut.geo.declare_missing(&key[..*colours]);
    }
    tags.fields.append(&mut cut.geo.0.fields);
    Storage::like(&cut.metadata, &tags).write(writer, &mut tags, |sink| {
        cut.rows(&mut |row| match (bits, flip) {
            (8.., 0) => sink(row),
            _ => sink(&pack(row, bits).into_iter().map(|byte| byte ^ flip).collect::<Vec<_>>()),
        })
    })?;
    writer.directory(tags)
}

/// The `.msk` of a raster with so many bands.
pub fn mask_file(valid: &Mask, bands: usize) -> Result<Vec<u8>> {
    // Each band is to use the one mask.
    let flags = |band| Item {
        name: format!("INTERNAL_MASK_FLAGS_{band}"),
        value: "2".into(),
        ..Item::default()
    };
    let mut geo = Geo::default();
    geo.take_in(&Beside { items: (1..=bands).map(flags).collect(), ..Beside::default() });
    let mut file = Cursor::new(Vec::new());
    let writer = &mut Writer::new(&mut file, Dialect::native(false))?;
    write_mask(valid, geo.0, 8, &Metadata::default(), writer)?;
    Ok(file.into_inner())
}

/// As GDAL stores it. `own` are its tags besides those of any picture.
fn write_mask(
    valid: &Mask,
    mut own: Tags,
    bits: usize,
    like: &Metadata,
    writer: &mut Writer<impl Write + Seek>,
) -> Result<()> {
    let (width, height, mut tags) = (valid.width(), valid.height(), Tags::default());
    set_size(&mut tags, (width as u32, height as u32));
    set_layout(&mut tags, &Layout::image(Sample::U8, 1), bits, false);
    tags.fields.append(&mut own.fields);
    let level = |x, y| u8::from(valid.is_free(x, y)) * (u8::MAX >> (8 - bits));
    Storage::like(like, &tags).write(writer, &mut tags, |sink| {
        (0..height)
            .try_for_each(|y| sink(&pack(&Vec::from_iter((0..width).map(|x| level(x, y))), bits)))
    })?;
    writer.directory(tags)
}

fn descriptive_tags(cut: &mut Cut) -> Tags {
    let metadata = &mut cut.metadata;
    let mut tags = metadata.exif.take().unwrap_or_default();
    metadata.others.extend(tags.maker_note_place().map(|_| MOVED_MAKER_NOTE));
    tags.fields.extend(metadata.tiff_tags.drain(..).map(|(tag, field, _)| (tag, field)));
    let (size, channels) = (cut.image.header.upright_size(), cut.layout.channels());
    describe::follow_crop(&mut tags, size, cut.part, channels, &mut metadata.others);
    metadata.iptc.take().into_iter().for_each(|iptc| iptc.write_to(&mut tags));
    metadata.resolution.take().inspect(|resolution| resolution.write_to(&mut tags));
    for (tag, bytes) in [(COLOUR_PROFILE, &mut metadata.colour_profile), (XMP, &mut metadata.xmp)] {
        tags.fields.extend(bytes.take().map(|bytes| (tag, Field::opaque(bytes))));
    }
    tags
}

fn set_size(tags: &mut Tags, (width, height): (u32, u32)) {
    tags.set(WIDTH, Field::long(width));
    tags.set(HEIGHT, Field::long(height));
}

fn set_layout(tags: &mut Tags, layout: &Layout, bits: usize, is_premultiplied: bool) {
    let channels = layout.channels();
    let format =
        SAMPLE_LETTERS.iter().take_while(|&&letter| letter != layout.sample.letter()).count() + 1;
    tags.set(SAMPLES, Field::shorts(&[channels as u16]));
    tags.set(PLANAR, Field::shorts(&[1]));
    tags.set(BITS, Field::shorts(&vec![bits as u16; channels]));
    tags.set(SAMPLE_FORMAT, Field::shorts(&vec![format as u16; channels]));
    let mut model = if layout.colours == 3 { RGB } else { BLACK_IS_ZERO };
    if !layout.palette.is_empty() {
        let entries = || (0..=u8::MAX >> (8 - bits)).map(|index| layout.entry(index));
        let levels =
            (0..3).flat_map(|channel| entries().map(move |entry| u16::from(entry[channel]) * 257));
        tags.set(COLOUR_MAP, Field::shorts(&levels.collect::<Vec<_>>()));
        model = PALETTE;
    }
    tags.set(PHOTOMETRIC, Field::shorts(&[model as u16]));
    if layout.extras > 0 {
        let alpha = if is_premultiplied { PREMULTIPLIED_ALPHA } else { STRAIGHT_ALPHA };
        let kinds =
            (layout.colours..channels).map(|at| if layout.alpha == Some(at) { alpha } else { 0 });
        tags.set(EXTRA_SAMPLES, Field::shorts(&kinds.collect::<Vec<_>>()));
    }
}
