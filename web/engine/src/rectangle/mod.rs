//! The largest rectangles in an image, a mask or polygons.

mod options;
mod source;

use gridwright::draw::in_memory;
use gridwright::mask::{Reading, Rect};
use gridwright::polygon::{Features, Found, Polygon, Rectangle};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::error::{PageError, Result, remark};
use crate::host::Host;
use options::{Input, Wanted};
use source::Source;

/// For each search at an angle. It then gives the best so far.
const TIME_LIMIT_MS: f64 = 10_000.0;

#[derive(Deserialize, Tsify)]
pub struct RectangleRequest {
    input: Input,
    wanted: Wanted,
}

#[derive(Deserialize, Tsify)]
pub struct CropRequest {
    input: Input,
    wanted: Wanted,
    as_png: bool,
}

#[derive(Serialize, Tsify)]
pub struct Boxes {
    scene: Scene,
    boxes: Vec<FoundBox>,
    notes: Vec<String>,
    geojson: String,
}

#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Scene {
    Mask {
        width: usize,
        height: usize,
        free: u64,
        rule: String,
    },
    /// The SVG has the boxes in it.
    Map {
        svg: String,
        is_lonlat: bool,
    },
}

#[derive(Serialize, Tsify)]
pub struct FoundBox {
    /// Its feature, if there are several.
    name: Option<String>,
    corners: [[f64; 2]; 4],
    width: f64,
    height: f64,
    angle: f64,
    area: f64,
    /// No box that fits has more area.
    bound: f64,
}

/// SVG documents.
#[derive(Serialize, Tsify)]
pub struct Backdrop {
    photo: Option<String>,
    mask: Option<String>,
    is_image: bool,
}

#[derive(Serialize, Tsify)]
pub struct Crop {
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    bytes: Vec<u8>,
    notes: Vec<String>,
}

impl From<&Rect> for FoundBox {
    fn from(rect: &Rect) -> Self {
        let [x, y, width, height] = [rect.x, rect.y, rect.width, rect.height].map(|it| it as f64);
        let corners = [[x, y], [x + width, y], [x + width, y + height], [x, y + height]];
        let area = width * height;
        Self { name: None, corners, width, height, angle: 0.0, area, bound: area }
    }
}

impl From<&Rectangle> for FoundBox {
    fn from(&Rectangle { corners, width, height, angle, area, bound, .. }: &Rectangle) -> Self {
        Self { name: None, corners, width, height, angle, area, bound }
    }
}

#[wasm_bindgen]
pub fn rectangles(request: Ts<RectangleRequest>, host: &Host) -> Result<Ts<Boxes>> {
    let RectangleRequest { input, wanted } = request.to_rust()?;
    let boxes = input.with_source(host, |source| match source {
        Source::Mask(reading) => in_mask(reading.clone(), &wanted, host),
        Source::Polygons(features) => in_polygons(features, &wanted, host),
    })?;
    Ok(boxes.into_ts()?)
}

#[wasm_bindgen]
pub fn backdrop(input: Ts<Input>, host: &Host) -> Result<Ts<Backdrop>> {
    let input = input.to_rust()?;
    let backdrop = input.with_source(host, |source| {
        let Source::Mask(Reading { mask, .. }) = source else {
            return Ok(Backdrop { photo: None, mask: None, is_image: false });
        };
        let bytes = input.bytes(host);
        Ok(Backdrop {
            photo: in_memory::photo(&bytes, &input.reader()?, mask)?,
            mask: Some(in_memory::mask(mask)?),
            is_image: in_memory::is_image(&bytes)?,
        })
    })?;
    Ok(backdrop.into_ts()?)
}

/// The image, cut to its first upright box.
#[wasm_bindgen]
pub fn crop(request: Ts<CropRequest>, host: &Host) -> Result<Ts<Crop>> {
    let CropRequest { input, wanted, as_png } = request.to_rust()?;
    let part = input.with_source(host, |source| match source {
        Source::Mask(reading) => {
            Ok(reading.mask.boxes_until(wanted.upright()?, 1, || false)?.pop())
        }
        Source::Polygons(_) => Ok(None),
    })?;
    let part = part.ok_or_else(|| PageError::new("there is no box to cut out"))?;
    let progress = &mut host.meter("Cropping");
    let (bytes, notes) =
        in_memory::crop(&input.bytes(host), &input.reader()?, part, as_png, progress)?;
    Ok(Crop { bytes, notes: notes.iter().map(remark).collect() }.into_ts()?)
}

fn in_mask(mut reading: Reading, wanted: &Wanted, host: &Host) -> Result<Boxes> {
    let mut notes = Vec::new();
    let boxes: Vec<FoundBox> = if wanted.angle == Some(0.0) {
        reading.find(wanted.upright()?, wanted.top, || false)?.iter().map(Into::into).collect()
    } else {
        let outline = Polygon::from_mask(&reading.mask, wanted.margin)?;
        let found = search(&outline, wanted.turned()?, wanted.top, host)?;
        notes.extend(notes_on(&found));
        found.rectangles.iter().map(Into::into).collect()
    };
    notes.extend(reading.remarks().iter().map(remark));
    let corners: Vec<_> = boxes.iter().map(|it| in_memory::on_map(&reading, it.corners)).collect();
    if corners.first() != boxes.first().map(|it| &it.corners) {
        notes.push("the GeoJSON is in the raster's map units, and names no crs".into());
    }
    let mask = &reading.mask;
    let scene = Scene::Mask {
        width: mask.width(),
        height: mask.height(),
        free: mask.count_free(),
        rule: reading.rule(),
    };
    Ok(Boxes {
        scene,
        boxes,
        notes,
        geojson: in_memory::geojson(&Features::default(), &[Ok(corners)])?,
    })
}

fn in_polygons(features: &Features, wanted: &Wanted, host: &Host) -> Result<Boxes> {
    let query = wanted.turned()?;
    let count = features.polygons().len();
    let mut meter = host.meter("Searching");
    let mut answers = Vec::new();
    let mut boxes = Vec::new();
    let mut notes: Vec<_> = features.note().into_iter().map(remark).collect();
    for (index, polygon) in features.polygons().enumerate() {
        meter(index as f64 / count as f64);
        let name = (count > 1).then(|| in_memory::title(features, index));
        let named =
            |note: &String| name.as_ref().map_or(String::new(), |name| format!("{name}: ")) + note;
        let answer = polygon.and_then(|polygon| search(&polygon, query, wanted.top, host));
        match &answer {
            Ok(found) => {
                notes.extend(notes_on(found).iter().map(named));
                boxes.extend(
                    found.rectangles.iter().map(|it| FoundBox { name: name.clone(), ..it.into() }),
                );
            }
            Err(error) if count == 1 => return Err(error.clone().into()),
            Err(error) => notes.push(named(&error.to_string())),
        }
        answers.push(answer.map(|found| found.rectangles.iter().map(|it| it.corners).collect()));
    }
    let (svg, is_lonlat) = in_memory::map(features, &answers)?;
    let scene = Scene::Map { svg, is_lonlat };
    Ok(Boxes { scene, boxes, notes, geojson: in_memory::geojson(features, &answers)? })
}

fn search(
    polygon: &Polygon,
    query: gridwright::polygon::Query,
    top: usize,
    host: &Host,
) -> Result<Found, gridwright::Error> {
    let end = host.now() + TIME_LIMIT_MS;
    polygon.largest_until(query, top, || host.now() > end)
}

fn notes_on(found: &Found) -> Vec<String> {
    let late = (!found.is_complete).then(|| "the search stopped at the time limit".into());
    found.notes.iter().map(remark).chain(late).collect()
}
