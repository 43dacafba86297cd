//! Polygons from GeoJSON and WKT, and their rectangles back in those forms.

mod geojson;
mod globe;
mod wkt;
mod write;

use std::collections::BTreeMap;

use encoding_rs::UTF_8;
use serde_json::value::{RawValue, to_raw_value};

pub use globe::is_in_degrees;
pub use write::{Notation, Writer};

use crate::base::memory::{afford, reserve};
use crate::engines::polygon::Polygon;
use crate::engines::polygon::plane::Ring;
use crate::{Error, Note, Result};

/// How deep geometry collections may lie in each other.
const MAX_NESTING: usize = 16;

/// Each is an outer ring and its holes.
pub type Parts = Vec<Vec<Ring>>;

/// The polygons of a GeoJSON or WKT text, in order.
///
/// GeoJSON is a geometry, a feature, a collection or a sequence of them, and WKT has a geometry a
/// line. A bad feature keeps its place, and spoils no other.
#[derive(Clone, Debug, Default)]
pub struct Features {
    pub all: Vec<Feature>,
    /// GeoJSON's member of that name.
    crs: Option<Box<RawValue>>,
    /// What WKT had before its geometries.
    srid: Option<u32>,
}

#[derive(Clone, Debug)]
pub struct Feature {
    pub parts: Result<Parts>,
    pub is_lonlat: bool,
    id: Option<Box<RawValue>>,
    properties: Option<Box<RawValue>>,
}

impl Features {
    /// Whether a text that starts with these bytes is for this reader, and no grid.
    pub fn are_in(start: &[u8]) -> bool {
        let start = UTF_8.decode(start).0;
        geojson::is_in(&start) || wkt::is_in(&start)
    }

    /// Reads UTF-8, or UTF-16 with a byte-order mark.
    ///
    /// `lonlat` says whether coordinates are longitude and latitude. Without it they are guessed,
    /// and the note tells of that. Only a GeoJSON file implies degrees without naming them.
    pub fn read(bytes: &[u8], lonlat: Option<bool>, is_file: bool) -> Result<(Self, Option<Note>)> {
        // Only plain UTF-8 is not copied.
        if str::from_utf8(bytes).is_err() {
            afford(3 * bytes.len())?;
        }
        let (text, _, is_malformed) = UTF_8.decode(bytes);
        if is_malformed {
            let line = text.lines().take_while(|line| !line.contains('\u{fffd}')).count() + 1;
            let cause = "this is not UTF-8 or UTF-16; save it as UTF-8";
            return Err(Error::invalid(cause).within(format_args!("line {line}")));
        }
        let is_geojson = geojson::is_in(&text);
        let mut features = if is_geojson { geojson::read(&text)? } else { wkt::read(&text)? };
        let (is_lonlat, note) = match lonlat {
            Some(is_lonlat) => (is_lonlat, None),
            None => globe::guess(&features, is_geojson && is_file),
        };
        features.all.iter_mut().for_each(|feature| feature.is_lonlat = is_lonlat);
        Ok((features, note))
    }

    /// No features, in the system with this EPSG code.
    pub fn in_system(code: Option<u32>) -> Self {
        let crs = code.and_then(|code| {
            let name = format!("urn:ogc:def:crs:EPSG::{code}");
            to_raw_value(&serde_json::json!({"type": "name", "properties": {"name": name}})).ok()
        });
        Self { crs, ..Self::default() }
    }

    /// Adds the one that `read` gives, in up to so many bytes. Short memory spoils them all.
    fn add(&mut self, bytes: usize, read: impl FnOnce(&Self) -> Feature) -> Result<()> {
        reserve(&mut self.all, 1)?;
        afford(bytes)?;
        self.all.push(read(self));
        Ok(())
    }

    pub fn is_lonlat(&self) -> bool {
        self.all.iter().any(|feature| feature.is_lonlat)
    }

    /// What messages call a feature: its place, and its name if it has one.
    pub fn title(&self, index: usize) -> String {
        const LONGEST_NAME: usize = 60;
        let name =
            self.all[index].name().map(|name| String::from_iter(name.chars().take(LONGEST_NAME)));
        name.map_or(format!("feature {index}"), |name| format!("feature {index} {name:?}"))
    }
}

impl Feature {
    pub fn bare(parts: Result<Parts>) -> Self {
        Self { parts, is_lonlat: false, id: None, properties: None }
    }

    pub fn polygon(&self) -> Result<Polygon> {
        let rings = self.parts.iter().flatten().flatten();
        afford(rings.map(|ring| 100 + size_of_val(&ring[..])).sum())?;
        let polygon = Polygon::from_parts(self.parts.clone()?)?;
        if self.is_lonlat { polygon.lonlat() } else { Ok(polygon) }
    }

    /// In their order, each value as it was written.
    fn properties(&self) -> Vec<(String, &RawValue)> {
        let text = self.properties.as_deref().map_or("{}", RawValue::get);
        let by_key: BTreeMap<_, &RawValue> = serde_json::from_str(text).unwrap_or_default();
        let mut all = Vec::from_iter(by_key);
        all.sort_by_key(|(_, value)| value.get().as_ptr());
        all
    }

    /// Its property `name`, in any case, or else its id.
    fn name(&self) -> Option<String> {
        let named = self.properties().into_iter().find(|(key, _)| key.eq_ignore_ascii_case("name"));
        let text = named.map(|(_, name)| name).or(self.id.as_deref())?.get();
        serde_json::from_str(text).ok().or_else(|| text.parse::<f64>().ok().map(|_| text.into()))
    }
}

/// The polygons among the members of a collection. Its points and lines hold no rectangle.
fn gather(members: impl Iterator<Item = Result<Option<Parts>>>) -> Result<Option<Parts>> {
    let members = members.collect::<Result<Vec<_>>>()?;
    let has_area = members.is_empty() || members.iter().any(Option::is_some);
    Ok(has_area.then(|| members.into_iter().flatten().flatten().collect()))
}

fn count(byte: u8, text: &str) -> usize {
    text.bytes().filter(|&it| it == byte).count()
}

fn no_area(kind: &str) -> Error {
    Error::invalid(format!("this is a {kind}, which has no area"))
}

fn too_deep() -> Error {
    Error::too_large(format!("collections are nested past the limit of {MAX_NESTING}"))
}
