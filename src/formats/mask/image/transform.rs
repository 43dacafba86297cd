//! Where a raster lies on the map.

use crate::mask::Rect;

/// Takes the point (x, y), in pixels from the top left corner, to `row[0] x + row[1] y + row[2]`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    pub east: [f64; 3],
    pub north: [f64; 3],
}

impl Transform {
    /// The same map, for pixels counted from (x, y).
    pub fn moved_to(self, x: f64, y: f64) -> Self {
        let moved =
            |[across, down, origin]: [f64; 3]| [across, down, across * x + down * y + origin];
        Self { east: moved(self.east), north: moved(self.north) }
    }

    /// Left, bottom, right and top.
    pub fn bounds(self, Rect { x, y, width, height }: Rect) -> [f64; 4] {
        let corners = [(x, y), (x + width, y), (x, y + height), (x + width, y + height)];
        let corners = corners.map(|(x, y)| self.moved_to(x as f64, y as f64));
        let extent = |values: [f64; 4]| {
            [f64::min, f64::max].map(|pick| values.into_iter().fold(values[0], pick))
        };
        let [left, right] = extent(corners.map(|corner| corner.east[2]));
        let [bottom, top] = extent(corners.map(|corner| corner.north[2]));
        [left, bottom, right, top]
    }
}
