//! Where a raster lies on the map.

use super::system::System;
use crate::engines::polygon::metres_per_degree;
use crate::engines::polygon::plane::{Point, cross, dot, extent, length, minus};
use crate::{Error, Result};

/// Two grids are one if they differ by less than this share of a pixel, in 10,000 pixels too.
const SLACK: f64 = 0.01;

#[derive(Clone, Debug)]
pub struct Place {
    pub transform: Transform,
    pub system: Option<System>,
}

impl Place {
    /// The pixel of `first` at which this raster's top left lies. `name` is what to call `first`.
    pub fn corner_in(&self, first: &Self, name: &str) -> Result<[i64; 2]> {
        let refuse = |fault: String| {
            Err(Error::invalid(format!("{fault}; put both on one grid, as with `gdalwarp`")))
        };
        if let (Some(own), Some(other)) = (&self.system, &first.system)
            && own.name != other.name
        {
            let [own, other] = [own, other].map(|it| it.name.to_string());
            return refuse(match own == other {
                true => format!("this and {name} spell out their coordinate systems differently"),
                false => format!("this is in {own}, but {name} is in {other}"),
            });
        }
        let (own @ [across, down, origin], other) = (self.transform.axes(), first.transform.axes());
        let in_pixels = |it| {
            [cross(it, other[1]), cross(other[0], it)].map(|part| part / cross(other[0], other[1]))
        };
        let errors = [minus(in_pixels(across), [1.0, 0.0]), minus(in_pixels(down), [0.0, 1.0])];
        if errors.into_iter().any(|error| 1e4 * length(error) > SLACK) {
            let [own, other] =
                [own, other].map(|it| format!("{} × {}", length(it[0]), length(it[1])));
            return refuse(match own == other {
                true => format!("this is turned or mirrored against {name}"),
                false => format!("this has pixels of {own}, but {name} of {other}"),
            });
        }
        let corner @ [x, y] = in_pixels(minus(origin, other[2]));
        if corner.iter().any(|it| (it - it.round()).abs() > SLACK) {
            return refuse(format!("this starts at x {x:.2}, y {y:.2} of {name}, within a pixel"));
        }
        Ok(corner.map(|it| (it.round() as i64).clamp(-1 << 60, 1 << 60)))
    }

    /// What a map unit measures east and north, in a raster of this size: metres if it is a degree.
    pub fn scale(&self, (width, height): (usize, usize)) -> [f64; 2] {
        let middle = self.transform.moved_to(width as f64 / 2.0, height as f64 / 2.0).north[2];
        let is_in_degrees = self.system.as_ref().is_some_and(|it| it.is_geographic);
        if is_in_degrees && middle.abs() < 90.0 { metres_per_degree(middle) } else { [1.0; 2] }
    }

    /// A step down on the ground, along a step across and at right angles to it, in such steps.
    pub fn step_down(&self, size: (usize, usize)) -> Point {
        let [east, north] = self.scale(size);
        let [across, down, _] = self.transform.axes().map(|[x, y]| [x * east, y * north]);
        [dot(across, down), cross(across, down).abs()].map(|part| part / dot(across, across))
    }
}

/// Takes the point (x, y), in pixels from the top left corner, to `row[0] x + row[1] y + row[2]`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    pub east: [f64; 3],
    pub north: [f64; 3],
}

impl Transform {
    /// A step across, a step down, and the origin.
    fn axes(self) -> [Point; 3] {
        [0, 1, 2].map(|term| [self.east[term], self.north[term]])
    }

    pub fn is_valid(self) -> bool {
        let axes @ [across, down, _] = self.axes();
        axes.as_flattened().iter().all(|term| term.is_finite()) && cross(across, down).is_normal()
    }

    /// The same map, for pixels counted from (x, y).
    pub fn moved_to(self, x: f64, y: f64) -> Self {
        let moved =
            |[across, down, origin]: [f64; 3]| [across, down, across * x + down * y + origin];
        Self { east: moved(self.east), north: moved(self.north) }
    }

    /// A box's corners on the map, still counterclockwise.
    pub fn corners(self, cells: [Point; 4]) -> [Point; 4] {
        let [a, b, c, d] =
            cells.map(|[x, y]| self.moved_to(x, y)).map(|it| [it.east[2], it.north[2]]);
        if cross(minus(b, a), minus(d, a)) < 0.0 { [d, c, b, a] } else { [a, b, c, d] }
    }

    /// Left, bottom, right and top.
    pub fn bounds(self, cells: [Point; 4]) -> [f64; 4] {
        let [x, y] = extent(self.corners(cells));
        [x.min, y.min, x.max, y.max]
    }
}
