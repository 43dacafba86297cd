//! What GDAL knows of a raster besides its pixels: its place, its no-data and its metadata.
//!
//! In any format, that is held as the tags of a GeoTIFF. The files beside a raster are taken into
//! them, and a crop that is no TIFF gets them back out as such files.

mod items;
mod place;
mod system;
mod wkt;

use std::collections::{BTreeMap, BTreeSet};

pub use items::{Item, unescaped};
pub use place::{Place, Transform};
pub use system::{Name, System};

use self::system::{GEO_KEYS, GEO_TEXT};
use super::layout::{Layout, Sample};
use super::tags::{Field, Tags};
use crate::base::text::quote;
use crate::engines::mask::{Mask, Rect};
use crate::{Error, Result};

const PIXEL_SCALE: u16 = 33550;
const TIE_POINTS: u16 = 33922;
const MODEL_TRANSFORMATION: u16 = 34264;
const GDAL_METADATA: u16 = 42112;
pub const NO_DATA: u16 = 42113;
const RATIONAL_POLYNOMIALS: u16 = 50844;

const NO_DATA_COLOUR: &str = "NODATA_VALUES";

/// What the files beside a raster say of its first page.
#[derive(Clone, Debug, Default)]
pub struct Beside {
    /// These outrank the file's own.
    pub no_data: Option<String>,
    /// Only where the bands differ in it, which no tag of a TIFF can say.
    pub no_data_by_band: BTreeMap<usize, String>,
    pub transform: Option<Transform>,
    /// Each is x and y in pixels, and then east, north and height.
    pub control_points: Vec<[f64; 5]>,
    pub system: Option<System>,
    pub polynomials: Option<Vec<f64>>,
    pub items: Vec<Item>,
    /// These two count only where the file has none.
    pub world: Option<Transform>,
    pub mask: Option<Mask>,
    /// The names of what they hold besides.
    pub others: Vec<&'static str>,
}

#[derive(Clone, Default)]
pub struct Geo(pub Tags);

fn is_of_place(tag: u16) -> bool {
    let of_pixels = [PIXEL_SCALE, TIE_POINTS, MODEL_TRANSFORMATION, RATIONAL_POLYNOMIALS];
    of_pixels.contains(&tag) || (GEO_KEYS..=GEO_TEXT).contains(&tag)
}

impl Geo {
    pub fn take_from(tags: &mut Tags) -> Self {
        let is_ours =
            |&(tag, _): &(u16, _)| is_of_place(tag) || matches!(tag, GDAL_METADATA | NO_DATA);
        let fields;
        (fields, tags.fields) = std::mem::take(&mut tags.fields).into_iter().partition(is_ours);
        Self(Tags { fields, ..Tags::default() })
    }

    /// Where a pixel's corner lies, from its whole coordinates.
    fn corner(&self) -> f64 {
        if system::is_of_points(&self.0) { -0.5 } else { 0.0 }
    }

    pub fn place(&self) -> Option<Place> {
        let transform = stored(&self.0)?.moved_to(self.corner(), self.corner());
        transform.is_valid().then(|| Place { transform, system: System::of_keys(&self.0) })
    }

    fn items(&self) -> Vec<Item> {
        self.0.text(GDAL_METADATA).and_then(|text| items::read(&text)).unwrap_or_default()
    }

    fn set_items(&mut self, items: &[Item]) {
        self.0.fields.remove(&GDAL_METADATA);
        if !items.is_empty() {
            self.0.set(GDAL_METADATA, Field::text(&items::write(items)));
        }
    }

    /// Tells a layout what is declared here.
    pub fn describe(&self, layout: &mut Layout) -> Result<()> {
        let value = |text: &str| no_data(text, layout.sample);
        let text = self.0.text(NO_DATA).filter(|text| !text.trim().is_empty());
        layout.no_data = text.as_deref().map(value).transpose()?;
        let is_colour = |it: &Item| it.name == NO_DATA_COLOUR && it.band.is_none();
        let colour = self.items().into_iter().find(is_colour).unwrap_or_default().value;
        // GDAL passes over a list of another length.
        if colour.split_whitespace().count() == layout.channels() {
            layout.no_data_colour = colour.split_whitespace().map(value).collect::<Result<_>>()?;
        }
        layout.is_map = self.0.fields.keys().copied().any(is_of_place);
        Ok(())
    }

