//! The boxes that were found, and what can be made of them.

use std::io::Write;

use super::input::Input;
use crate::base::note::Message;
use crate::base::pace::Progress;
use crate::engines::mask::{Mask, Query, Rect};
use crate::engines::polygon::plane::{Point, cross, length};
use crate::engines::polygon::{Found, Rectangle};
use crate::image::geo::{Name, Place};
use crate::image::{self, Image, check_same_size};
use crate::notation::polygon::{Features, Notation, Writer};
use crate::{Error, Note, Result};

/// A map of the world would otherwise have the same note for every country.
const MOST_NOTES_ALIKE: usize = 5;

/// The boxes in one mask, or in each polygon of a file.
#[derive(Clone, Debug)]
pub struct Answer {
    pub(super) space: Space,
    pub(super) upright: Vec<Rect>,
    pub(super) inscribed: Vec<Result<Found>>,
    pub(super) notes: Vec<Note>,
}

/// What was searched.
#[derive(Clone, Debug)]
pub(super) enum Space {
    Cells(Box<FreeCells>),
    Polygons(Features),
}

/// The mask that an input gave, and how it came to be.
#[derive(Clone, Debug)]
pub struct FreeCells {
    /// The free and blocked cells.
    pub mask: Mask,
    /// What made cells free, in words.
    pub rule: String,
    /// The lines above a text grid that were taken for a heading, not counting blank ones.
    pub skipped_lines: usize,
    pub(super) place: Option<Place>,
    /// How its images were opened, and so how they are opened again.
    pub(super) decoding: image::Options,
    /// What an upright box had to be, and so what its crop has to be.
    pub(super) query: Option<Query>,
    /// Whether the request said which side of a turned box is its width.
    pub(super) names_width: bool,
}

impl Answer {
    /// The exact upright boxes in a mask, largest first. Polygons and turned boxes have none.
    pub fn upright(&self) -> &[Rect] {
        &self.upright
    }

    /// The search in each polygon, or why that polygon is refused. Turned boxes in a mask are one
    /// such search. Their notes are moved to [`Answer::notes`].
    pub fn inscribed(&self) -> &[Result<Found>] {
        &self.inscribed
    }

    /// The mask, unless the input was polygons.
    pub fn cells(&self) -> Option<&FreeCells> {
        match &self.space {
            Space::Cells(cells) => Some(cells),
            Space::Polygons(_) => None,
        }
    }

    /// All that the user should know, such as the guesses that were made.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The corners of the boxes: a list for each polygon, or one for a mask.
    pub(crate) fn corners(&self) -> Vec<Result<Vec<[Point; 4]>>> {
        if self.inscribed.is_empty() && self.cells().is_some() {
            return vec![Ok(self.upright.iter().map(|rect| rect.corners()).collect())];
        }
        self.inscribed
            .iter()
            .map(|found| found.as_ref().map(corners_of).map_err(Error::clone))
            .collect()
    }

    /// Writes the boxes with their polygons' properties, or in a raster's map units, and returns
    /// the notes on that.
    ///
    /// # Errors
    /// Writing fails.
    pub fn write(&self, notation: Notation, out: &mut dyn Write) -> Result<Vec<Note>> {
        let place = self.cells().and_then(|cells| cells.place.as_ref());
        let code = match place.and_then(|it| Some(&it.system.as_ref()?.name)) {
            Some(&Name::Epsg(code)) => Some(code.into()),
            _ => None,
        };
        let of_raster = Features::in_system(code);
        let features = features(self).unwrap_or(&of_raster);
        let writer = Writer { notation, features };
        writer.open(out)?;
        if let Some(cells) = self.cells() {
            let on_map = |corners| place.map_or(corners, |it| it.transform.corners(corners));
            let scale = place.map_or([1.0; 2], |it| it.scale(cells.size()));
            let boxes = self.corners().into_iter().flatten().flatten().map(on_map);
            writer.answer(0, Ok(&boxes.map(|it| measured(it, scale)).collect::<Vec<_>>()), out)?;
        } else {
            for (index, found) in self.inscribed.iter().enumerate() {
                writer.answer(index, found.as_ref().map(|found| &found.rectangles[..]), out)?;
            }
        }
        writer.close(out)?;
        let text = "the corners are in the raster's map units, and name no crs";
        let is_named = code.is_some() && notation == Notation::GeoJson;
        Ok(Vec::from_iter(place.filter(|_| !is_named).map(|_| Note::new(text))))
    }
}

impl FreeCells {
    /// Left, bottom, right and top of four corners, in map units, if the input has a place on
    /// the map.
    pub fn bounds(&self, corners: [[f64; 2]; 4]) -> Option<[f64; 4]> {
        self.place.as_ref().map(|place| place.transform.bounds(corners))
    }

    pub(super) fn size(&self) -> (usize, usize) {
        (self.mask.width(), self.mask.height())
    }

    /// Opens an image that must have the mask's size, or lie on its grid of the map. `work` is told
    /// the cell at the image's top left.
    pub(crate) fn with_image<T>(
        &self,
        input: &Input,
        progress: Progress,
        work: impl FnOnce(Image, [i64; 2]) -> Result<T>,
    ) -> Result<T> {
        let done = input.with_image(self.decoding, progress, |image| {
            let corner = match image.header.place().zip(self.place.as_ref()) {
                Some((own, first)) => own.corner_in(first, "the mask")?,
                None => check_same_size(image.header.upright_size(), self.size(), "the mask")
                    .map(|()| [0; 2])?,
            };
            work(image, corner)
        });
        done.map_err(|error| input.origin.blame(error))
    }
}

/// A box with the sizes that its corners give, where a unit along each axis measures `scale`.
fn measured(corners @ [a, b, c, d]: [Point; 4], scale: [f64; 2]) -> Rectangle {
    let [across, down] = [b, d].map(|end| [0, 1].map(|i| (end[i] - a[i]) * scale[i]));
    let angle = 90.0 - (90.0 - across[1].atan2(across[0]).to_degrees()).rem_euclid(180.0);
    let (center, area) = ([0, 1].map(|i| a[i].midpoint(c[i])), cross(across, down).abs());
    let (width, height) = (length(across), length(down));
    Rectangle { corners, center, width, height, angle, area, bound: area }
}

fn corners_of(found: &Found) -> Vec<[Point; 4]> {
    found.rectangles.iter().map(|rectangle| rectangle.corners).collect()
}

/// The features that an answer is for, unless it is for a mask.
pub fn features(answer: &Answer) -> Option<&Features> {
    match &answer.space {
        Space::Cells(_) => None,
        Space::Polygons(features) => Some(features),
    }
}

/// Why the first few bad polygons are refused, for a front end that has no place for each.
pub fn refusals(answer: &Answer) -> Vec<Note> {
    let errors = answer.inscribed.iter().filter_map(|found| found.as_ref().err());
    first_few(errors.map(|error| error.note().clone()).collect())
}

pub(super) fn first_few(mut notes: Vec<Note>) -> Vec<Note> {
    if let more @ 1.. = notes.len().saturating_sub(MOST_NOTES_ALIKE) {
        notes.truncate(MOST_NOTES_ALIKE);
        notes.push(Note::new(format!("and likewise for {more} more")));
    }
    notes
}
