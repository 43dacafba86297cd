//! The plane in which a part is searched.

use super::plane::{Extent, Point, minus};

/// Of the WGS 84 ellipsoid, in metres.
const EQUATORIAL_RADIUS: f64 = 6_378_137.0;
const ECCENTRICITY_SQUARED: f64 = 0.006_694_379_990_14;

/// Coordinates from the middle of a part, so that a distant origin costs no digits.
///
/// Longitude and latitude become metres, at the scale of that middle. The map is affine, so what
/// is inside the part on the chart is inside it in the input.
#[derive(Clone, Copy, Debug)]
pub struct Chart {
    origin: Point,
    pub scale: [f64; 2],
    /// How far x moves with a unit of y, in a raster whose pixels are no rectangles.
    pub lean: f64,
}

impl Chart {
    pub fn new(extent: Extent, is_lonlat: bool) -> Self {
        let origin = extent.map(|span| span.middle());
        Self {
            origin,
            scale: if is_lonlat { metres_per_degree(origin[1]) } else { [1.0; 2] },
            lean: 0.0,
        }
    }

    pub fn enter(self, point: Point) -> Point {
        let [x, y] = minus(point, self.origin);
        [x * self.scale[0] + y * self.lean, y * self.scale[1]]
    }

    pub fn leave(self, [x, y]: Point) -> Point {
        let y = y / self.scale[1];
        [(x - y * self.lean) / self.scale[0] + self.origin[0], y + self.origin[1]]
    }
}

/// Eastwards and northwards.
pub fn metres_per_degree(latitude: f64) -> [f64; 2] {
    let (sin, cos) = latitude.clamp(-90.0, 90.0).to_radians().sin_cos();
    let flattening = 1.0 - ECCENTRICITY_SQUARED * sin * sin;
    let across_meridian = EQUATORIAL_RADIUS / flattening.sqrt();
    let along_meridian = across_meridian * (1.0 - ECCENTRICITY_SQUARED) / flattening;
    [across_meridian * cos, along_meridian].map(f64::to_radians)
}
