//! What the reader of each format provides.

use std::io::Write;

use super::geo::{Geo, Place};
use super::metadata::Metadata;
use super::orientation::Orientation;
use super::xmp;
use crate::engines::mask::{Mask, Rect};
use crate::image::layout::{Layout, Line, check_size};
use crate::image::source::Source;
use crate::{Error, Hint, Note, Result, Setting};

/// Deflate shrinks nothing further than this.
pub const DEFLATE_RATIO: u64 = 1032;

pub type Sink<'a> = &'a mut dyn FnMut(Line, &[u8]) -> Result<()>;

pub type Opened<'a> = Result<(Header, Box<dyn Decoder + 'a>)>;

/// What a reader must know before it reads a header.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub max_cells: u64,
    /// Whether each frame of an animation is a page. Otherwise only the first is read.
    pub every_frame: bool,
}

pub trait Decoder {
    /// Hands over every pixel of the page. Is called at most once a page.
    fn decode(&mut self, header: &Header, sink: Sink) -> Result<()>;

    /// Says that only this part of the page will be looked at. The rest may then be any pixels,
    /// and its rows may be left out.
    fn narrow(&mut self, _part: Rect) {}

    /// The mask that the file stores beside this page.
    fn valid_pixels(&mut self) -> Result<Option<Mask>> {
        Ok(None)
    }

    fn metadata(&mut self) -> Result<Metadata> {
        Ok(Metadata::default())
    }

    /// Writes a part as it is stored, with these bytes of metadata, and changes no pixel. Is called
    /// only if the header has `blocks`, for a part that starts on one.
    fn copy_blocks(&mut self, _part: Rect, _described: &[u8], _out: &mut dyn Write) -> Result<()> {
        Err(Error::invalid("only a JPEG has blocks to copy"))
    }

    /// Is called only while there are more pages.
    fn next_page(&mut self, last: &Header) -> Result<Header> {
        Ok(last.clone())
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
    /// The width and height of the pieces that a crop can copy without decoding them.
    pub blocks: Option<(usize, usize)>,
    pub pages: usize,
    /// The samples are stored so, though they are handed over with white as the greatest.
    pub white_is_zero: bool,
    pub geo: Geo,
    pub notes: Vec<Note>,
}

impl Header {
    pub fn new(width: u64, height: u64, layout: Layout, max_cells: u64) -> Result<Self> {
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
        Ok(Self {
            width,
            height,
            layout,
            orientation: Orientation::default(),
            interlaced: false,
            blocks: None,
            pages: 1,
            white_is_zero: false,
            geo: Geo::default(),
            notes: Vec::new(),
        })
    }

    /// Takes the Orientation tag of EXIF or TIFF. Most viewers ignore the one in XMP.
    pub fn orient(&mut self, tag: Option<u64>, xmp: Option<&[u8]>) {
        self.orientation = Orientation::from_tag(tag.unwrap_or(1));
        let in_xmp = |packet| {
            let xml = xmp::text(packet);
            Some(xmp::number(&xml, &xmp::properties(&xml, &[])?, "Orientation")? as u8)
        };
        if let Some(value @ 2..=8) = xmp.filter(|_| tag.is_none()).and_then(in_xmp) {
            self.notes.push(Note::new(format!(
                "orientation {value} stands only in XMP and is not applied, though some programs do"
            )));
        }
    }

    pub fn set_geo(&mut self, geo: Geo) -> Result<()> {
        geo.describe(&mut self.layout)?;
        if let Some(white) = self.layout.full_scale.filter(|_| self.white_is_zero) {
            self.layout.no_data = self.layout.no_data.map(|stored| white - stored);
        }
        self.geo = geo;
        Ok(())
    }

    /// GIS programs ignore the orientation, so the map of a turned image is of other pixels.
    pub fn place(&self) -> Option<Place> {
        self.geo.place().filter(|_| self.orientation == Orientation::default())
    }

    /// The width and height that a viewer shows.
    pub fn upright_size(&self) -> (usize, usize) {
        self.orientation.turn_size(self.width, self.height)
    }

    pub fn row_bytes(&self) -> usize {
        self.width * self.layout.pixel_bytes()
    }

    /// Refuses a file too short for this size, so that no memory is spent on a false header.
    pub fn require(&self, source: &mut dyn Source, least_bytes: u64) -> Result<()> {
        if source.holds(least_bytes)? { Ok(()) } else { Err(self.too_short()) }
    }

    pub fn too_short(&self) -> Error {
        Error::invalid(format!(
            "the file is cut off, or its header is wrong: it is too short for {} × {}",
            self.width, self.height
        ))
    }
}

pub fn first_frame_only(format: &str) -> Note {
    let note = Note::new(format!("this {format} is animated, and only its first picture is read"));
    note.with_hint(Hint::new(Setting::Common, "{} reads every frame"))
}
