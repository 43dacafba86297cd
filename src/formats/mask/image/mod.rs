//! Images and arrays, decoded a row at a time.

mod crop;
mod jpeg;
mod netpbm;
mod npy;
mod orientation;
mod pixels;
mod png;
mod tiff;

use std::fmt::Display;
use std::io::{self, Read, Seek};

pub use crop::crop;
pub use pixels::to_rgba;

use self::orientation::Orientation;
use super::rule::{Layout, Line, check_size};
use super::{Progress, Source};
use crate::mask::Rect;
use crate::memory::zeroed;
use crate::{Error, Result};

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Png,
    Tiff,
    Jpeg,
    Netpbm,
    Npy,
}

/// Formats that are not read, by the bytes at an offset.
const OTHERS: [(usize, &[u8], &str); 8] = [
    (0, b"GIF87a", "a GIF"),
    (0, b"GIF89a", "a GIF"),
    (8, b"WEBPVP8", "a WebP image"),
    (3, b"\x18ftyp", "a HEIF or AVIF image"),
    (4, b"ftypavif", "an AVIF image"),
    (0, b"%PDF-", "a PDF"),
    (0, b"PK\x03\x04", "a zip archive, such as .npz or .xlsx"),
    (0, b"\x1f\x8b", "compressed with gzip"),
];

impl Format {
    /// Tells the format from the first bytes. `None` stands for text.
    pub fn of(source: &mut Source) -> Result<Option<Self>> {
        let mut start = Vec::new();
        source.rewind()?;
        source.take(16).read_to_end(&mut start)?;
        source.rewind()?;
        let is_here = |at, magic| start.get(at..).is_some_and(|rest| rest.starts_with(magic));
        let other = |name: &str| {
            Error::invalid(format!(
                "this is {name}; the formats read are PNG, TIFF, JPEG, Netpbm, .npy and text"
            ))
        };
        if let Some((.., name)) = OTHERS.iter().find(|other| is_here(other.0, other.1)) {
            return Err(other(name));
        }
        Ok(match start[..] {
            [0x89, b'P', b'N', b'G', ..] => Some(Self::Png),
            [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Some(Self::Tiff),
            [0xff, 0xd8, 0xff, ..] => Some(Self::Jpeg),
            // P1 P2 P3 may name the columns of a table.
            [b'P', b'1'..=b'7', _, b'P', ..] => None,
            [b'P', b'1'..=b'7', b' ' | b'\t' | b'\n' | b'\r' | b'#', ..] => Some(Self::Netpbm),
            [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..] => return Err(other("a BMP image")),
            [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => Some(Self::Npy),
            _ => None,
        })
    }

    pub fn from_extension(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "png" => Some(Self::Png),
            "tif" | "tiff" => Some(Self::Tiff),
            "jpg" | "jpeg" => Some(Self::Jpeg),
            "pbm" | "pgm" | "ppm" | "pam" | "pnm" => Some(Self::Netpbm),
            "npy" => Some(Self::Npy),
            _ => None,
        }
    }
}

/// One page, as it is stored.
#[derive(Clone)]
pub struct Header {
    pub width: usize,
    pub height: usize,
    /// Samples of less than a byte come unpacked.
    pub layout: Layout,
    pub orientation: Orientation,
    pub interlaced: bool,
    pub pages: usize,
    pub notes: Vec<String>,
}

impl Header {
    fn new(width: u64, height: u64, layout: Layout, max_cells: u64) -> Result<Self> {
        if width == 0 || height == 0 {
            return Err(Error::invalid(format!(
                "the size is {width} × {height}: there are no cells"
            )));
        }
        let [width, height] = [width, height].map(|side| side.try_into().unwrap_or(usize::MAX));
        check_size(width, height, max_cells)?;
        // Past this, whatever the limit, sizes in bytes could overflow.
        if width as u128 * height as u128 * layout.pixel_bytes() as u128 > (usize::MAX >> 4) as u128
        {
            return Err(Error::too_large(format!("{width} × {height} is too large to address")));
        }
        let (orientation, notes) = (Orientation::default(), Vec::new());
        Ok(Self { width, height, layout, orientation, interlaced: false, pages: 1, notes })
    }

    /// The width and height that a viewer shows.
    pub fn upright_size(&self) -> (usize, usize) {
        self.orientation.turn_size(self.width, self.height)
    }

    fn row_bytes(&self) -> usize {
        self.width * self.layout.pixel_bytes()
    }

    /// Refuses a file too short for this size, so that no memory is spent on a false header.
    fn require(&self, source: &mut Source, least_bytes: u64) -> Result<()> {
        if source.holds(least_bytes)? { Ok(()) } else { Err(self.too_short()) }
    }

