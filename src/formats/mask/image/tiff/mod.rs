//! TIFF and BigTIFF: strips, tiles and planes, and pages.

mod bands;
mod raw;
mod strip;
mod write;

use tiff::TiffError;
use tiff::decoder::Limits;
use tiff::tags::Tag;

pub use write::write;

use self::raw::{Page, Raw};
use super::{
    Decoder, Header, Metadata, Opened, Orientation, Sink, damaged, read_error, unsupported,
};
use crate::formats::mask::Source;
use crate::formats::mask::rule::{Kind, Layout, Sample};
use crate::formats::text::quote;
use crate::{Error, Result};

const WHITE_IS_ZERO: u16 = 0;
const BLACK_IS_ZERO: u16 = 1;
const RGB: u16 = 2;
const PALETTE: u16 = 3;
const Y_CB_CR: u16 = 6;

const UNCOMPRESSED: u16 = 1;
const LZW: u16 = 5;
const JPEG: u16 = 7;
const DEFLATE: u16 = 8;
const OLD_DEFLATE: u16 = 32946;

const PREMULTIPLIED_ALPHA: u16 = 1;
const STRAIGHT_ALPHA: u16 = 2;

/// In the order of their SampleFormat values, from 1.
const SAMPLE_LETTERS: [char; 3] = ['u', 'i', 'f'];

struct Tiff<'a> {
    decoder: tiff::decoder::Decoder<Raw<'a>>,
    max_cells: u64,
    pages: Vec<Page>,
    page: usize,
    photometric: u16,
    compression: u16,
    bits: usize,
}

fn error(error: TiffError) -> Error {
    match error {
        TiffError::IoError(error) if error.raw_os_error().is_some() => error.into(),
        TiffError::IoError(error) if error.kind() == std::io::ErrorKind::UnexpectedEof => {
            read_error(error)
        }
        TiffError::UnsupportedError(cause) => unsupported(format!("this kind of TIFF ({cause})")),
        TiffError::LimitsExceeded => damaged("TIFF", "a tag claims more than the file can hold"),
        TiffError::FormatError(cause) => damaged("TIFF", cause),
        cause => damaged("TIFF", cause),
    }
}

pub fn open(source: &mut Source, max_cells: u64) -> Opened<'_> {
    let mut limits = Limits::default();
    limits.intermediate_buffer_size = usize::MAX;
    let mut raw = Raw::new(source)?;
    let pages = raw.pages()?;
    let decoder = tiff::decoder::Decoder::new(raw).map_err(error)?.with_limits(limits);

    let mut tiff =
        Tiff { decoder, max_cells, pages, page: 0, photometric: 0, compression: 0, bits: 0 };

    Ok((tiff.open_page()?, Box::new(tiff)))
}

