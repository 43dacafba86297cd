//! Well-known text, a geometry a line, as a database prints it or a spreadsheet saves its column.

use std::str::FromStr;

use wkt::Wkt;
use wkt::types::{LineString, Polygon};

use super::{Feature, Features, MAX_NESTING, Parts, count, gather, no_area, too_deep};
use crate::base::memory::afford;
use crate::base::text::{Text, quote};
use crate::{Error, Result};

const KINDS: [&str; 7] =
    ["POLYGON", "POINT", "LINESTRING", "GEOMETRYCOLLECTION", "CURVEPOLYGON", "SURFACE", "TRIANGLE"];

pub fn is_in(text: &str) -> bool {
    let mut lines = text.split(['\n', '\r']).filter(|line| !line.trim().is_empty()).take(2);
    opens_geometry(text)
        || lines.any(|line| opens_geometry(line) || has_polygon(line) || is_hex_wkb(line))
}

/// A polygon or a multipolygon, as PostGIS prints it. The shortest has three points.
fn is_hex_wkb(line: &str) -> bool {
    let line = line.trim().trim_start_matches("\\x");
    let is_polygon = line.starts_with("01030000") || line.starts_with("01060000");
    is_polygon && line.len() >= 122 && line.bytes().all(|it| it.is_ascii_hexdigit())
}

fn has_polygon(line: &str) -> bool {
    ["POLYGON ((", "POLYGON((", "POLYGON Z (("].iter().any(|start| line.contains(start))
}

/// Splits off the quotes of a spreadsheet, and PostGIS's `SRID=4326;`.
fn unwrapped(text: &str) -> (Option<u32>, &str) {
    let text = text.trim().trim_matches(['"', '\'']);
    let prefix = text.get(..5).filter(|name| name.eq_ignore_ascii_case("SRID="));
    let split = prefix.and_then(|_| text[5..].split_once(';'));
    let with_srid = split.and_then(|(srid, rest)| Some((Some(srid.parse().ok()?), rest)));
    with_srid.unwrap_or((None, text))
}

/// The words before the first bracket, in capitals and without spaces.
fn heading(geometry: &str) -> (String, &str) {
    let is_in_heading = |c: char| c.is_ascii_alphabetic() || c.is_whitespace();
    let rest = geometry.trim_start_matches(is_in_heading);
    let words = geometry[..geometry.len() - rest.len()].split_whitespace();
    (words.map(str::to_ascii_uppercase).collect(), rest)
}

fn opens_geometry(text: &str) -> bool {
    let (heading, rest) = heading(unwrapped(text).1);
    let name = heading.trim_start_matches("MULTI");
    KINDS.iter().filter_map(|kind| name.strip_prefix(kind)).any(|tag| {
        match tag.trim_start_matches(['Z', 'M']) {
            "" => rest.starts_with('('),
            word => word == "EMPTY",
        }
    })
}

pub fn read(text: &str) -> Result<Features> {
    afford(2 * text.len() + 64 * count(b'\n', text))?;
    let text = Text::from(text.to_owned());
    let mut geometries = geometries(text.as_str());
    if geometries.iter().take(2).any(|(_, line)| is_hex_wkb(line)) {
        return Err(Error::invalid("this is hexadecimal WKB; give WKT, as from ST_AsEWKT"));
    }
    // The name of a column.
    if matches!(geometries[..], [(_, name), (_, first), ..] if is_word(name) && opens_geometry(first))
    {
        geometries.remove(0);
    }
    let names_columns = |line: &str| line.contains([',', ';', '\t']) && !opens_geometry(line);
    if geometries.first().is_some_and(|(_, line)| names_columns(line.trim()) && !line.contains('('))
        || !geometries.iter().take(2).any(|(_, geometry)| opens_geometry(geometry))
    {
        return Err(Error::invalid(if geometries.iter().any(|(_, line)| has_polygon(line)) {
            "this is WKT among other columns; keep that column alone, or convert the table, \
             as with `ogr2ogr -oo GEOM_POSSIBLE_NAMES=COLUMN out.geojson IN.csv`"
        } else {
            "expected GeoJSON, or WKT such as POLYGON ((0 0, 4 0, 4 3, 0 0))"
        }));
    }
    let srid = geometries.iter().find_map(|(_, geometry)| unwrapped(geometry).0);
    let feature = |&(line, geometry): &(usize, &str)| {
        let parts = match unwrapped(geometry) {
            (Some(own), _) if Some(own) != srid => {
                Err(Error::invalid("this has another SRID than the first"))
            }
            (_, geometry) => read_geometry(geometry),
        };
        Feature::bare(parts.map_err(|error| error.within(format_args!("line {line}"))))
    };
    let mut features = Features { srid, ..Features::in_system(srid.filter(|&srid| srid != 0)) };
    for geometry @ (_, text) in &geometries {
        // The parser's points are large, and its lists grow by doubling.
        let bytes = 2 * text.len() + 112 * count(b',', text) + 256 * count(b'(', text);
        features.add(bytes, |_| feature(geometry))?;
    }
    Ok(features)
}

