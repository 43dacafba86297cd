//! Tells longitude and latitude from planar coordinates.

use serde_json::value::RawValue;

use super::Features;
use crate::engines::polygon::is_on_globe;
use crate::engines::polygon::plane::extent;
use crate::{Hint, Note, Setting};

/// The geographic systems in degrees of EPSG 11.022, with or without heights. A range may hold codes
/// that are unused, or that no polygon has, such as those of heights alone.
const IN_DEGREES: &str = "\
    3819-3824 3888-3889 3906 4001-4025 4027-4036 4040-4047 4052-4055 4074-4081 4120-4216 \
    4218-4388 4463-4466 4469-4470 4472 4475-4483 4490 4555-4558 4600-4646 4657-4765 4801-4806 \
    4808-4809 4813-4815 4817-4818 4820 4823-4824 4883-4900 4903-5013 5132 5228-5233 5245-5246 \
    5251-5252 5263-5264 5323-5324 5340-5342 5353-5354 5359-5360 5364-5365 5370-5381 5392-5393 \
    5451 5464 5467 5488-5489 5498-5500 5524-5527 5545-5546 5560-5561 5592-5593 5628 5681 5830 \
    5885-5886 5942 6134-6135 6144 6207 6310-6311 6318-6325 6349 6364-6365 6649 6667-6668 \
    6696-6700 6705-6706 6782-6783 6881-6883 6892 6894 6917 6979-6983 6986-6990 7034-7042 \
    7072-7073 7084-7088 7133-7139 7372-7373 7404 7406 7408-7410 7414 7423 7657-7686 7797-7798 \
    7816 7843-7844 7880-7881 7885-7886 7900-7931 8042-8043 8085-8086 8231-8255 8349-8351 8360 \
    8399-8431 8449 8542-8545 8684-8685 8694-8699 8817-8818 8860-8902 8906-8907 8916-8949 \
    8972-9019 9053-9140 9147-9148 9152-9153 9183-9184 9248 9251 9253 9267 9286-9294 9299 \
    9308-9309 9332-9333 9364 9372 9379-9384 9403 9422-9453 9462-9470 9474-9475 9500-9547 \
    9656-9657 9695-9696 9701-9707 9723-9739 9754-9758 9763 9776-9785 9866 9871 9883-9893 9907 \
    9924 9939 9948-9950 9964 9969 9974 9989-10158 10175-10178 10185 10191 10196 10204 10209 10214 \
    10219 10224 10229 10237 10245 10249 10252 10256 10260 10265 10268 10272 10277 10283-10284 \
    10293-10305 10307-10312 10318-10328 10345-10414 10468 10474-10475 10486-10488 10507 \
    10545-10571 10605-10606 10623 10628 10651-10659 10670-10673 10679-10686 20001 20033-20041 \
    20043-20046";

/// The last word of the name of a `crs`, such as `32633` or `CRS84`.
fn code(crs: &RawValue) -> Option<String> {
    let crs: serde_json::Value = serde_json::from_str(crs.get()).ok()?;
    let name = crs["properties"]["name"].as_str()?;
    name.rsplit([':', '/']).next().map(str::to_ascii_uppercase)
}

/// Takes an EPSG code.
pub fn is_in_degrees(code: u32) -> bool {
    IN_DEGREES.split(' ').any(|range| {
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        (first.parse().ok()..=last.parse().ok()).contains(&Some(code))
    })
}

fn names_degrees(crs: &RawValue) -> bool {
    code(crs).is_some_and(|code| code.starts_with("CRS") || code.parse().is_ok_and(is_in_degrees))
}

/// Whether a geometry with its `own` crs can be measured as the whole text is.
pub fn agree(own: Option<&RawValue>, whole: Option<&RawValue>) -> bool {
    own.and_then(code) == whole.and_then(code) || own.into_iter().chain(whole).all(names_degrees)
}

/// Whether the coordinates are degrees, and what to tell of that.
pub fn guess(features: &Features, is_geojson_file: bool) -> (bool, Option<Note>) {
    let rings = features.all.iter().flat_map(|feature| &feature.parts).flatten().flatten();
    let is_finite = |point: &[f64; 2]| point.iter().all(|number| number.is_finite());
    let whole @ [x, y] = extent(rings.flatten().copied().filter(is_finite));
    // Maps of the Pacific run on past 180°.
    if !is_on_globe(whole, 360.0) {
        return (false, None);
    }
    let is_named = features.crs.as_deref().is_some_and(names_degrees);
    let is_implied = is_geojson_file && features.crs.is_none();
    if is_named || is_implied && is_on_globe(whole, 180.0) {
        let note =
            Note::new("coordinates are taken for longitude and latitude, so sizes are in metres");
        return (
            true,
            Some(note.with_hint(Hint::new(Setting::Planar, "if they are not, give {}"))),
        );
    }
    // A drawing lies near its origin, and a parcel in degrees is a speck far from it.
    let is_speck = 100.0 * (x.len() + y.len()) < x.middle().abs() + y.middle().abs();
    let hint = Hint::new(Setting::Lonlat, "if they are longitude and latitude, give {}");
    (
        false,
        (is_implied || is_speck)
            .then(|| Note::new("coordinates are taken for planar").with_hint(hint)),
    )
}
