//! From images, text grids and arrays to the cells that are free in all of them.

use super::free::{Classifier, Layer};
use super::grid::{self, Grid};
use super::options::Options;
use crate::base::pace::{Pace, Progress};
use crate::base::text::Text;
use crate::image::geo::Place;
use crate::image::{Image, check_same_size};
use crate::{Error, Hint, Note, Result, Setting};

/// A note is not said again while it is among the last so many. Every page may have the same.
const RECENT_NOTES: usize = 16;

/// One or more layers, of which it keeps the cells that are free in all.
#[derive(Clone, Debug)]
pub struct Stack {
    /// In the cells of the first.
    pub(super) layer: Layer,
    pub(super) skipped_lines: usize,
    pub(super) place: Option<Place>,
    /// Whether the place is that of the first, so that others can be laid on it.
    is_placed: bool,
}

impl From<Layer> for Stack {
    fn from(layer: Layer) -> Self {
        Self { layer, skipped_lines: 0, place: None, is_placed: false }
    }
}

impl Stack {
    pub(super) fn of_text(text: &Text, options: &Options, progress: Progress) -> Result<Self> {
        let Grid { layer, skipped_lines } = grid::read(text, options, progress)?;
        Ok(Self { skipped_lines, ..layer.into() })
    }

    /// All the pages of an image. Unless a stack is `wanted`, it must have only one.
    pub(super) fn of_image(mut image: Image, options: &Options, is_wanted: bool) -> Result<Self> {
        let pages = image.header.pages;
        if pages > 1 && !is_wanted {
            let hint = Hint::new(Setting::Common, "{} finds the box that is free in all");
            return Err(Error::invalid(format!("this is a stack of {pages} pages")).with_hint(hint));
        }
        let mut stack = Self::of_page(&mut image, options)?;
        // A crop cuts the same pixels from every page.
        let is_placed = std::mem::take(&mut stack.is_placed);
        let is_blank = |stack: &Self| stack.layer.alone.mask.count_free() == 0;
        let mut blank = Vec::from_iter((pages > 1 && is_blank(&stack)).then_some(1));
        for number in 2..=pages {
            let mut add_page = || {
                image.next_page()?;
                let page = Self::of_page(&mut image, options)?;
                blank.extend(is_blank(&page).then_some(number));
                stack.merge(page)
            };
            add_page().map_err(|error| error.within(format_args!("page {number}")))?;
        }
        // One blank page would otherwise leave no box, and no reason for it.
        if (1..pages).contains(&blank.len()) && stack.layer.settled().mask.count_free() == 0 {
            let (first, count) = (blank[0], blank.len());
            stack.layer.notes.push(Note::new(format!(
                "no cell is free in {count} of the {pages} pages, first in page {first}"
            )));
        }
        Ok(Self { is_placed, ..stack })
    }

    fn of_page(image: &mut Image, options: &Options) -> Result<Self> {
        let header = image.header.clone();
        let mut classifier =
            Classifier::new(&options.rule, &header.layout, header.width, options.max_cells)?;
        if header.interlaced {
            classifier.expect_any_order(header.height)?;
        }
        image.decode(&mut |line, row| classifier.push(line, header.layout.sample, row))?;
        let mut layer = classifier.finish(&mut Pace::new(&mut || image.is_stopped()))?;
        if let Some(valid) = image.valid_pixels()? {
            layer.keep_only(&valid)?;
        }
        let mut is_stopped = || image.is_stopped();
        let pace = &mut Pace::new(&mut is_stopped);
        layer.change_masks(|mask| header.orientation.turn_mask(mask, pace))?;
        let place = header.place();
        layer.notes.extend(header.notes);
        Ok(Self { is_placed: place.is_some(), place, ..layer.into() })
    }

    /// Rasters with a place on the map are matched by it, and all others cell by cell.
    pub(super) fn merge(&mut self, mut other: Self) -> Result<()> {
        const FIRST: &str = "the first of the stack";
        let (size, other_size) = (self.layer.size(), other.layer.size());
        let places = other.place.as_ref().zip(self.place.as_ref());
        match places.map(|(own, first)| own.corner_in(first, FIRST)).transpose()? {
            Some(corner) if self.is_placed && (corner, other_size) != ([0, 0], size) => {
                other.layer.change_masks(|mask| mask.placed(corner, size))?;
                let meets =
                    |at: i64, own: usize, first: usize| -(own as i64) < at && at < first as i64;
                if !(meets(corner[0], other_size.0, size.0)
                    && meets(corner[1], other_size.1, size.1))
                {
                    other
                        .layer
                        .notes
                        .push(Note::new("some of the rasters do not overlap the first"));
                }
            }
            None | Some([0, 0]) => check_same_size(other_size, size, FIRST)?,
            Some(_) => {
                return Err(Error::invalid(
                    "this lies elsewhere on the map than another layer, which only a file can, \
                     and only if the first file has a place",
                ));
            }
        }
        self.layer.merge(&other.layer)?;
        add_new(&mut self.layer.notes, other.layer.notes);
        self.skipped_lines += other.skipped_lines;
        if let Some(place) = other.place {
            // The first to name a system names it for all.
            let first = self.place.get_or_insert(Place { system: None, ..place });
            first.system = first.system.take().or(place.system);
        }
        Ok(())
    }
}

pub(super) fn add_new(notes: &mut Vec<Note>, more: impl IntoIterator<Item = Note>) {
    for note in more {
        if !notes.iter().rev().take(RECENT_NOTES).any(|earlier| *earlier == note) {
            notes.push(note);
        }
    }
}

/// Reads any text grid by the default rule.
#[cfg(feature = "problems")]
pub fn read_text(text: &Text) -> Result<(crate::engines::mask::Mask, Vec<Note>)> {
    let layer = Stack::of_text(text, &Options::default(), &mut |_| false)?.layer;
    Ok((layer.alone.mask, layer.notes))
}
