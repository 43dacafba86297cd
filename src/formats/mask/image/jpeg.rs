//! JPEG.

use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};

use jpeg_encoder::{ColorType, Encoder};
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::{colorspace::ColorSpace, options::DecoderOptions};
use zune_jpeg::{JpegDecoder, ScanlineReadStatus, ScanlineStatus};

use super::crop::Cut;
use super::{
    Decoder, Header, Metadata, Opened, Orientation, Sink, cut_off, damaged, to_rgba, zeroed,
};
use crate::formats::mask::Source;
use crate::formats::mask::rule::{Kind, Layout, Line, Sample};
use crate::memory::reserve;
use crate::{Error, Result};

/// A block of 64 pixels takes at least one bit.
const PIXELS_IN_A_BYTE: u64 = 512;
const START_OF_SCAN: u8 = 0xda;
const QUALITY: u8 = 95;

struct Jpeg<'a>(&'a mut Source);

fn error(error: DecodeErrors) -> Error {
    if error.is_recoverable_eof() {
        return cut_off();
    }
    if error.to_string().contains("allocate") {
        return Error::too_large("not enough memory for this JPEG; a baseline one needs far less");
    }
    damaged("JPEG is of an unsupported kind, or it", error)
}

pub fn open(source: &mut Source, max_cells: u64) -> Opened<'_> {
    let mut jpeg = Jpeg(source);
    let decoder = jpeg.decoder(ColorSpace::RGB)?;
    let (width, height) = decoder.dimensions().ok_or_else(cut_off)?;
    let channels = if decoder.input_colorspace() == Some(ColorSpace::Luma) { 1 } else { 3 };
    let layout = Layout { kind: Kind::Jpeg, ..Layout::image(Sample::U8, channels) };
    let mut header = Header::new(width as u64, height as u64, layout, max_cells)?;
    header.orientation =
        decoder.exif().map(|exif| Orientation::from_exif(exif)).unwrap_or_default();
    drop(decoder);
    // A progressive image is given all its memory before any of it is decoded.
    if jpeg.first_scan_ends_within(width as u64 * height as u64 / PIXELS_IN_A_BYTE)? {
        return Err(header.too_short());
    }
    Ok((header, Box::new(jpeg)))
}

impl Jpeg<'_> {
    fn decoder(&mut self, output: ColorSpace) -> Result<JpegDecoder<BufReader<&mut Source>>> {
        // Unless it is strict, the decoder makes up what a damaged file lacks.
        let options =
            DecoderOptions::default().set_strict_mode(true).jpeg_set_out_colorspace(output);
        let options = options.set_max_width(usize::MAX).set_max_height(usize::MAX);
        self.0.rewind()?;
        let mut decoder = JpegDecoder::new_with_options(BufReader::new(&mut *self.0), options);
        decoder.decode_headers().map_err(error)?;
        Ok(decoder)
    }

    /// Shows `visit` the marker and first bytes of each segment, and stops after the first scan's.
    fn walk_segments(&mut self, mut visit: impl FnMut(u8, &[u8])) -> io::Result<()> {
        let (mut at, mut start) = (2, [0; 16]);
        while self.0.seek(SeekFrom::Start(at)).and_then(|_| self.0.read_exact(&mut start)).is_ok() {
            let [0xff, marker @ ..=0xfe, high, low, ref bytes @ ..] = start else {
                at += 1;
                continue;
            };
            at += 2 + u64::from(u16::from_be_bytes([high, low]));
            visit(marker, bytes);
            if marker == START_OF_SCAN {
                break;
            }
        }
        self.0.seek(SeekFrom::Start(at)).map(drop)
    }

    fn first_scan_ends_within(&mut self, len: u64) -> Result<bool> {
        self.walk_segments(|_, _| ())?;
        let mut scan = Vec::new();
        self.0.take(len).read_to_end(&mut scan)?;
        let ends_scan = |pair: &[u8]| pair[0] == 0xff && !matches!(pair[1], 0 | 0xd0..=0xd7 | 0xff);
        Ok((scan.len() as u64) < len || scan.windows(2).any(ends_scan))
    }
}

impl Decoder for Jpeg<'_> {
    fn decode(&mut self, header: &Header, sink: Sink) -> Result<()> {
        let is_grey = header.layout.colours == 1;
        let mut decoder = self.decoder(if is_grey { ColorSpace::Luma } else { ColorSpace::RGB })?;
        let mut lines = decoder.scanline_output();
        let (mut y, len) = (0, header.row_bytes());
        let mut rows = zeroed(32 * len)?;
        while y < header.height {
            let read = lines.read_scanlines(&mut rows, len).map_err(error)?;
            let ScanlineReadStatus::RowsProcessed { rows: count @ 1.. } = read else {
                return Err(cut_off());
            };
            for row in rows.chunks(len).take(count) {
                sink(Line::whole(y), row)?;
                y += 1;
            }
        }
        match lines.finish().map_err(error)? {
            ScanlineStatus::NeedMoreInput => Err(cut_off()),
            _ => Ok(()),
        }
    }

    fn metadata(&mut self) -> Result<Metadata> {
        let decoder = self.decoder(ColorSpace::RGB)?;
        let mut metadata =
            Metadata { colour_profile: decoder.icc_profile(), ..Metadata::default() };
        if matches!(decoder.input_colorspace(), Some(ColorSpace::CMYK | ColorSpace::YCCK)) {
            metadata.colour_profile = None;
            metadata.others.push("CMYK (it is RGB now)");
        }
        drop(decoder);
        self.walk_segments(|marker, name| {
            metadata.others.extend(match marker {
                0xe0 => (name.starts_with(b"JFIF") && name[7] != 0).then_some("resolution"),
                0xe1 => Some(if name.starts_with(b"Exif") { "EXIF" } else { "XMP" }),
                0xe2 if name.starts_with(b"ICC_PROFILE") => None,
                0xed => Some("IPTC"),
                0xe2..0xed | 0xef => Some("maker's data"),
                0xfe => Some("comment"),
                _ => None,
            });
        })?;
        Ok(metadata)
    }
}

pub fn write(cut: &mut Cut, out: &mut dyn Write) -> Result<()> {
    let layout = cut.layout.clone();
    if layout.sample != Sample::U8 || layout.spare > 0 {
        return Err(cut.does_not_fit("JPEG"));
    }
    let (Ok(width), Ok(height)) = (cut.part.width.try_into(), cut.part.height.try_into()) else {
        return Err(Error::invalid("a JPEG is at most 65535 pixels a side; crop to .png"));
    };
    let mut pixels = Vec::new();
    reserve(&mut pixels, cut.part.width * cut.part.height * layout.colours)?;
    cut.rows(&mut |row| {
        pixels.extend(to_rgba(&layout, row).iter().flat_map(|rgba| &rgba[..layout.colours]));
        Ok(())
    })?;
    let mut encoder = Encoder::new(out, QUALITY);
    if let Some(profile) = cut.metadata.colour_profile.take() {
        encoder.add_icc_profile(&profile).map_err(io::Error::other)?;
    }
    cut.metadata.others.extend(layout.alpha.then_some("alpha channel"));
    cut.notes.push(format!("JPEG is lossy (quality {QUALITY}); a .png crop keeps every pixel"));
    let colours = if layout.colours == 1 { ColorType::Luma } else { ColorType::Rgb };
    Ok(encoder.encode(&pixels, width, height, colours).map_err(io::Error::other)?)
}