    fn too_short(&self) -> Error {
        Error::invalid(format!(
            "the file is cut off, or its header is wrong: it is too short for {} × {}",
            self.width, self.height
        ))
    }
}

/// What an image holds besides its pixels.
#[derive(Default)]
struct Metadata {
    colour_profile: Option<Vec<u8>>,
    /// Chunks that another PNG can take over, each with its name for the user.
    png_chunks: Vec<([u8; 4], Vec<u8>, &'static str)>,
    /// A TIFF's alpha is already multiplied into its colours.
    premultiplied: bool,
    /// The names of what no crop keeps.
    others: Vec<&'static str>,
}

type Sink<'a> = &'a mut dyn FnMut(Line, &[u8]) -> Result<()>;

/// Takes whole rows, from the top.
pub type RowSink<'a> = &'a mut dyn FnMut(&[u8]) -> Result<()>;

trait Decoder {
    /// Hands over every pixel of the page. Is called once a page.
    fn decode(&mut self, header: &Header, sink: Sink) -> Result<()>;

    fn metadata(&mut self) -> Result<Metadata> {
        Ok(Metadata::default())
    }

    fn next_page(&mut self) -> Result<Header> {
        Err(Error::invalid("there is no further page"))
    }
}

pub struct Image<'a> {
    pub format: Format,
    pub header: Header,
    decoder: Box<dyn Decoder + 'a>,
    page: usize,
    progress: Option<Progress<'a>>,
}

impl<'a> Image<'a> {
    /// Reads the first page's header.
    pub fn open(source: &'a mut Source, max_cells: u64) -> Result<Self> {
        let format = Format::of(source)?;
        let format = format.ok_or_else(|| Error::invalid("this is text, not an image"))?;
        let (header, decoder) = match format {
            Format::Png => png::open(source, max_cells),
            Format::Tiff => tiff::open(source, max_cells),
            Format::Jpeg => jpeg::open(source, max_cells),
            Format::Netpbm => netpbm::open(source, max_cells),
            Format::Npy => npy::open(source, max_cells),
        }?;
        Ok(Self { format, header, decoder, page: 0, progress: None })
    }

    pub fn with_progress(self, progress: Progress<'a>) -> Self {
        Self { progress: Some(progress), ..self }
    }

    pub fn next_page(&mut self) -> Result<()> {
        self.header = self.decoder.next_page()?;
        self.page += 1;
        Ok(())
    }

    /// Hands over the pixels in the order in which they are stored.
    pub fn decode(&mut self, sink: Sink) -> Result<()> {
        let Self { header, decoder, page, progress, .. } = self;
        let (mut done, page_bytes) = (0, (header.row_bytes() * header.height) as f64);
        decoder.decode(header, &mut |line, row| {
            done += row.len();
            if let Some(progress) = progress {
                let share = (*page as f64 + done as f64 / page_bytes) / header.pages as f64;
                Error::stopped_if(progress(share))?;
            }
            sink(line, row)
        })
    }

    /// Hands over the rows of `part`, upright. Only a turned or interlaced image is held in memory.
    pub fn cut(&mut self, part: Rect, sink: RowSink) -> Result<()> {
        let Header { orientation, interlaced, .. } = self.header;
        let (size, pixel) = (self.header.upright_size(), self.header.layout.pixel_bytes());
        if part.x + part.width > size.0 || part.y + part.height > size.1 {
            return Err(Error::invalid("the box does not fit in this image"));
        }
        if !interlaced && orientation == Orientation::default() {
            return self.decode(&mut |line, row| match line.y.checked_sub(part.y) {
                Some(y) if y < part.height => sink(&row[part.x * pixel..][..part.width * pixel]),
                _ => Ok(()),
            });
        }
        let mut upright = zeroed(part.width * part.height * pixel)?;
        self.decode(&mut |line, row| {
            for (x, samples) in line.columns().zip(row.chunks_exact(pixel)) {
                let (x, y) = orientation.turn_point(x, line.y, size);
                let (x, y) = (x.wrapping_sub(part.x), y.wrapping_sub(part.y));
                if x < part.width && y < part.height {
                    upright[(y * part.width + x) * pixel..][..pixel].copy_from_slice(samples);
                }
            }
            Ok(())
        })?;
        upright.chunks(part.width * pixel).try_for_each(sink)
    }
}

type Opened<'a> = Result<(Header, Box<dyn Decoder + 'a>)>;

fn cut_off() -> Error {
    Error::invalid("the file is cut off, or holds fewer pixels than its header says")
}

fn read_error(error: io::Error) -> Error {
    if error.kind() == io::ErrorKind::UnexpectedEof { cut_off() } else { error.into() }
}

fn damaged(format: &str, cause: impl Display) -> Error {
    let cause = cause.to_string();
    let cause = cause.lines().next().unwrap_or_default().trim_matches([' ', '"', '.']);
    Error::invalid(format!("this {format} is damaged: {cause}"))
}

fn unsupported(what: impl Display) -> Error {
    Error::invalid(format!("{what} is not supported"))
}
