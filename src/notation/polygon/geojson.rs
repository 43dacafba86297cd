//! GeoJSON, read a feature at a time, so that a bad one spoils no other. Properties stay as text.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Feature, Features, MAX_NESTING, Parts, count, gather, globe, no_area, too_deep};
use crate::base::memory::afford;
use crate::base::text::quote;
use crate::engines::polygon::plane::{Point, Ring};
use crate::{Error, Result};

/// Opens each text of a GeoJSON sequence (RFC 8142).
const RECORD_SEPARATOR: char = '\x1e';
const CONVERT: &str = "convert it, as with `ogr2ogr out.geojson IN`";

/// The members of any GeoJSON object.
#[derive(Deserialize)]
struct Object<'a> {
    #[serde(rename = "type")]
    kind: Option<String>,
    #[serde(borrow)]
    features: Option<Vec<&'a RawValue>>,
    geometry: Option<&'a RawValue>,
    geometries: Option<Vec<&'a RawValue>>,
    coordinates: Option<&'a RawValue>,
    id: Option<&'a RawValue>,
    properties: Option<&'a RawValue>,
    crs: Option<&'a RawValue>,
}

/// x and y. A height is passed over, and a null is NaN, which the engine refuses by its place.
#[derive(Deserialize)]
#[serde(try_from = "Vec<Option<f64>>")]
struct Position(Point);

impl TryFrom<Vec<Option<f64>>> for Position {
    type Error = &'static str;

    fn try_from(numbers: Vec<Option<f64>>) -> Result<Self, Self::Error> {
        match numbers[..] {
            [x, y, ..] => Ok(Self([x, y].map(|number| number.unwrap_or(f64::NAN)))),
            _ => Err("a position has fewer than two numbers"),
        }
    }
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || c == RECORD_SEPARATOR
}

/// An object with a key, or a list of them. A grid in Java's braces has no colon.
pub fn is_in(text: &str) -> bool {
    let text = text.trim_start_matches(is_blank);
    let object = text.strip_prefix('[').unwrap_or(text).trim_start().strip_prefix('{');
    let key = object.and_then(|object| object.trim_start().strip_prefix(['"', '\'']));
    let after_key = key.and_then(|key| key.split_once(['"', '\'']));
    // One in a script or under a comment is then refused as JSON, not as a grid.
    let is_wrapped = text.contains('{') && text.contains(r#""type":"#);
    is_wrapped || after_key.is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}

pub fn read(text: &str) -> Result<Features> {
    let text = strict(text)?;
    let mut features = Features::default();
    let mut rest = text.trim_start_matches(is_blank);
    // The number of the line on which `counted` starts.
    let (mut line, mut counted) = (1, &text[..]);
    let mut is_cut = false;
    while !rest.is_empty() {
        // After one cut record, no other is let run on into the next.
        let record = if is_cut { first_record(rest) } else { rest };
        let len = match <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(record)) {
            Ok(value) => add_all(value, &mut features).map(|()| value.get().len())?,
            Err(error) => {
                line += count(b'\n', &counted[..counted.len() - rest.len()]);
                (counted, is_cut) = (rest, true);
                let record = first_record(rest);
                let fault = Error::invalid(format!("this is not valid JSON: {}", cause(&error)));
                let is_alone = features.all.is_empty() && record.len() == rest.len();
                if is_alone || !record.starts_with('{') || record.contains(r#""features""#) {
                    let place =
                        format!("line {}, column {}", line + error.line() - 1, error.column());
                    return Err(fault.within(place));
                }
                features
                    .add(0, |_| Feature::bare(Err(fault.within(format_args!("line {line}")))))?;
                record.len()
            }
        };
        rest = rest[len..].trim_start_matches(is_blank);
    }
    Ok(features)
}

/// In a sequence, the next starts with a separator or opens a line.
fn first_record(text: &str) -> &str {
    let is_end =
        |&at: &usize| text[at..].starts_with(RECORD_SEPARATOR) || text[at + 1..].starts_with('{');
    let mut breaks = text.match_indices(['\n', RECORD_SEPARATOR]).map(|(at, _)| at);
    &text[..breaks.find(is_end).unwrap_or(text.len())]
}

/// Adds a list, a collection or one feature.
fn add_all(value: &RawValue, features: &mut Features) -> Result<()> {
    afford(48 * count(b'{', value.get()))?;
    let (first_crs, members) = if value.get().starts_with('[') {
        let all = parse::<Vec<&RawValue>>(value)?;
        (all.first().and_then(|first| crs(&object(first).ok()?)), all)
    } else {
        let whole = object(value)?;
        let is_later_collection = whole.features.is_some() && !features.all.is_empty();
        if is_later_collection && !globe::agree(crs(&whole), features.crs.as_deref()) {
            return Err(Error::invalid("a later collection has another crs than the first"));
        }
        (crs(&whole), members(whole, value, features.all.is_empty())?)
    };
    features.crs = features.crs.take().or_else(|| first_crs.map(RawValue::to_owned));
    members.into_iter().try_for_each(|member| {
        // Lists of positions grow by doubling, and a ring has a list of its own.
        let text = member.get();
        let bytes = text.len() + 32 * count(b'[', text) + 256 * text.matches("[[").count();
        features.add(bytes, |all| feature(member, all.crs.as_deref()))
    })
}

