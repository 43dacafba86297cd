//! Finds a TIFF's pages among its directories, which may be overviews, thumbnails and masks too.

use std::collections::HashSet;

use super::names::*;
use super::ome;
use crate::image::errors::{damaged, unsupported};
use crate::image::source::Source;
use crate::image::tags::{Dialect, Tags};
use crate::{Error, Note, Result};

#[derive(Clone, Copy)]
pub struct Page {
    pub offset: u64,
    size: [u64; 2],
    /// How many pictures this one directory describes.
    pub planes: u64,
    /// The directory of its mask.
    pub mask: Option<u64>,
    pub has_overviews: bool,
}

/// What it takes to tell a directory's role.
const ROLE: [u16; 6] = [SUBFILE_TYPE, WIDTH, HEIGHT, SUB_DIRECTORIES, IMAGE_DEPTH, PHOTOMETRIC];

struct Directory {
    offset: u64,
    role: u64,
    size: [u64; 2],
    depth: u64,
    has_children: bool,
}

pub fn list(source: &mut dyn Source, dialect: Dialect, first: u64) -> Result<Vec<Page>> {
    let directories = directories(source, dialect, first)?;
    let page = |it: &Directory| Page {
        offset: it.offset,
        size: it.size,
        planes: it.depth,
        mask: None,
        has_overviews: it.has_children,
    };
    let mut pages = Vec::new();
    for directory in &directories {
        if directory.role & (REDUCED | MASK) == 0 {
            pages.push(page(directory));
        } else if directory.role & MASK != 0
            && let Some(last) = pages.last_mut().filter(|last| last.size == directory.size)
        {
            last.mask.get_or_insert(directory.offset);
        } else if let Some(last) = pages.last_mut() {
            last.has_overviews = true;
        }
    }
    if pages.is_empty() {
        pages.push(page(directories.first().ok_or_else(|| damaged("TIFF", "it has no pages"))?));
    }
    if let [only @ Page { planes: 1, .. }] = &mut pages[..] {
        only.planes = planes_in_a_row(&dialect.read(source, only.offset, |_| true)?.0)?;
    }
    Ok(pages)
}

/// Leaves only pages of one size. An OME-TIFF declares that one of another size starts a new
/// series, such as a slide's label. Elsewhere nothing says which pages are meant.
pub fn keep_first_series(pages: &mut Vec<Page>, description: &str) -> Result<Option<Note>> {
    let Some(other) = pages.iter().position(|page| page.size != pages[0].size) else {
        return Ok(None);
    };
    let [first, this] = [0, other].map(|i| format!("{} × {}", pages[i].size[0], pages[i].size[1]));
    let number = other + 1;
    let take_out = |page| format!("`gdal_translate GTIFF_DIR:{page}:IN out.tif`");
    if !ome::is_in(description) {
        return Err(Error::invalid(format!(
            "page {number}: this is {this}, but the first of the stack is {first}; take out one \
             page, as with {}, or pass its array from Python",
            take_out(1)
        )));
    }
    pages.truncate(other);
    Ok(Some(Note::new(format!(
        "the pages from {number} on are not read, since a series of {this} starts there; {} takes \
         out that page",
        take_out(number)
    ))))
}

/// The chain of directories. Those that hang from a thumbnail follow it, since one is the image.
fn directories(source: &mut dyn Source, dialect: Dialect, first: u64) -> Result<Vec<Directory>> {
    let mut directories = Vec::new();
    let mut seen = HashSet::new();
    let mut waiting = vec![first];
    while let Some(offset) = waiting.pop() {
        if offset == 0 {
            continue;
        }
        if !seen.insert(offset) {
            return Err(damaged("TIFF", "its pages form a loop"));
        }
        let (tags, next) = dialect.read(source, offset, |tag| ROLE.contains(&tag))?;
        let mut role = tags.number(SUBFILE_TYPE).unwrap_or(0);
        if tags.number(PHOTOMETRIC) == Some(TRANSPARENCY_MASK) {
            role |= MASK;
        }
        // The list of those that hang from a directory may repeat their own chain.
        if waiting.last() != Some(&next) {
            waiting.push(next);
        }
        if role & REDUCED != 0 {
            waiting.extend(
                tags.numbers(SUB_DIRECTORIES).into_iter().rev().map(|offset| offset as u64),
            );
        }
        let size = [WIDTH, HEIGHT].map(|tag| tags.number(tag).unwrap_or(0));
        directories.push(Directory {
            offset,
            role,
            has_children: tags.fields.contains_key(&SUB_DIRECTORIES),
            size,
            depth: tags.number(IMAGE_DEPTH).unwrap_or(1).max(1),
        });
    }
    Ok(directories)
}

/// ImageJ, MetaMorph and tifffile can put a whole stack behind the first picture's pixels.
fn planes_in_a_row(tags: &Tags) -> Result<u64> {
    let text = tags.text(DESCRIPTION).unwrap_or_default();
    let images = || text.lines().find_map(|line| line.strip_prefix("images=")?.trim().parse().ok());
    let shaped = || {
        let json: serde_json::Value = serde_json::from_str(&text).ok()?;
        let shape = json["shape"].as_array().filter(|_| json["truncated"] == true)?;
        let samples = shape.iter().try_fold(1u64, |all, len| all.checked_mul(len.as_u64()?))?;
        [WIDTH, HEIGHT, SAMPLES]
            .iter()
            .try_fold(samples, |rest, &tag| rest.checked_div(tags.number(tag).unwrap_or(1)))
    };
    let dated = tags.numbers(PLANE_DATES).len() as u64 / 2;
    let planes =
        if text.starts_with("ImageJ=") { images() } else { shaped() }.unwrap_or(dated).max(1);
    if planes > 1 && tags.number(COMPRESSION).unwrap_or(UNCOMPRESSED) != UNCOMPRESSED {
        return Err(unsupported(format!("a compressed stack of {planes} planes in one directory")));
    }
    Ok(planes)
}