impl Tiff<'_> {
    /// The values of a tag: none where it is absent.
    fn values<T: TryFrom<u64>>(&mut self, tag: Tag) -> Result<Vec<T>> {
        Ok(self.decoder.find_tag_unsigned_vec(tag).map_err(error)?.unwrap_or_default())
    }

    fn value(&mut self, tag: Tag, default: u16) -> Result<u16> {
        Ok(self.values(tag)?.first().copied().unwrap_or(default))
    }

    fn open_page(&mut self) -> Result<Header> {
        let page = self.pages[self.page];
        self.photometric = page.photometric;
        self.decoder.inner().disguise(page);
        self.decoder.seek_to_image(page.index).map_err(error)?;
        self.compression = self.value(Tag::Compression, UNCOMPRESSED)?;
        self.bits = self.value(Tag::BitsPerSample, 1)?.into();
        if self.value(Tag::FillOrder, 1)? != 1 {
            return Err(unsupported("a TIFF with its bits in reverse order"));
        }
        let (width, height) = self.decoder.dimensions().map_err(error)?;
        let mut header = Header::new(width.into(), height.into(), self.layout()?, self.max_cells)?;
        header.orientation = Orientation::from_tag(self.value(Tag::Orientation, 1)?.into());
        header.pages = self.pages.len();
        if let Layout { spare: spare @ 1.., .. } = header.layout {
            let bands = header.layout.channels();
            header
                .notes
                .push(format!("only the first {} of the {bands} bands decide", bands - spare));
        }
        self.check_chunks(&header)?;
        Ok(header)
    }

    fn layout(&mut self) -> Result<Layout> {
        let (bits, channels) = (self.bits, usize::from(self.value(Tag::SamplesPerPixel, 1)?));
        let format = usize::from(self.value(Tag::SampleFormat, 1)?);
        let letter = SAMPLE_LETTERS.get(format.wrapping_sub(1)).copied().unwrap_or_default();
        let sample = Sample::new(letter, bits.div_ceil(8));
        let sample = sample.filter(|_| bits.is_power_of_two() && (bits >= 8 || letter == 'u'));
        let sample = sample.ok_or_else(|| {
            unsupported(format!("a TIFF with {bits}-bit samples of format {format}"))
        })?;
        let colours = match self.photometric {
            BLACK_IS_ZERO => 1,
            WHITE_IS_ZERO if letter == 'u' && channels == 1 => 1,
            PALETTE if sample == Sample::U8 && channels == 1 => 1,
            RGB if channels >= 3 => 3,
            Y_CB_CR if self.compression == JPEG && channels == 3 && bits == 8 => 3,
            5 => return Err(unsupported("a TIFF in CMYK")),
            8..=10 => return Err(unsupported("a TIFF in Lab")),
            other => {
                let what = format!("a TIFF of colour model {other} with {channels} × {bits} bits");
                return Err(unsupported(what));
            }
        };
        // Some writers leave the fourth channel of RGBA undeclared.
        let extra = self.value(
            Tag::ExtraSamples,
            if (colours, channels) == (3, 4) { STRAIGHT_ALPHA } else { 0 },
        )?;
        let alpha = channels > colours && matches!(extra, PREMULTIPLIED_ALPHA | STRAIGHT_ALPHA);
        let white = if bits < 8 { f64::from((1 << bits) - 1) } else { sample.full_scale() };
        let is_negative = self.photometric == WHITE_IS_ZERO;
        Ok(Layout {
            kind: if self.compression == JPEG { Kind::Jpeg } else { Kind::Image },
            sample,
            colours,
            alpha,
            spare: channels - colours - usize::from(alpha),
            full_scale: Some(white),
            palette: if self.photometric == PALETTE { self.palette()? } else { Vec::new() },
            colour_key: None,
            no_data: self.no_data()?.map(|value| if is_negative { white - value } else { value }),
        })
    }

    fn palette(&mut self) -> Result<Vec<[u8; 4]>> {
        let (map, len) = (self.values::<u16>(Tag::ColorMap)?, 1 << self.bits);
        if map.len() != 3 * len {
            return Err(damaged("TIFF", "its palette has the wrong length"));
        }
        // Old writers use 8 of the 16 bits.
        let shift = if map.iter().all(|&level| level < 256) { 0 } else { 8 };
        let level = |at: usize| (map[at] >> shift) as u8;
        Ok((0..len).map(|i| [level(i), level(len + i), level(2 * len + i), 255]).collect())
    }

    fn no_data(&mut self) -> Result<Option<f64>> {
        let Some(tag) = self.decoder.find_tag(Tag::GdalNodata).map_err(error)? else {
            return Ok(None);
        };
        let text = tag.into_string().map_err(error)?;
        let value = text.trim().parse().map(Some);
        value.map_err(|_| {
            damaged("TIFF", format!("its no-data value {} is no number", quote(&text)))
        })
    }
}

impl Decoder for Tiff<'_> {
    fn decode(&mut self, header: &Header, sink: Sink) -> Result<()> {
        self.read_bands(header, sink)
    }

    fn metadata(&mut self) -> Result<Metadata> {
        let profile = self.decoder.find_tag(Tag::IccProfile).map_err(error)?;
        let colour_profile = profile.map(|bytes| bytes.into_u8_vec()).transpose().map_err(error)?;
        let premultiplied = self.value(Tag::ExtraSamples, 0)? == PREMULTIPLIED_ALPHA;
        let directory = self.decoder.image_ifd();
        let others = directory.directory().iter().filter_map(|(tag, _)| match tag.to_u16() {
            269..=272 | 285 | 305 | 306 | 315 | 316 | 33432 => Some("text"),
            282 | 283 => Some("resolution"),
            286 | 287 => Some("position"),
            301 | 318 | 319 => Some("colour space"),
            700 => Some("XMP"),
            33550 | 33922 | 34264 | 34735..=34737 => Some("georeferencing"),
            33723 => Some("IPTC"),
            34665 | 34853 => Some("EXIF"),
            42112 => Some("GDAL metadata"),
            ..=532 | 34675 | 42113 => None,
            _ => Some("other tags"),
        });
        Ok(Metadata {
            colour_profile,
            premultiplied,
            others: others.collect(),
            png_chunks: Vec::new(),
        })
    }

    fn next_page(&mut self) -> Result<Header> {
        self.page += 1;
        self.open_page()
    }
}
