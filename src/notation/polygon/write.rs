//! Rectangles as GeoJSON or WKT, in the order of their features.

use std::io::{self, Write};
use std::str::FromStr;

use serde_json::json;
use serde_json::value::RawValue;
use wkt::Wkt;
use wkt::types::{Coord, Dimension, LineString, Polygon};

use super::{Feature, Features};
use crate::engines::polygon::Rectangle;
use crate::engines::polygon::plane::Point;
use crate::{Error, Result};

/// A text form for boxes. Parses from `geojson` or `wkt`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// One collection, with a feature for each box.
    GeoJson,
    /// A line for each box.
    Wkt,
}

impl FromStr for Notation {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.to_ascii_lowercase().as_str() {
            "geojson" => Ok(Self::GeoJson),
            "wkt" => Ok(Self::Wkt),
            _ => Err(Error::invalid("expected geojson or wkt")),
        }
    }
}

/// Writes the opening, each feature's answer in order, and the closing.
pub struct Writer<'a> {
    pub notation: Notation,
    /// Empty for a mask, whose answer counts as feature 0.
    pub features: &'a Features,
}

impl Writer<'_> {
    pub fn open(&self, out: &mut dyn Write) -> io::Result<()> {
        if self.notation == Notation::GeoJson {
            write!(out, r#"{{"type":"FeatureCollection","#)?;
            member("crs", self.features.crs.as_deref(), out)?;
            write!(out, r#""features":["#)?;
        }
        Ok(())
    }

    /// A feature or a line for each rectangle. With none, or an error, an empty one keeps the place.
    pub fn answer(
        &self,
        index: usize,
        answer: Result<&[Rectangle], &Error>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let rectangles = answer.unwrap_or_default();
        for nth in 0..rectangles.len().max(1) {
            let rectangle = rectangles.get(nth);
            let ring = rectangle.map(|it| [0, 1, 2, 3, 0].map(|corner| it.corners[corner]));
            if self.notation == Notation::Wkt {
                let prefix = self.features.srid.map(|srid| format!("SRID={srid};"));
                writeln!(out, "{}{}", prefix.unwrap_or_default(), wkt(ring))?;
                continue;
            }
            let feature = self.features.all.get(index);
            let comma = if index + nth > 0 { "," } else { "" };
            write!(out, "{comma}\n{{\"type\":\"Feature\",")?;
            member("id", feature.and_then(|it| it.id.as_deref()), out)?;
            write!(out, r#""properties":{},"#, properties(feature, rectangle))?;
            if let Err(error) = answer {
                write!(out, r#""error":{},"#, json!(error.to_string()))?;
            }
            let geometry = ring.map(|ring| json!({"type": "Polygon", "coordinates": [ring]}));
            write!(out, r#""geometry":{}}}"#, json!(geometry))?;
        }
        Ok(())
    }

    pub fn close(&self, out: &mut dyn Write) -> io::Result<()> {
        if self.notation == Notation::GeoJson { writeln!(out, "\n]}}") } else { Ok(()) }
    }
}

/// The polygon's, then the sizes of its box.
fn properties(feature: Option<&Feature>, rectangle: Option<&Rectangle>) -> String {
    const SIZES: [&str; 4] = ["box_width", "box_height", "box_angle", "box_area"];
    let own = feature.into_iter().flat_map(Feature::properties);
    let own = own.filter(|(key, _)| !SIZES.contains(&&key[..]));
    let mut members: Vec<_> = own.map(|(key, value)| format!("{}:{value}", json!(key))).collect();
    let sizes = rectangle.map(|it| [it.width, it.height, it.angle, it.area]);
    let size =
        |(i, key): (usize, &str)| format!(r#""{key}":{}"#, json!(sizes.map(|sizes| sizes[i])));
    members.extend(SIZES.into_iter().enumerate().map(size));
    format!("{{{}}}", members.join(","))
}

fn member(key: &str, value: Option<&RawValue>, out: &mut dyn Write) -> io::Result<()> {
    value.map_or(Ok(()), |value| write!(out, r#""{key}":{value},"#))
}

fn wkt(ring: Option<[Point; 5]>) -> Wkt<f64> {
    let coord = |[x, y]: Point| Coord { x, y, z: None, m: None };
    let ring = ring.map(|ring| LineString::new(ring.map(coord).into(), Dimension::XY));
    Polygon::new(ring.into_iter().collect(), Dimension::XY).into()
}
