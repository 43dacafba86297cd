//! PNG, at every depth, with palettes and interlacing.

use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};

use png::{BitDepth, ColorType, DecodingError};

use super::crop::Cut;
use super::pixels::{pack, reorder, unpack};
use super::{Decoder, Header, Metadata, Opened, Sink, cut_off, damaged, read_error, zeroed};
use crate::formats::mask::Source;
use crate::formats::mask::rule::{Layout, Line, Sample};
use crate::{Error, Result};

/// Deflate shrinks nothing further than this.
pub const DEFLATE_RATIO: u64 = 1032;

/// The first column, the first row, and the steps across and down of each interlaced pass.
const ADAM7: [[usize; 4]; 7] = [
    [0, 0, 8, 8],
    [4, 0, 8, 8],
    [0, 4, 4, 8],
    [2, 0, 4, 4],
    [0, 2, 2, 4],
    [1, 0, 2, 2],
    [0, 1, 1, 2],
];

/// What the decoder may spend on chunks other than pixels.
const CHUNK_BYTES: usize = 64 << 20;

struct Png<'a>(&'a mut Source);

fn error(error: DecodingError) -> Error {
    match error {
        DecodingError::IoError(error) => read_error(error),
        DecodingError::LimitsExceeded => Error::too_large("a chunk of this PNG is too large"),
        _ if error.to_string().contains("not have enough data") => cut_off(),
        _ => damaged("PNG", error),
    }
}

pub fn open(source: &mut Source, max_cells: u64) -> Opened<'_> {
    let mut png = Png(source);
    // The size comes first, since the decoder goes on to make room for a row.
    let info = png.decoder(0)?.read_header_info().map_err(error)?.clone();
    let sample = if info.bit_depth == BitDepth::Sixteen { Sample::U16 } else { Sample::U8 };
    let mut layout = Layout::image(sample, info.color_type.samples());
    layout.full_scale = Some(f64::from((1 << info.bit_depth as u32) - 1));
    let mut header = Header::new(info.width.into(), info.height.into(), layout, max_cells)?;
    header.require(png.0, info.raw_row_length() as u64 * u64::from(info.height) / DEFLATE_RATIO)?;
    header.interlaced = info.interlaced;

    let reader = png.decoder(header.row_bytes())?.read_info().map_err(error)?;
    let info = reader.info();
    let transparency = info.trns.as_deref().unwrap_or_default();
    if info.color_type == ColorType::Indexed {
        let colours = info.palette.as_deref().unwrap_or_default().as_chunks().0;
        let alphas = transparency.iter().chain(std::iter::repeat(&255));
        header.layout.palette =
            colours.iter().zip(alphas).map(|(&[r, g, b], &a)| [r, g, b, a]).collect();
        if colours.is_empty() {
            return Err(damaged("PNG", "its palette is missing"));
        }
    } else if !transparency.is_empty() {
        let level =
            |bytes: &[u8]| bytes.iter().fold(0.0, |level, &byte| level * 256.0 + f64::from(byte));
        let mut levels = transparency.chunks(sample.bytes()).map(level).cycle();
        header.layout.colour_key = Some([(); 3].map(|()| levels.next().unwrap_or_default()));
    }
    if info.is_animated() {
        header.notes.push("this PNG is animated; only its first picture is read".into());
    }
    drop(reader);
    Ok((header, Box::new(png)))
}

impl Png<'_> {
    fn decoder(&mut self, row_bytes: usize) -> Result<png::Decoder<BufReader<&mut Source>>> {
        // The decoder holds a few rows, and would abort where memory is short.
        zeroed::<u8>(4 * row_bytes)?;
        self.0.rewind()?;
        let limits = png::Limits { bytes: CHUNK_BYTES + row_bytes };
        let mut decoder =
            png::Decoder::new_with_limits(BufReader::with_capacity(1 << 16, &mut *self.0), limits);
        decoder.set_ignore_text_chunk(true);
        Ok(decoder)
    }
}

