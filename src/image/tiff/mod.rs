//! TIFF and BigTIFF: strips, tiles and planes, pages, masks and georeferencing.

mod bands;
mod chunk;
mod deflate;
mod describe;
mod layout;
mod lzw;
mod names;
mod ome;
mod pages;
mod predictor;
mod store;
mod write;

pub use write::{mask_file, write};

use self::bands::Raster;
use self::names::*;
use self::pages::Page;
use super::decoder::{Decoder, Header, Opened, Options, Sink};
use super::errors::{cut_off, damaged};
use super::geo::{Geo, NO_DATA};
use super::metadata::{Metadata, ORIENTATION};
use super::tags::{Dialect, Field, Tags};
use crate::Result;
use crate::engines::mask::{Mask, MaskBuilder, Rect};
use crate::image::layout::{Masking, Sample};
use crate::image::source::Source;

struct Tiff<'a> {
    source: &'a mut dyn Source,
    dialect: Dialect,
    options: Options,
    pages: Vec<Page>,
    /// Which of `pages` is open, and which of its planes.
    page: usize,
    plane: u64,
    tags: Tags,
    has_other_series: bool,
    /// Whether tifffile wrote it from an array.
    is_array: bool,
    /// The pixels that will be looked at, if not all.
    part: Option<Rect>,
}

pub fn open<'a>(source: &'a mut dyn Source, options: Options) -> Opened<'a> {
    let (dialect, first) = Dialect::of(source)?;
    let mut pages = pages::list(source, dialect, first)?;
    let (tags, _) = dialect.read(source, pages[0].offset, |tag| tag == DESCRIPTION)?;
    let description = tags.text(DESCRIPTION).unwrap_or_default();
    let other_series = pages::keep_first_series(&mut pages, &description)?;
    let count = pages.iter().fold(0u64, |count, page| count.saturating_add(page.planes));
    let mut tiff = Tiff {
        source,
        dialect,
        options,
        pages,
        page: 0,
        plane: 0,
        tags: Tags::default(),
        has_other_series: other_series.is_some(),
        is_array: description.starts_with("{\"shape\""),
        part: None,
    };
    let mut header = Header { pages: count.try_into().unwrap_or(usize::MAX), ..tiff.open_page()? };
    header.notes.extend(other_series);
    Ok((header, Box::new(tiff)))
}

impl Tiff<'_> {
    fn open_page(&mut self) -> Result<Header> {
        let page = self.pages[self.page];
        self.tags = self.read_tags(page.offset)?;
        if self.is_array && layout::bits(&self.tags) == 1 && layout::is_negative(&self.tags) {
            // True is meant as 1, though it is tagged to show as black.
            self.tags.set(PHOTOMETRIC, Field::shorts(&[BLACK_IS_ZERO as u16]));
        }
        let mut header = self.header(&self.tags)?;
        Raster::new(&self.tags, &header, 0)?.check(self.source, &header, page.planes)?;
        let xmp = self.tags.fields.get(&XMP).map(|field| &field.bytes[..]);
        header.orient(self.tags.number(ORIENTATION), xmp);
        header.white_is_zero = layout::is_negative(&self.tags);
        header.set_geo(Geo::take_from(&mut self.tags))?;
        if page.mask.is_some() {
            header.layout.masking = Masking::Valid;
        }
        Ok(header)
    }

    fn read_tags(&mut self, offset: u64) -> Result<Tags> {
        let (tags, _) = self.dialect.read(self.source, offset, |_| true)?;
        let is_needed = |tag: &u16| matches!(*tag, 0..=266 | 273 | 277..=279 | 317..=347 | NO_DATA);
        if tags.cut_off.iter().any(is_needed) { Err(cut_off()) } else { Ok(tags) }
    }

    fn header(&self, tags: &Tags) -> Result<Header> {
        let size = tags.number(WIDTH).zip(tags.number(HEIGHT));
        let (width, height) = size.ok_or_else(|| damaged("TIFF", "a page has no size"))?;
        Header::new(width, height, layout::of(tags)?, self.options.max_cells)
    }
}

impl Decoder for Tiff<'_> {
    fn decode(&mut self, header: &Header, sink: Sink) -> Result<()> {
        let raster = Raster::new(&self.tags, header, self.plane)?;
        raster.read(self.source, self.dialect, header, self.part.take(), sink)
    }

    fn narrow(&mut self, part: Rect) {
        self.part = Some(part);
    }

    fn valid_pixels(&mut self) -> Result<Option<Mask>> {
        let Some(offset) = self.pages[self.page].mask else { return Ok(None) };
        let tags = self.read_tags(offset)?;
        let header = self.header(&tags)?;
        if header.layout.sample != Sample::U8 || header.layout.channels() > 1 {
            return Err(super::errors::unsupported("a TIFF whose mask has several bands or bytes"));
        }
        let raster = Raster::new(&tags, &header, 0)?;
        raster.check(self.source, &header, 1)?;
        let mut builder = MaskBuilder::new(header.width).max_cells(u64::MAX);
        raster
            .read(self.source, self.dialect, &header, None, &mut |_, row| builder.push_row(row))?;
        Ok(Some(builder.finish()))
    }

    fn metadata(&mut self) -> Result<Metadata> {
        // The planes of one directory share its description, which a stack needs only once.
        let mut tags = self.tags.clone();
        tags.fields.retain(|&tag, _| self.plane == 0 || tag != DESCRIPTION);
        self.dialect.read_children(self.source, &mut tags);
        let mut metadata = describe::metadata(tags);
        metadata.others.extend(self.has_other_series.then_some("other series"));
        metadata.others.extend(self.pages[self.page].has_overviews.then_some("overviews"));
        Ok(metadata)
    }

    fn next_page(&mut self, last: &Header) -> Result<Header> {
        self.plane += 1;
        if self.plane < self.pages[self.page].planes {
            return Ok(last.clone());
        }
        (self.page, self.plane) = (self.page + 1, 0);
        Ok(Header { pages: last.pages, ..self.open_page()? })
    }
}
