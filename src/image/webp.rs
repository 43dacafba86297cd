//! WebP, lossy and lossless. The decoder gives a whole picture at once.

use std::io::{self, BufReader, Write};

use image_webp::{ColorType, DecodingError, WebPDecoder, WebPEncoder};

use super::cut::Cut;
use super::decoder::{Decoder, Header, Opened, Options, Sink, first_frame_only};
use super::errors::{cut_off, damaged, read_error};
use super::metadata::{Metadata, orientation_in};
use crate::base::memory::{expect_spare, zeroed};
use crate::image::layout::{Kind, Layout, Line, Sample};
use crate::image::source::Source;
use crate::{Error, Note, Result};

const MAX_SIDE: usize = 16_383;
/// What the decoder takes for itself, at most, in bytes a pixel.
const WORKING_BYTES: usize = 8;

struct WebP<'a> {
    decoder: WebPDecoder<BufReader<&'a mut dyn Source>>,
    is_first_frame_only: bool,
}

fn error(error: DecodingError) -> Error {
    match error {
        DecodingError::IoError(error) => read_error(error),
        _ => damaged("WebP", error),
    }
}

pub fn open<'a>(source: &'a mut dyn Source, options: Options) -> Opened<'a> {
    // The decoder makes up what a cut-off picture lacks.
    let size = source.read_part(4, 4)?.try_into().map_err(|_| cut_off())?;
    if !source.holds(u64::from(u32::from_le_bytes(size)) + 8)? {
        return Err(cut_off());
    }
    source.rewind()?;
    let mut decoder = WebPDecoder::new(BufReader::new(source)).map_err(error)?;
    decoder.set_memory_limit(1 << 26);
    let kind = if decoder.is_lossy() { Kind::Lossy } else { Kind::Image };
    let layout =
        Layout { kind, ..Layout::image(Sample::U8, if decoder.has_alpha() { 4 } else { 3 }) };
    let (width, height) = decoder.dimensions();
    let mut header = Header::new(width.into(), height.into(), layout, options.max_cells)?;
    let tag = decoder.exif_metadata().ok().flatten().and_then(|exif| orientation_in(&exif));
    header.orient(tag, decoder.xmp_metadata().ok().flatten().as_deref());
    let frames = decoder.num_frames().max(1) as usize;
    let is_first_frame_only = frames > 1 && !options.every_frame;
    if is_first_frame_only {
        header.notes.push(first_frame_only("WebP"));
    } else {
        header.pages = frames;
    }
    Ok((header, Box::new(WebP { decoder, is_first_frame_only })))
}

impl Decoder for WebP<'_> {
    fn decode(&mut self, header: &Header, sink: Sink) -> Result<()> {
        let mut pixels = zeroed(header.row_bytes() * header.height)?;
        // The decoder would abort where memory is short.
        expect_spare(header.width * header.height * WORKING_BYTES)?;
        match self.decoder.is_animated() {
            true => self.decoder.read_frame(&mut pixels).map(drop),
            false => self.decoder.read_image(&mut pixels),
        }
        .map_err(error)?;
        pixels
            .chunks(header.row_bytes())
            .enumerate()
            .try_for_each(|(y, row)| sink(Line::whole(y), row))
    }

    fn metadata(&mut self) -> Result<Metadata> {
        let mut metadata = Metadata {
            colour_profile: self.decoder.icc_profile().map_err(error)?,
            xmp: self.decoder.xmp_metadata().map_err(error)?,
            ..Metadata::default()
        };
        self.decoder.exif_metadata().map_err(error)?.inspect(|block| metadata.set_exif(block));
        metadata.others.extend(self.is_first_frame_only.then_some("animation"));
        Ok(metadata)
    }
}

pub fn write(cut: &mut Cut, out: &mut dyn Write) -> Result<()> {
    if cut.layout.sample != Sample::U8 || cut.layout.spare() > 0 {
        return Err(cut.does_not_fit("WebP"));
    }
    if cut.part.width.max(cut.part.height) > MAX_SIDE {
        return Err(Error::invalid(format!(
            "a WebP is at most {MAX_SIDE} pixels a side; crop to .png"
        )));
    }
    let (colours, channels) =
        if cut.layout.has_transparency() { (ColorType::Rgba8, 4) } else { (ColorType::Rgb8, 3) };
    let pixels = cut.pixels(channels)?;
    expect_spare(pixels.len() / channels * WORKING_BYTES)?;
    cut.layout.colour_key = None;
    let mut encoder = WebPEncoder::new(out);
    let metadata = &mut cut.metadata;
    // EXIF is the only place for these two.
    if let Some(iptc) = metadata.iptc.take() {
        iptc.write_to(metadata.exif.get_or_insert_default());
    }
    if let Some(resolution) = metadata.resolution.take() {
        resolution.write_to(metadata.exif.get_or_insert_default());
    }
    // The pixels are RGB, whatever they were.
    let profile = metadata.colour_profile.take_if(|profile| profile.get(16..20) != Some(b"GRAY"));
    encoder.set_icc_profile(profile.unwrap_or_default());
    encoder.set_exif_metadata(metadata.take_exif_block()?.unwrap_or_default());
    encoder.set_xmp_metadata(metadata.xmp.take().unwrap_or_default());
    if cut.layout.kind == Kind::Lossy {
        cut.notes.push(Note::new("a WebP crop is lossless, so a .jpg crop is far smaller"));
    }
    let (width, height) = cut.size()?;
    Ok(encoder.encode(&pixels, width, height, colours).map_err(io::Error::other)?)
}