impl Decoder for Png<'_> {
    fn decode(&mut self, header: &Header, sink: Sink) -> Result<()> {
        let mut reader = self.decoder(header.row_bytes())?.read_info().map_err(error)?;
        let bits = reader.info().bit_depth as usize;
        let (mut stored, mut unpacked) = (zeroed(header.row_bytes())?, zeroed(header.width)?);
        let passes: &[_] = if header.interlaced { &ADAM7 } else { &[[0, 0, 1, 1]] };
        for &[x, top, step, down] in passes.iter().filter(|pass| pass[0] < header.width) {
            let len = (header.width - x).div_ceil(step) * header.layout.pixel_bytes();
            for y in (top..header.height).step_by(down) {
                reader.read_row(&mut stored).map_err(error)?.ok_or_else(cut_off)?;
                let row = if bits < 8 {
                    unpack(&stored, bits, &mut unpacked[..len]);
                    &unpacked
                } else {
                    reorder(&mut stored[..len], header.layout.sample, true);
                    &stored
                };
                sink(Line { y, x, step }, &row[..len])?;
            }
        }
        reader.finish().map_err(error)
    }

    fn metadata(&mut self) -> Result<Metadata> {
        let reader = self.decoder(CHUNK_BYTES)?.read_info().map_err(error)?;
        let colour_profile = reader.info().icc_profile.as_deref().map(Vec::from);
        let mut metadata = Metadata { colour_profile, ..Metadata::default() };
        drop(reader);
        let (mut at, mut start) = (8, [0; 8]);
        loop {
            self.0.seek(SeekFrom::Start(at))?;
            self.0.read_exact(&mut start).map_err(read_error)?;
            let [a, b, c, d, name @ ..] = start;
            let len = u64::from(u32::from_be_bytes([a, b, c, d]));
            let mut keep = |meaning| {
                let mut data = Vec::new();
                self.0.take(len).read_to_end(&mut data)?;
                metadata.png_chunks.push((name, data, meaning));
                Ok::<_, io::Error>(())
            };
            match &name {
                b"IEND" => return Ok(metadata),
                b"gAMA" | b"cHRM" | b"sRGB" | b"cICP" | b"mDCV" | b"cLLI" => keep("colour space")?,
                b"pHYs" => keep("resolution")?,
                b"sBIT" => keep("significant bits")?,
                b"tEXt" | b"zTXt" | b"iTXt" => metadata.others.push("text"),
                b"eXIf" => metadata.others.push("EXIF"),
                b"tIME" => metadata.others.push("date"),
                b"bKGD" => metadata.others.push("background colour"),
                b"acTL" => metadata.others.push("animation"),
                b"IHDR" | b"PLTE" | b"IDAT" | b"tRNS" | b"iCCP" | b"fcTL" | b"fdAT" => {}
                _ => metadata.others.push("other chunks"),
            }
            at += len + 12;
        }
    }
}

pub fn write(cut: &mut Cut, out: &mut dyn Write) -> Result<()> {
    let layout = cut.layout.clone();
    let bits = cut.bits().filter(|_| layout.sample.letter() == 'u' && layout.spare == 0);
    let depth = bits.and_then(|bits| BitDepth::from_u8(bits as u8));
    let depth = depth.filter(|&depth| depth as u8 >= 8 || layout.channels() == 1);
    let (width, height) = cut.size()?;
    let mut info = png::Info::with_size(width, height);
    info.bit_depth = depth.ok_or_else(|| cut.does_not_fit("PNG"))?;
    info.color_type = match layout.channels() {
        _ if !layout.palette.is_empty() => ColorType::Indexed,
        1 => ColorType::Grayscale,
        2 => ColorType::GrayscaleAlpha,
        3 => ColorType::Rgb,
        _ => ColorType::Rgba,
    };
    if !layout.palette.is_empty() {
        info.palette = Some(layout.palette.iter().flat_map(|entry| &entry[..3]).copied().collect());
        let alphas = layout.palette.iter().map(|entry| entry[3]);
        info.trns = layout.has_transparency().then(|| alphas.collect());
    }
    if let Some(key) = cut.layout.colour_key.take() {
        let levels = key[..layout.colours].iter().flat_map(|&level| (level as u16).to_be_bytes());
        info.trns = Some(levels.collect());
    }
    info.icc_profile = cut.metadata.colour_profile.take().map(Into::into);
    let (palette, transparency) = (info.palette.take(), info.trns.take());
    let bits = info.bit_depth as usize;

    let mut writer = png::Encoder::with_info(out, info)
        .and_then(png::Encoder::write_header)
        .map_err(io::Error::from)?;
    // The colour space must come before the palette.
    let kept = cut.metadata.png_chunks.drain(..).map(|(name, data, _)| (name, Some(data.into())));
    for (name, data) in kept.chain([(*b"PLTE", palette), (*b"tRNS", transparency)]) {
        if let Some(data) = data {
            writer.write_chunk(png::chunk::ChunkType(name), &data).map_err(io::Error::from)?;
        }
    }
    let mut stream = writer.stream_writer_with_size(1 << 16).map_err(io::Error::from)?;
    cut.rows(&mut |row| {
        let mut row = pack(row, bits);
        reorder(&mut row, layout.sample, true);
        Ok(stream.write_all(&row)?)
    })?;
    stream.finish().map_err(io::Error::from)?;
    Ok(writer.finish().map_err(io::Error::from)?)
}
