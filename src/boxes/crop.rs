//! Which part of an image a crop takes: the box, the JPEG blocks within it, or a turned box.

use std::io::{Seek, Write};
use std::path::{Path, PathBuf};

use super::answer::{Answer, FreeCells};
use super::input::Input;
use crate::engines::mask::{Query, Rect};
use crate::files::beside::Raster;
use crate::image::geo::Beside;
use crate::image::{self, Format, Image, Level, Region};
use crate::{Error, Hint, Note, Result, Setting};

/// How to write a crop. The default keeps the input's format, and changes no pixel of a JPEG.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Crop {
    /// The format to write.
    pub format: Option<Format>,
    /// Encodes a JPEG again, at this quality from 1 to 100.
    pub quality: Option<u8>,
    /// Cuts the very box even from a JPEG, which is then encoded again. That keeps the crops of
    /// several images in line with each other.
    pub exact: bool,
}

/// What was cut.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Cropped {
    /// The x and y of its top left, as a viewer shows the input. A turned box has none.
    pub corner: Option<[usize; 2]>,
    /// In pixels.
    pub width: usize,
    /// In pixels.
    pub height: usize,
    /// What the crop leaves out, and whether it is encoded with loss.
    pub notes: Vec<Note>,
    beside: Beside,
    bands: usize,
}

impl Cropped {
    /// The names and bytes of the files that belong beside the crop, if it is saved at `path`. In a
    /// format other than TIFF, they hold its place on the map, its no-data and its mask. A TIFF
    /// needs one only if its bands differ in their no-data.
    ///
    /// # Errors
    /// Memory is short.
    pub fn side_files(&self, path: &Path) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        Raster { path, held: None }.write(&self.beside, self.bands)
    }
}

impl Answer {
    /// Writes the part of an image that the first box covers, with its depth and metadata. The image
    /// is the one that was searched, any of its size, or a raster on the same grid of the map.
    ///
    /// From JPEG to JPEG the blocks are copied, so up to two sides move in to meet them. A turned box
    /// is resampled to a level picture. `progress` is as for [`find_until`](super::find_until).
    ///
    /// # Errors
    /// There is no box, the input is no such image, the format cannot hold it, or writing fails. A
    /// turned box is refused in a raster with a place on the map, a stack or a palette.
    pub fn crop(
        &self,
        input: &Input,
        how: Crop,
        out: &mut (impl Write + Seek),
        mut progress: impl FnMut(f64) -> bool,
    ) -> Result<Cropped> {
        let cells = self.cells().ok_or_else(|| Error::invalid("polygons have nothing to cut"))?;
        let mut cropped = cells.with_image(input, &mut progress, |mut image, corner| {
            let format = how.format.unwrap_or(image.format);
            let may_copy = format == Format::Jpeg
                && corner == [0, 0]
                && !(how.exact || how.quality.is_some() || cells.decoding.every_frame);
            let region = match self.upright.first() {
                Some(&part) => Region::Pixels(seen_from(corner, part, &image)?),
                None => {
                    let level = self.level(cells, &image)?;
                    level.upright().map_or(Region::Turned(level), Region::Pixels)
                }
            };
            let (region, note) = match (region, cells.query) {
                (Region::Pixels(part), Some(query)) if may_copy => on_blocks(part, query, &image),
                _ => (region, None),
            };
            let (beside, mut notes) = image::crop(&mut image, region, format, how.quality, out)?;
            notes.splice(..0, note);
            let bands = image.header.layout.channels();
            let Rect { x, y, width, height } = region.part();
            let corner = (!matches!(region, Region::Turned(_))).then_some([x, y]);
            Ok(Cropped { corner, width, height, notes, beside, bands })
        })?;
        cropped.notes = input.origin.name_in(cropped.notes);
        Ok(cropped)
    }

    fn level<'a>(&self, cells: &'a FreeCells, image: &Image) -> Result<Level<'a>> {
        let turned = self.inscribed.iter().flatten().find_map(|found| found.rectangles.first());
        let turned = turned.ok_or_else(|| Error::invalid("there is no box to cut out"))?;
        if cells.decoding.every_frame {
            return Err(Level::refusal("a stack"));
        }
        Level::check(image)?;
        // The box is then a rectangle on the ground, and need not be one in pixels.
        if cells.place.is_some() {
            return Err(Level::refusal("to be cut by a mask with a place on the map"));
        }
        Ok(Level::new(turned, cells.names_width, &cells.mask))
    }
}

/// A box of the mask, in the pixels of an image whose top left lies at `corner`.
fn seen_from(corner: [i64; 2], part: Rect, image: &Image) -> Result<Rect> {
    let moved = |start: usize, corner: i64, len: usize, whole: usize| {
        usize::try_from(start as i64 - corner).ok().filter(|&it| it.saturating_add(len) <= whole)
    };
    let (width, height) = image.header.upright_size();
    match (
        moved(part.x, corner[0], part.width, width),
        moved(part.y, corner[1], part.height, height),
    ) {
        (Some(x), Some(y)) => Ok(Rect { x, y, ..part }),
        _ => Err(Error::invalid("the box does not lie within this raster")),
    }
}

/// The blocks within `part` if there are enough of them, and else its pixels.
fn on_blocks(part: Rect, query: Query, image: &Image) -> (Region<'static>, Option<Note>) {
    let header = &image.header;
    let Some((width, height)) = header.blocks else { return (Region::Pixels(part), None) };
    let grid = header.orientation.turn_size(width, height).into();
    let moved =
        query.moved_in(part, grid, header.orientation.flips(), header.upright_size().into());
    match moved.filter(|moved| 3 * moved.area() >= 2 * part.area()) {
        Some(moved) if moved == part => (Region::Blocks(part), None),
        Some(moved @ Rect { x, y, width, height }) => {
            let text = format!(
                "the crop is {width} × {height} at x {x}, y {y}, to keep the JPEG's blocks unchanged"
            );
            let hint = Hint::new(Setting::Quality, "{} encodes the whole box again");
            (Region::Blocks(moved), Some(Note::new(text).with_hint(hint)))
        }
        None => (Region::Pixels(part), Some(Note::new("the JPEG's blocks do not fit this box"))),
    }
}