fn members<'a>(
    whole: Object<'a>,
    value: &'a RawValue,
    is_first: bool,
) -> Result<Vec<&'a RawValue>> {
    Err(Error::invalid(match (whole.kind.as_deref(), whole.features) {
        (Some("FeatureCollection"), all) => {
            return all.ok_or_else(|| missing("FeatureCollection", "features"));
        }
        (Some("Topology"), _) => format!("this is TopoJSON, which is not read; {CONVERT}"),
        (None, Some(_)) => format!("this has no \"type\"; if it is Esri JSON, {CONVERT}"),
        (None, None) if is_first => {
            "this JSON has no \"type\", so it is no GeoJSON, and a grid is a list of rows".into()
        }
        _ => return Ok(vec![value]),
    }))
}

/// PostGIS gives each geometry the `crs`, and the first then stands for all.
fn crs<'a>(whole: &Object<'a>) -> Option<&'a RawValue> {
    whole.crs.or_else(|| {
        let first = whole.features.iter().flatten().next().and_then(|first| object(first).ok());
        let feature = first.as_ref().unwrap_or(whole);
        feature.crs.or_else(|| object(feature.geometry?).ok()?.crs)
    })
}

/// Python writes NaN and Infinity, and a page pastes non-breaking spaces. JSON has neither.
fn strict(text: &str) -> Result<Cow<'_, str>> {
    const STAND_INS: [(&str, &str); 4] =
        [("NaN", "null"), ("-Infinity", "null"), ("Infinity", "null"), ("\u{a0}", " ")];
    if !STAND_INS.iter().any(|(loose, _)| text.contains(loose)) {
        return Ok(text.into());
    }
    afford(4 * text.len())?;
    let mut mended = String::with_capacity(text.len());
    let mut is_in_string = false;
    for piece in text.split_inclusive(['"', '\n']) {
        if is_in_string {
            mended += piece;
        } else {
            let replace = |piece: String, (loose, with): &(&str, &str)| piece.replace(loose, with);
            mended += &STAND_INS.iter().fold(piece.into(), replace);
        }
        let backslashes = piece.bytes().rev().skip(1).take_while(|&byte| byte == b'\\').count();
        // A string that is cut ends with its line.
        is_in_string = piece.ends_with('"') && is_in_string != (backslashes % 2 == 0);
    }
    Ok(mended.into())
}

/// A feature, or a geometry on its own.
fn feature(value: &RawValue, crs: Option<&RawValue>) -> Feature {
    let polygons = |geometry| polygons(geometry, crs);
    match object(value) {
        Ok(Object { kind: Some(kind), geometry, id, properties, .. }) if kind == "Feature" => {
            Feature {
                // A feature with no place is valid GeoJSON.
                parts: geometry.map_or(Ok(Parts::new()), polygons),
                is_lonlat: false,
                id: id.map(RawValue::to_owned),
                properties: properties.map(RawValue::to_owned),
            }
        }
        _ => Feature::bare(polygons(value)),
    }
}

fn polygons(geometry: &RawValue, crs: Option<&RawValue>) -> Result<Parts> {
    let geometry = object(geometry)?;
    if geometry.crs.is_some_and(|own| !globe::agree(Some(own), crs)) {
        return Err(Error::invalid("this has another crs than the file, or its first geometry"));
    }
    parts(&geometry, 0)?.ok_or_else(|| no_area(&geometry.kind.unwrap_or_default()))
}

/// `None` for points and lines.
fn parts(geometry: &Object, depth: usize) -> Result<Option<Parts>> {
    let kind = geometry.kind.as_deref().ok_or_else(|| missing("geometry", "type"))?;
    let coordinates = || geometry.coordinates.ok_or_else(|| missing(kind, "coordinates"));
    let parts: Result<Vec<Vec<Vec<Position>>>> = match kind {
        "Polygon" => parse(coordinates()?).map(|rings| vec![rings]),
        "MultiPolygon" => parse(coordinates()?),
        "GeometryCollection" if depth == MAX_NESTING => return Err(too_deep()),
        "GeometryCollection" => {
            let members =
                geometry.geometries.as_ref().ok_or_else(|| missing(kind, "geometries"))?;
            return gather(members.iter().map(|member| parts(&object(member)?, depth + 1)));
        }
        "Point" | "MultiPoint" | "LineString" | "MultiLineString" => return Ok(None),
        _ => return Err(Error::invalid(format!("{} is no type of geometry", quote(kind)))),
    };
    let shape = if kind == "Polygon" { "[[[x, y], …]]" } else { "[[[[x, y], …]]]" };
    let place = format!("the coordinates of a {kind} are {shape}");
    let ring =
        |ring: Vec<Position>| ring.into_iter().map(|Position(point)| point).collect::<Ring>();
    let parts = parts.map_err(|error| error.within(place))?.into_iter();
    Ok(Some(parts.map(|rings| rings.into_iter().map(ring).collect()).collect()))
}

fn object(value: &RawValue) -> Result<Object<'_>> {
    if !value.get().starts_with('{') {
        return Err(Error::invalid(format!("expected an object; found {}", quote(value.get()))));
    }
    parse(value)
}

fn parse<'a, T: Deserialize<'a>>(value: &'a RawValue) -> Result<T> {
    serde_json::from_str(value.get()).map_err(|error| Error::invalid(cause(&error)))
}

/// The message without its place, which counts from the start of what was parsed.
fn cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&message[..], |(cause, _)| cause);
    cause.chars().take(100).collect()
}

fn missing(kind: &str, member: &str) -> Error {
    Error::invalid(format!("this {kind} has no {member}"))
}
