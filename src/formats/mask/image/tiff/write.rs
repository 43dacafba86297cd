//! Writes every page of a crop, in strips compressed with deflate.

use std::io::{self, Seek, Write};

use tiff::encoder::compression::{CompressionAlgorithm, Deflate};
use tiff::encoder::{DirectoryEncoder, TiffEncoder, TiffKind, TiffKindBig, TiffKindStandard};
use tiff::tags::{Tag, Type};
use tiff::{Directory, TiffError, TiffResult};

use super::{
    BLACK_IS_ZERO, DEFLATE, PALETTE, PREMULTIPLIED_ALPHA, RGB, SAMPLE_LETTERS, STRAIGHT_ALPHA,
};
use crate::formats::mask::image::crop::Cut;
use crate::formats::mask::image::pixels::pack;
use crate::formats::mask::rule::shown;
use crate::{Error, Result};

const STRIP_BYTES: usize = 1 << 18;

/// Leaves room below 4 GiB for tags, and for pixels that do not compress.
const STANDARD_BYTES: u64 = 4_000_000_000;

fn error(error: TiffError) -> Error {
    match error {
        TiffError::IoError(error) => error.into(),
        other => io::Error::other(other).into(),
    }
}

pub fn write(cut: &mut Cut, out: &mut (impl Write + Seek)) -> Result<()> {
    let page_bytes = cut.part.area() * cut.layout.pixel_bytes() as u64;
    if page_bytes.saturating_mul(cut.image.header.pages as u64) < STANDARD_BYTES {
        write_pages::<_, TiffKindStandard>(cut, out)
    } else {
        write_pages::<_, TiffKindBig>(cut, out)
    }
}

fn write_pages<W: Write + Seek, K: TiffKind>(cut: &mut Cut, out: W) -> Result<()> {
    let mut encoder = TiffEncoder::<W, K>::new_generic(out).map_err(error)?;
    for page in 0..cut.image.header.pages {
        if page > 0 {
            cut.image.next_page()?;
            cut.start_page()?;
        }
        let bits = cut.bits().ok_or_else(|| cut.does_not_fit("TIFF"))?;
        let mut directory = encoder.image_directory().map_err(error)?;
        write_strips(cut, bits, &mut directory)?;
        let size = cut.size()?;
        write_tags(cut, size, bits as u16, &mut directory)
            .and_then(|()| directory.finish())
            .map_err(error)?;
    }
    Ok(())
}

fn write_strips<W: Write + Seek, K: TiffKind>(
    cut: &mut Cut,
    bits: usize,
    directory: &mut DirectoryEncoder<W, K>,
) -> Result<()> {
    let height = cut.part.height;
    let strip_rows = STRIP_BYTES.div_ceil(cut.part.width * cut.layout.pixel_bytes()).min(height);
    let (mut strip, mut rows, mut offsets, mut byte_counts) =
        (Vec::new(), 0, Vec::new(), Vec::new());
    cut.rows(&mut |row| {
        strip.extend(pack(row, bits));
        rows += 1;
        if rows % strip_rows == 0 || rows == height {
            let mut packed = Vec::new();
            Deflate::default().write_to(&mut packed, &std::mem::take(&mut strip))?;
            byte_counts.push(K::convert_offset(packed.len() as u64).map_err(error)?);
            // Whatever follows has to start on an even byte.
            packed.resize(packed.len().next_multiple_of(2), 0);
            offsets.push(
                directory.write_data(&packed[..]).and_then(K::convert_offset).map_err(error)?,
            );
        }
        Ok(())
    })?;
    directory.write_tag(Tag::RowsPerStrip, strip_rows as u32).map_err(error)?;
    directory.write_tag(Tag::StripOffsets, K::convert_slice(&offsets)).map_err(error)?;
    directory.write_tag(Tag::StripByteCounts, K::convert_slice(&byte_counts)).map_err(error)
}

fn write_tags<W: Write + Seek, K: TiffKind>(
    Cut { layout, metadata, .. }: &mut Cut,
    (width, height): (u32, u32),
    bits: u16,
    directory: &mut DirectoryEncoder<W, K>,
) -> TiffResult<()> {
    let channels = layout.channels();
    let format =
        SAMPLE_LETTERS.iter().take_while(|&&letter| letter != layout.sample.letter()).count() + 1;
    directory.write_tag(Tag::ImageWidth, width)?;
    directory.write_tag(Tag::ImageLength, height)?;
    directory.write_tag(Tag::Compression, DEFLATE)?;
    directory.write_tag(Tag::SamplesPerPixel, channels as u16)?;
    directory.write_tag(Tag::BitsPerSample, &vec![bits; channels][..])?;
    directory.write_tag(Tag::SampleFormat, &vec![format as u16; channels][..])?;
    if layout.palette.is_empty() {
        let photometric = if layout.colours == 3 { RGB } else { BLACK_IS_ZERO };
        directory.write_tag(Tag::PhotometricInterpretation, photometric)?;
    } else {
        let entries = || (0..=u8::MAX >> (8 - bits)).map(|index| layout.entry(index));
        let levels =
            (0..3).flat_map(|channel| entries().map(move |entry| u16::from(entry[channel]) * 257));
        directory.write_tag(Tag::PhotometricInterpretation, PALETTE)?;
        directory.write_tag(Tag::ColorMap, &levels.collect::<Vec<_>>()[..])?;
    }
    if channels > layout.colours {
        let mut extras = vec![0; channels - layout.colours];
        if layout.alpha {
            let premultiplied = std::mem::take(&mut metadata.premultiplied);
            extras[0] = if premultiplied { PREMULTIPLIED_ALPHA } else { STRAIGHT_ALPHA };
        }
        directory.write_tag(Tag::ExtraSamples, &extras[..])?;
    }
    if let Some(profile) = metadata.colour_profile.take() {
        let entry = directory.write_entry_bytes(Type::UNDEFINED, &profile)?;
        directory.extend_from(&Directory::from_iter([(Tag::IccProfile, entry)]));
    }
    if let Some(value) = layout.no_data.take() {
        directory.write_tag(Tag::GdalNodata, &*shown(value).to_lowercase())?;
    }
    Ok(())
}
