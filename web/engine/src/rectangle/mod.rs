//! The largest rectangles in an image, a mask or polygons.

mod source;

use std::io::Cursor;

use gridwright::boxes::{self, Answer, Format, InputKind, Notation, Picture};
use gridwright::mask::Rect;
use gridwright::polygon::Rectangle;
use gridwright::unstable::boxes::{self as steps, features};
use gridwright::unstable::{Message, Setting, worded};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::error::{Result, label};
use crate::host::Host;
use source::{Input, Settings};

/// So many features get a map of their own.
const MOST_CLOSE_UPS: usize = 200;

#[derive(Deserialize, Tsify)]
pub struct RectangleRequest {
    input: Input,
    wanted: Settings,
}

#[derive(Deserialize, Tsify)]
pub struct CropRequest {
    input: Input,
    wanted: Settings,
    as_png: bool,
    /// What the crop will be called.
    name: String,
}

#[derive(Serialize, Tsify)]
pub struct Boxes {
    scene: Scene,
    boxes: Vec<FoundBox>,
    notes: Vec<String>,
    /// Why features have no box.
    refusals: Vec<String>,
    geojson: String,
    /// What to know about the GeoJSON.
    geojson_notes: Vec<String>,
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
        /// The title and the SVG of each, if there are several features.
        close_ups: Vec<(String, String)>,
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
    /// West, south, east and north, in a raster that has a place on the map.
    on_map: Option<[f64; 4]>,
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
    side_files: Vec<SideFile>,
    notes: Vec<String>,
}

#[derive(Serialize, Tsify)]
struct SideFile {
    name: String,
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    bytes: Vec<u8>,
}

impl From<&Rect> for FoundBox {
    fn from(rect: &Rect) -> Self {
        let (width, height, area) = (rect.width as f64, rect.height as f64, rect.area() as f64);
        Self {
            name: None,
            corners: rect.corners(),
            width,
            height,
            angle: 0.0,
            area,
            bound: area,
            on_map: None,
        }
    }
}

impl From<&Rectangle> for FoundBox {
    fn from(&Rectangle { corners, width, height, angle, area, bound, .. }: &Rectangle) -> Self {
        Self { name: None, corners, width, height, angle, area, bound, on_map: None }
    }
}

#[wasm_bindgen]
pub fn rectangles(request: Ts<RectangleRequest>, host: &Host) -> Result<Ts<Boxes>> {
    let RectangleRequest { input, wanted } = request.to_rust()?;
    Ok(input.with_answer(&wanted, host, |answer, _| boxes_of(answer))?.into_ts()?)
}

#[wasm_bindgen]
pub fn backdrop(input: Ts<Input>, host: &Host) -> Result<Ts<Backdrop>> {
    let backdrop = input.to_rust()?.with_answer(&Settings::no_boxes(), host, |answer, input| {
        let is_image = matches!(input.kind(), InputKind::Image(_));
        let photo = if is_image { steps::backdrop(answer, Some(input))? } else { None };
        Ok(Backdrop { photo, mask: steps::backdrop(answer, None)?, is_image })
    });
    Ok(backdrop?.into_ts()?)
}

/// The image, cut to its first box.
#[wasm_bindgen]
pub fn crop(request: Ts<CropRequest>, host: &Host) -> Result<Ts<Crop>> {
    let CropRequest { input, wanted, as_png, name } = request.to_rust()?;
    let mut how = boxes::Crop::default();
    how.format = as_png.then_some(Format::Png);
    let crop = input.with_answer(&wanted, host, |answer, input| {
        let mut out = Cursor::new(Vec::new());
        let cropped = answer.crop(input, how, &mut out, host.meter("Cropping"))?;
        let named = cropped.side_files(name.as_ref())?.into_iter();
        let side_files =
            named.map(|(name, bytes)| SideFile { name: name.display().to_string(), bytes });
        let notes = cropped.notes.iter().map(remark).collect();
        Ok(Crop { bytes: out.into_inner(), side_files: side_files.collect(), notes })
    });
    Ok(crop?.into_ts()?)
}

fn remark(note: &impl Message) -> String {
    // Only the judge has a field for the time limit.
    worded(note, |setting| label(setting).filter(|_| setting != Setting::TimeLimit))
}

fn boxes_of(answer: &Answer) -> Result<Boxes> {
    if let [Err(error)] = answer.inscribed() {
        return Err(error.clone().into());
    }
    let mut boxes: Vec<FoundBox> = answer.upright().iter().map(Into::into).collect();
    let several = features(answer).filter(|features| features.all.len() > 1);
    for (index, found) in answer.inscribed().iter().enumerate() {
        let name = several.map(|features| features.title(index));
        let rectangles = found.iter().flat_map(|found| &found.rectangles);
        boxes.extend(rectangles.map(|it| FoundBox { name: name.clone(), ..it.into() }));
    }
    for found in &mut boxes {
        found.on_map = answer.cells().and_then(|cells| cells.bounds(found.corners));
    }
    let errors = answer.inscribed().iter().filter_map(|found| found.as_ref().err());
    let mut geojson = Vec::new();
    let geojson_notes = answer.write(Notation::GeoJson, &mut geojson)?;
    Ok(Boxes {
        scene: scene_of(answer)?,
        boxes,
        notes: answer.notes().iter().map(remark).collect(),
        refusals: errors.map(remark).collect(),
        geojson: String::from_utf8_lossy(&geojson).into(),
        geojson_notes: geojson_notes.iter().map(remark).collect(),
    })
}

fn scene_of(answer: &Answer) -> Result<Scene> {
    if let Some(boxes::FreeCells { mask, rule, .. }) = answer.cells() {
        let (width, height) = (mask.width(), mask.height());
        return Ok(Scene::Mask { width, height, free: mask.count_free(), rule: rule.clone() });
    }
    let mut svg = Vec::new();
    answer.draw(None, Picture::Svg, &mut svg, |_| false)?;
    let is_lonlat = features(answer).is_some_and(|features| features.is_lonlat());
    let most = if answer.inscribed().len() > 1 { MOST_CLOSE_UPS } else { 0 };
    let close_ups = steps::close_ups(answer, most)?;
    Ok(Scene::Map { svg: String::from_utf8_lossy(&svg).into(), close_ups, is_lonlat })
}