    /// As GDAL does for the transparent colour of a PNG.
    pub fn declare_missing(&mut self, pixel: &[f64]) {
        let value = Vec::from_iter(pixel.iter().map(f64::to_string)).join(" ");
        if pixel.len() == 1 {
            return self.0.set(NO_DATA, Field::text(&value));
        }
        let colour = Item { name: NO_DATA_COLOUR.into(), value, ..Item::default() };
        self.set_items(&[self.items(), vec![colour]].concat());
    }

    pub fn take_in(&mut self, beside: &Beside) {
        let (shift, mut items, tags) = (-self.corner(), self.items(), &mut self.0);
        let has_place =
            [TIE_POINTS, MODEL_TRANSFORMATION].iter().any(|it| tags.fields.contains_key(it));
        if let Some(transform) = beside.transform.or(beside.world.filter(|_| !has_place)) {
            let Transform { east: [a, b, c], north: [d, e, f] } = transform.moved_to(shift, shift);
            tags.fields
                .retain(|&tag, _| !matches!(tag, PIXEL_SCALE | TIE_POINTS | MODEL_TRANSFORMATION));
            // More programs read the first form.
            if (b, d) == (0.0, 0.0) && e < 0.0 {
                tags.set(PIXEL_SCALE, Field::doubles(&[a, -e, 0.0]));
                tags.set(TIE_POINTS, Field::doubles(&[0.0, 0.0, 0.0, c, f, 0.0]));
            } else {
                let matrix = [[a, b, 0.0, c], [d, e, 0.0, f], [0.0; 4], [0.0, 0.0, 0.0, 1.0]];
                tags.set(MODEL_TRANSFORMATION, Field::doubles(matrix.as_flattened()));
            }
        }
        if beside.transform.is_none() && !beside.control_points.is_empty() {
            let tie =
                |&[x, y, east, north, up]: &[f64; 5]| [x - shift, y - shift, 0.0, east, north, up];
            tags.fields.retain(|&tag, _| !matches!(tag, PIXEL_SCALE | MODEL_TRANSFORMATION));
            tags.set(
                TIE_POINTS,
                Field::doubles(&Vec::from_iter(beside.control_points.iter().flat_map(tie))),
            );
        }
        beside.system.as_ref().inspect(|system| system.write_to(tags));
        tags.fields.extend(
            beside.polynomials.as_ref().map(|it| (RATIONAL_POLYNOMIALS, Field::doubles(it))),
        );
        tags.fields.extend(beside.no_data.as_ref().map(|it| (NO_DATA, Field::text(it))));
        if !beside.items.is_empty() {
            let key = |it: &Item| (it.name.clone(), it.domain.clone(), it.band);
            let new: BTreeSet<_> = beside.items.iter().map(key).collect();
            items.retain(|it| !new.contains(&key(it)));
            self.set_items(&[&items[..], &beside.items].concat());
        }
    }

    /// For a format that has no tags.
    pub fn into_beside(self) -> Beside {
        let (place, system) = (self.place(), System::of_keys(&self.0));
        let ties = if place.is_none() { self.0.numbers(TIE_POINTS) } else { Vec::new() };
        let point = |&[x, y, _, east, north, up]: &[f64; 6]| {
            [x - self.corner(), y - self.corner(), east, north, up]
        };
        let others = [
            ("coordinate system", matches!(system, Some(System { name: Name::Keys(_), .. }))),
            ("vertical datum", system::has_heights(&self.0)),
        ];
        Beside {
            no_data: self.0.text(NO_DATA),
            transform: place.map(|it| it.transform),
            control_points: ties.as_chunks().0.iter().map(point).collect(),
            system,
            polynomials: Some(self.0.numbers(RATIONAL_POLYNOMIALS)).filter(|it| !it.is_empty()),
            items: self.items().into_iter().filter(|it| it.domain != "IMAGE_STRUCTURE").collect(),
            others: others.into_iter().filter(|it| it.1).map(|it| it.0).collect(),
            ..Beside::default()
        }
    }

