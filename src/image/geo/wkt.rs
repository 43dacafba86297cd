//! A coordinate system that GeoTIFF's keys spell out, as the WKT that GDAL reads beside other formats.
//!
//! The numbers are those of libgeotiff. A wrong system is worse than none,
//! so there is no WKT where the keys leave any doubt.

use std::collections::BTreeMap;

pub type Keys = BTreeMap<u16, f64>;

const BASE_SYSTEM: u16 = 2048;
const DATUM: u16 = 2050;
const SEMI_MAJOR_AXIS: u16 = 2057;
const SEMI_MINOR_AXIS: u16 = 2058;
const INVERSE_FLATTENING: u16 = 2059;
const PROJECTION: u16 = 3074;
const METHOD: u16 = 3075;
const LINEAR_UNIT: u16 = 3076;
const FIRST_PARALLEL: u16 = 3078;

/// The prime meridian, the unit of angles, and that of the axes must be Greenwich, degree and metre.
const USUAL: [(u16, f64); 4] = [(2051, 8901.0), (2061, 0.0), (2054, 9102.0), (2052, 9001.0)];
/// A datum shift, of which only the first term is at hand.
const TO_WGS84: u16 = 2062;

pub fn of_keys(keys: &Keys, is_geographic: bool) -> Option<String> {
    let base = geographic(keys)?;
    if is_geographic {
        return Some(base);
    }
    let (unit, metres) = match code(keys, LINEAR_UNIT)? {
        9001 => ("metre", 1.0),
        9002 => ("foot", 0.3048),
        9003 => ("US survey foot", 1200.0 / 3937.0),
        _ => return None,
    };
    let projection = match code(keys, PROJECTION) {
        Some(zone @ (16001..=16060 | 16101..=16160)) if metres == 1.0 => projection(&utm(zone)),
        _ => projection(keys),
    }?;
    Some(format!(r#"PROJCS["unknown",{base},{projection},UNIT["{unit}",{metres}]]"#))
}

/// The value of a key, unless it stands for "undefined" or "user-defined".
fn code(keys: &Keys, key: u16) -> Option<u16> {
    keys.get(&key).map(|&value| value as u16).filter(|code| (1..32767).contains(code))
}

fn geographic(keys: &Keys) -> Option<String> {
    // Other codes follow no such rule, or may have another prime meridian.
    let datum = match [BASE_SYSTEM, DATUM].map(|key| code(keys, key)) {
        [Some(base @ 4120..=4326), _] => Some(base + 2000),
        [None, datum @ (None | Some(6000..6800))] => datum,
        _ => return None,
    };
    let is_unusual = USUAL.iter().any(|(key, usual)| keys.get(key).is_some_and(|it| it != usual));
    if is_unusual || keys.contains_key(&TO_WGS84) {
        return None;
    }
    let axes = [SEMI_MAJOR_AXIS, SEMI_MINOR_AXIS, INVERSE_FLATTENING].map(|key| keys.get(&key));
    let (radius, inverse_flattening) = match axes {
        [Some(&major), _, Some(&inverse)] => (major, inverse),
        [Some(&major), Some(&minor), _] if major == minor => (major, 0.0),
        [Some(&major), Some(&minor), _] => (major, major / (major - minor)),
        _ if datum == Some(6326) => (6_378_137.0, 298.257_223_563),
        _ => return None,
    };
    let authority = datum.map_or(String::new(), |code| format!(r#",AUTHORITY["EPSG","{code}"]"#));
    let spheroid = format!(r#"SPHEROID["unknown",{radius},{inverse_flattening}]"#);
    let angles = r#"PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433]"#;
    Some(format!(r#"GEOGCS["unknown",DATUM["unknown",{spheroid}{authority}],{angles}]"#))
}

fn utm(zone: u16) -> Keys {
    let meridian = f64::from(zone % 100) * 6.0 - 183.0;
    let northing = if zone > 16100 { 1e7 } else { 0.0 };
    [(METHOD, 1.0), (3080, meridian), (3082, 5e5), (3083, northing), (3092, 0.9996)].into()
}

fn projection(keys: &Keys) -> Option<String> {
    let origin = ["latitude_of_origin", "central_meridian"];
    let centre = ["latitude_of_center", "longitude_of_center"];
    let (method, [latitude, longitude]) = match code(keys, METHOD)? {
        1 => ("Transverse_Mercator", origin),
        7 if keys.contains_key(&FIRST_PARALLEL) => ("Mercator_2SP", origin),
        7 => ("Mercator_1SP", origin),
        8 => ("Lambert_Conformal_Conic_2SP", origin),
        9 => ("Lambert_Conformal_Conic_1SP", origin),
        10 => ("Lambert_Azimuthal_Equal_Area", centre),
        11 => ("Albers_Conic_Equal_Area", centre),
        12 => ("Azimuthal_Equidistant", centre),
        14 => ("Stereographic", origin),
        15 => ("Polar_Stereographic", origin),
        16 => ("Oblique_Stereographic", origin),
        17 => ("Equirectangular", origin),
        18 => ("Cassini_Soldner", origin),
        21 => ("Orthographic", origin),
        22 => ("Polyconic", origin),
        24 => ("Sinusoidal", centre),
        28 => ("Cylindrical_Equal_Area", origin),
        _ => return None,
    };
    // Writers differ in which key of each group they use.
    let parameters: [(_, &[u16]); _] = [
        (latitude, &[3081, 3085, 3089]),
        (longitude, &[3080, 3084, 3088, 3095]),
        ("standard_parallel_1", &[FIRST_PARALLEL]),
        ("standard_parallel_2", &[3079]),
        ("scale_factor", &[3092, 3093]),
        ("false_easting", &[3082, 3086, 3090]),
        ("false_northing", &[3083, 3087, 3091]),
    ];
    let mut wkt = format!(r#"PROJECTION["{method}"]"#);
    for (name, group) in parameters {
        let mut values = group.iter().filter_map(|key| keys.get(key));
        let Some(value) = values.next() else { continue };
        values.all(|other| other == value).then_some(())?;
        wkt += &format!(r#",PARAMETER["{name}",{value}]"#);
    }
    Some(wkt)
}
