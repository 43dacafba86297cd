//! A coordinate system, and GeoTIFF's keys for it.

use std::fmt;

use super::wkt::{self, Keys};
use crate::image::tags::{Field, Tags};

pub const GEO_KEYS: u16 = 34735;
const GEO_DOUBLES: u16 = 34736;
pub const GEO_TEXT: u16 = 34737;

// Keys.
const MODEL: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
const GEOGRAPHIC_CODE: u16 = 2048;
const PROJECTED_CODE: u16 = 3072;
const PROJECTED_CITATION: u16 = 3073;
const FIRST_VERTICAL: u16 = 4096;

// Their values.
const PROJECTED: u16 = 1;
const GEOGRAPHIC: u16 = 2;
const PIXEL_IS_POINT: u16 = 2;
const USER_DEFINED: u16 = 32767;

/// GDAL and ArcGIS read WKT from a citation that starts so.
const WKT_MARK: &str = "ESRI PE String = ";

#[derive(Clone, Debug)]
pub struct System {
    pub name: Name,
    pub is_geographic: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Name {
    Epsg(u16),
    Wkt(String),
    /// The keys that spell it out, where we cannot put them as WKT.
    Keys(Keys),
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Epsg(code) => write!(f, "EPSG:{code}"),
            _ => write!(f, "a system of its own"),
        }
    }
}

/// Each is its number, the tag that holds its value or 0, a count, and the value or its index.
fn keys(tags: &Tags) -> Vec<[u16; 4]> {
    let numbers = tags.numbers(GEO_KEYS);
    numbers.as_chunks().0.iter().skip(1).map(|key| key.map(|it| it as u16)).collect()
}

fn value(tags: &Tags, key: u16) -> Option<u16> {
    keys(tags).iter().find(|it| it[..2] == [key, 0]).map(|it| it[3])
}

/// Whether a whole coordinate is the middle of a pixel, and not its corner.
pub fn is_of_points(tags: &Tags) -> bool {
    value(tags, RASTER_TYPE) == Some(PIXEL_IS_POINT)
}

pub fn has_heights(tags: &Tags) -> bool {
    value(tags, FIRST_VERTICAL).is_some()
}

impl System {
    pub fn of_wkt(wkt: &str) -> Self {
        // The code that closes it is that of the whole.
        let code =
            || wkt.strip_suffix("]]")?.rsplit_once("[\"EPSG\",")?.1.trim_matches('"').parse().ok();
        let is_geographic = wkt.starts_with("GEOG");
        let code =
            code().filter(|&it| it < USER_DEFINED && (is_geographic || wkt.starts_with("PROJ")));
        Self { name: code.map_or(Name::Wkt(wkt.into()), Name::Epsg), is_geographic }
    }

    pub fn of_keys(tags: &Tags) -> Option<Self> {
        let projected = value(tags, PROJECTED_CODE);
        let is_geographic = value(tags, MODEL).map_or(projected.is_none(), |it| it == GEOGRAPHIC);
        let code = if is_geographic { value(tags, GEOGRAPHIC_CODE) } else { projected };
        if let Some(code @ 1..USER_DEFINED) = code {
            return Some(Self { name: Name::Epsg(code), is_geographic });
        }
        if let Some((_, rest)) = tags.text(GEO_TEXT).unwrap_or_default().split_once(WKT_MARK) {
            return rest.split('|').next().map(Self::of_wkt);
        }
        let doubles = tags.numbers(GEO_DOUBLES);
        let spelled = |[key, tag, _, value]: [u16; 4]| match tag {
            _ if !(GEOGRAPHIC_CODE..FIRST_VERTICAL).contains(&key) => None,
            0 => Some((key, value.into())),
            GEO_DOUBLES => Some((key, *doubles.get(usize::from(value))?)),
            _ => None,
        };
        let keys: Keys = keys(tags).into_iter().filter_map(spelled).collect();
        if keys.is_empty() {
            return None;
        }
        let name = wkt::of_keys(&keys, is_geographic).map_or(Name::Keys(keys), Name::Wkt);
        Some(Self { name, is_geographic })
    }

    /// Replaces the system that the tags name.
    pub fn write_to(&self, tags: &mut Tags) {
        let raster_type = value(tags, RASTER_TYPE).unwrap_or(1);
        tags.fields.retain(|tag, _| !(GEO_KEYS..=GEO_TEXT).contains(tag));
        let (model, key) = match &self.name {
            &Name::Epsg(code) if self.is_geographic => (GEOGRAPHIC, [GEOGRAPHIC_CODE, 0, 1, code]),
            &Name::Epsg(code) => (PROJECTED, [PROJECTED_CODE, 0, 1, code]),
            Name::Wkt(wkt) => {
                let text = format!("{WKT_MARK}{wkt}|");
                tags.set(GEO_TEXT, Field::text(&text));
                (USER_DEFINED, [PROJECTED_CITATION, GEO_TEXT, text.len() as u16, 0])
            }
            Name::Keys(_) => return,
        };
        let keys = [[1, 1, 0, 3], [MODEL, 0, 1, model], [RASTER_TYPE, 0, 1, raster_type], key];
        tags.set(GEO_KEYS, Field::shorts(keys.as_flattened()));
    }
}