fn is_word(line: &str) -> bool {
    line.trim().trim_matches('"').chars().all(|c| c.is_alphanumeric() || c == '_')
}

/// Each geometry, with the number of its first line. One may be laid out over several lines.
fn geometries(text: &str) -> Vec<(usize, &str)> {
    let mut starts = Vec::new();
    let mut offset = 0;
    let mut depth = 0;
    let mut previous = "";
    let mut is_collection = false;
    for (number, whole_line) in (1..).zip(text.split_inclusive('\n')) {
        let line = whole_line.trim();
        // A line with a bracket too few does not swallow the next geometry.
        let awaits_member = is_collection && previous.ends_with(['(', ',']);
        let goes_on = depth > 0 && (awaits_member || !opens_geometry(line))
            || line.starts_with('(') && previous.ends_with(char::is_alphabetic);
        if !line.is_empty() {
            if !goes_on {
                starts.push((number, offset));
                depth = 0;
                let name = heading(unwrapped(line).1).0;
                is_collection =
                    ["COLLECTION", "CURVE", "SURFACE"].iter().any(|it| name.contains(it));
            }
            depth += line.bytes().map(nesting).sum::<i64>();
            previous = line;
        }
        offset += whole_line.len();
    }
    let ends = starts.iter().skip(1).map(|&(_, start)| start).chain([text.len()]);
    starts.iter().zip(ends).map(|(&(number, start), end)| (number, &text[start..end])).collect()
}

fn nesting(byte: u8) -> i64 {
    i64::from(byte == b'(') - i64::from(byte == b')')
}

fn read_geometry(text: &str) -> Result<Parts> {
    if !opens_geometry(text) {
        return Err(Error::invalid(format!("expected WKT; found {}", quote(text))));
    }
    check_brackets(text)?;
    let (heading, rest) = heading(text);
    if ["CURVE", "SURFACE", "TRIANGLE"].iter().any(|kind| heading.contains(kind)) {
        let advice = "make it a POLYGON, as with ST_CurveToLine";
        return Err(Error::invalid(format!("a {heading} is not read; {advice}")));
    }
    // PostGIS writes heights with no Z in the headings.
    let with_tag = |tag| {
        let tagged = |piece: &str| match piece.strip_suffix('(').map(str::trim_end) {
            Some(name) if name.ends_with(char::is_alphabetic) => format!("{name} {tag} ("),
            _ => piece.into(),
        };
        Wkt::from_str(&text.split_inclusive('(').map(tagged).collect::<String>()).ok()
    };
    let parsed = Wkt::from_str(text)
        .or_else(|cause| ["Z", "ZM"].into_iter().find_map(with_tag).ok_or(cause));
    let geometry = parsed.map_err(|cause| not_wkt(rest, cause))?;
    parts(geometry)?.ok_or_else(|| no_area(heading.trim_end_matches("EMPTY")))
}

/// The parser recurses on each bracket, and passes over what follows the last.
fn check_brackets(text: &str) -> Result<()> {
    let mut depth = 0;
    for (at, byte) in text.bytes().enumerate() {
        depth += nesting(byte);
        // A multipolygon has three of its own.
        if depth > MAX_NESTING as i64 + 3 {
            return Err(too_deep());
        }
        if depth <= 0 && byte == b')' {
            return match text[at + 1..].trim_matches([' ', '\t', ';', ',', '"']) {
                "" => Ok(()),
                extra => {
                    Err(Error::invalid(format!("unexpected {} after the geometry", quote(extra))))
                }
            };
        }
    }
    if depth > 0 { Err(Error::invalid("a bracket is not closed")) } else { Ok(()) }
}

/// The parser names no place, so this finds the first point that is not two to four numbers.
fn not_wkt(coordinates: &str, cause: &str) -> Error {
    let is_number = |word: &str| word.parse().is_ok_and(f64::is_finite);
    let is_bad = |point: &&str| {
        let mut words = point.split_whitespace();
        !(2..=4).contains(&words.clone().count()) || !words.all(is_number)
    };
    let points = coordinates.split(['(', ')', ',']).map(str::trim);
    let mut points =
        points.filter(|point| !point.is_empty() && !opens_geometry(&format!("{point}(")));
    Error::invalid(match points.find(is_bad) {
        Some(point) => {
            format!("expected a point of finite numbers, such as 4 2.5; found {}", quote(point))
        }
        None => format!("this is not valid WKT: {cause}"),
    })
}

/// `None` for points and lines.
fn parts(geometry: Wkt<f64>) -> Result<Option<Parts>> {
    let ring =
        |ring: &LineString<f64>| ring.coords().iter().map(|point| [point.x, point.y]).collect();
    let rings = |polygon: &Polygon<f64>| polygon.rings().iter().map(ring).collect();
    match geometry {
        Wkt::Polygon(polygon) => Ok(Some(vec![rings(&polygon)])),
        Wkt::MultiPolygon(all) => Ok(Some(all.polygons().iter().map(rings).collect())),
        Wkt::GeometryCollection(all) => gather(all.into_inner().0.into_iter().map(parts)),
        _ => Ok(None),
    }
}
