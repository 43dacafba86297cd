//! Masks from images, arrays and text.

mod grid;
pub mod image;
mod reader;
pub mod rule;
mod source;

pub use grid::Cells;
pub use reader::Reader;
pub use source::Source;

use self::image::{Format, Image};
use self::rule::{Classifier, Kind, Rule};
use super::text::Text;
use crate::mask::Mask;
use crate::{Error, Result};

/// How to read a mask.
#[derive(Clone, Debug)]
pub struct Options {
    pub rule: Rule,
    /// Whether the first line of a text grid is a header, if the user has said.
    pub header: Option<bool>,
    pub cells: Option<Cells>,
    /// Whether several pages may stand for the cells that are free in all of them.
    pub stack: bool,
    pub max_cells: u64,
}

impl Default for Options {
    fn default() -> Self {
        let (rule, max_cells) = (Rule::default(), Mask::MAX_CELLS);
        Self { rule, header: None, cells: None, stack: false, max_cells }
    }
}

/// A mask, and how it came to be. Made by [`Reader`].
#[derive(Clone, Debug)]
pub struct Reading {
    /// The free and blocked cells.
    pub mask: Mask,
    /// The lines above a text grid that were taken for a heading, not counting blank ones.
    pub skipped_lines: usize,
    /// What the user should know about the guesses that were made.
    pub notes: Vec<String>,
    /// One entry, unless the layers of a stack differ.
    rules: Vec<String>,
    holes_filled: bool,
    /// Pixels were blocked for being near the background, as a shadow may be.
    pub(crate) blocks_shadows: bool,
}

impl Reading {
    /// What made cells free, in words.
    pub fn rule(&self) -> String {
        self.rules.join("; ") + if self.holes_filled { ", holes filled" } else { "" }
    }

    #[doc(hidden)]
    pub fn new(mask: Mask, rule: &str) -> Self {
        let (notes, rules) = (Vec::new(), vec![rule.into()]);
        Self { mask, skipped_lines: 0, notes, rules, holes_filled: false, blocks_shadows: false }
    }

    #[doc(hidden)]
    pub fn fill_holes(&mut self) {
        self.mask.fill_holes();
        (self.holes_filled, self.blocks_shadows) = (true, false);
    }

    /// Keeps the cells that are free in `layer` too.
    #[doc(hidden)]
    pub fn intersect(&mut self, layer: &Self) -> Result<()> {
        let size = |mask: &Mask| format!("{} × {}", mask.width(), mask.height());
        self.mask.intersect(&layer.mask).map_err(|_| {
            let (this, first) = (size(&layer.mask), size(&self.mask));
            Error::invalid(format!("this is {this}, but the first of the stack is {first}"))
        })?;
        self.rules.extend_from_slice(&layer.rules);
        self.rules.sort();
        self.rules.dedup();
        self.skipped_lines += layer.skipped_lines;
        self.blocks_shadows |= layer.blocks_shadows;
        Ok(())
    }
}

/// Is told the share of the input that has been read, from 0 to 1, and says whether to stop.
pub type Progress<'a> = &'a mut dyn FnMut(f64) -> bool;

/// Reads whatever format the content shows.
pub fn read(source: &mut Source, options: &Options, progress: Progress) -> Result<Reading> {
    if Format::of(source)?.is_none() {
        return grid::read(&source.text()?, options, progress);
    }
    let mut image = Image::open(source, options.max_cells)?.with_progress(progress);
    let pages = image.header.pages;
    if pages > 1 && !options.stack {
        return Err(Error::invalid(format!(
            "this TIFF is a stack of {pages} pages; --common finds the box that is free in all"
        )));
    }
    let mut reading = read_page(&mut image, options)?;
    for page in 1..pages {
        image
            .next_page()
            .and_then(|()| read_page(&mut image, options))
            .and_then(|layer| reading.intersect(&layer))
            .map_err(|error| error.within(format_args!("page {}", page + 1)))?;
    }
    Ok(reading)
}

fn read_page(image: &mut Image, options: &Options) -> Result<Reading> {
    let header = image.header.clone();
    let mut classifier =
        Classifier::new(&options.rule, &header.layout, header.width, options.max_cells)?;
    if header.interlaced {
        classifier.expect_any_order(header.height)?;
    }
    let mut has_shades = header.layout.palette.len() > 2;
    image.decode(&mut |line, row| {
        // A sample of the rows tells a photo from a two-tone mask.
        if !has_shades && line.y % 16 == header.height / 2 % 16 {
            has_shades = row.iter().fold(false, |found, byte| found | (2..255).contains(byte));
        }
        classifier.push(line, header.layout.sample, row)
    })?;
    let mut reading = classifier.finish()?;
    reading.mask = header.orientation.turn_mask(reading.mask)?;
    reading.notes.extend(header.notes);
    reading.blocks_shadows &= has_shades && header.layout.kind != Kind::Numbers;
    Ok(reading)
}

/// Reads any text grid by the default rule, and returns it with the notes for the user.
pub fn read_text(text: &Text) -> Result<(Mask, Vec<String>)> {
    let reading = grid::read(text, &Options::default(), &mut |_| false)?;
    Ok((reading.mask, reading.notes))
}