    /// Returns whether it had one.
    pub fn drop_place(&mut self) -> bool {
        let before = self.0.fields.len();
        self.0.fields.retain(|&tag, _| !is_of_place(tag));
        self.0.fields.len() < before
    }

    /// Moves the origin to the top left of `part`, and drops what was counted in the whole.
    pub fn follow_crop(&mut self, part: Rect) {
        let mut items = self.items();
        if items.extract_if(.., |it| it.name.starts_with("STATISTICS_")).count() > 0 {
            self.set_items(&items);
        }
        move_origin(&mut self.0, part);
    }
}

/// As GDAL reads it.
pub fn no_data(text: &str, sample: Sample) -> Result<f64> {
    // Microsoft's C library has its own spellings.
    let value = match text.trim() {
        text if ["#QNAN", "#SNAN", "#IND", "nan("].iter().any(|name| text.contains(name)) => {
            f64::NAN
        }
        text if text.contains("#INF") => {
            f64::INFINITY.copysign(if text.starts_with('-') { -1.0 } else { 1.0 })
        }
        number => number.replace(',', ".").parse().map_err(|_| {
            Error::invalid(format!("the no-data value {} is no number", quote(number)))
        })?,
    };
    // The greatest float is often written with too few digits.
    let greatest = f64::from(f32::MAX);
    let is_greatest = sample == Sample::F32 && (value.abs() / greatest - 1.0).abs() < 2e-6;
    Ok(if is_greatest { greatest.copysign(value) } else { value })
}

fn stored(tags: &Tags) -> Option<Transform> {
    match (
        &tags.numbers(PIXEL_SCALE)[..],
        &tags.numbers(TIE_POINTS)[..],
        &tags.numbers(MODEL_TRANSFORMATION)[..],
    ) {
        (&[across, down, ..], &[x, y, _, east, north, _, ..], _)
            if across != 0.0 && down != 0.0 =>
        {
            // GDAL takes north for up, whatever the sign.
            let north = [0.0, -down.abs(), north];
            Some(Transform { east: [across, 0.0, east], north }.moved_to(-x, -y))
        }
        (_, _, &[a, b, _, c, d, e, _, f, ..]) => {
            Some(Transform { east: [a, b, c], north: [d, e, f] })
        }
        _ => None,
    }
}

fn move_origin(tags: &mut Tags, part: Rect) {
    let (x, y) = (part.x as f64, part.y as f64);
    let moved = stored(tags).map(|transform| transform.moved_to(x, y));
    let mut change = |tag, change: &dyn Fn(&mut [f64])| {
        let mut numbers = tags.numbers(tag);
        change(&mut numbers);
        tags.fields.entry(tag).and_modify(|field| *field = Field::doubles(&numbers));
    };
    change(TIE_POINTS, &|numbers| match (moved, numbers) {
        (Some(moved), point @ [_, _, _, _, _, _]) => {
            point[..2].fill(0.0);
            point[3..5].copy_from_slice(&[moved.east[2], moved.north[2]]);
        }
        // Control points stay where they are on the map.
        (_, points) => points
            .chunks_exact_mut(6)
            .for_each(|point| (point[0], point[1]) = (point[0] - x, point[1] - y)),
    });
    change(MODEL_TRANSFORMATION, &|matrix| {
        matrix.chunks_exact_mut(4).for_each(|row| row[3] += row[0] * x + row[1] * y);
    });
    change(RATIONAL_POLYNOMIALS, &|terms| {
        if let [_, _, line_offset, sample_offset, ..] = terms {
            *line_offset -= y;
            *sample_offset -= x;
        }
    });
}
