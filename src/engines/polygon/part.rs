//! One connected piece of a polygon, or all the free cells of a mask.

use super::Query;
use super::chart::Chart;
use super::plane::{Extent, Point, Ring, cross, edges, extent, length, max, min, minus};

/// Rounding in a step of the search is a few units in the last place of the part's size.
const ROUNDING: f64 = 32.0 * f64::EPSILON;
/// A rectangle may be this many roundings under its least size, so that an exact fit is found.
pub const LEEWAY: f64 = 128.0;

/// The area on the left hand of its rings.
#[derive(Clone, Debug)]
pub struct Part {
    /// In the input's coordinates.
    pub rings: Vec<Ring>,
    pub extent: Extent,
    /// In the input's units, and not under the true one.
    pub area: f64,
    pub chart: Chart,
}

impl Part {
    /// An outer ring and its holes.
    pub fn new(mut rings: Vec<Ring>) -> Self {
        let mut whole = 0.0;
        for (nth, ring) in rings.iter_mut().enumerate() {
            let own = area(ring);
            let is_backwards = (own > 0.0) != (nth == 0);
            whole += if is_backwards { -own } else { own };
            if is_backwards {
                ring.reverse();
            }
        }
        let mut part = Self::with_area(whole, rings);
        let perimeter: f64 = part.edges().map(|[a, b]| length(minus(b, a))).sum();
        part.area += perimeter * part.rounding();
        part
    }

    pub fn with_area(area: f64, rings: Vec<Ring>) -> Self {
        let extent = extent(rings.iter().flatten().copied());
        Self { rings, extent, area, chart: Chart::new(extent, false) }
    }

    pub fn edges(&self) -> impl Iterator<Item = [Point; 2]> + Clone {
        self.rings.iter().flat_map(|ring| edges(ring))
    }

    /// A length on the chart that outweighs the rounding of any step.
    pub fn rounding(&self) -> f64 {
        let [width, height] = [0, 1].map(|axis| self.extent[axis].len() * self.chart.scale[axis]);
        ROUNDING * max(width + self.extent[1].len() * self.chart.lean.abs(), height)
    }

    /// What a copy of it takes, at most.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.rings.iter().map(|ring| 64 + size_of_val(&ring[..])).sum::<usize>()
    }

    /// On the chart, and not under the true one.
    pub fn chart_area(&self) -> f64 {
        self.area * self.chart.scale[0] * self.chart.scale[1]
    }

    /// Makes a hole of a rectangle that lies inside.
    pub fn cut_out(&mut self, [a, b, c, d]: [Point; 4]) {
        let hole = vec![a, d, c, b, a];
        self.area += area(&hole);
        self.rings.push(hole);
    }

    /// A bound from the area, and from the longest diagonal there can be, which settles a disc.
    pub fn ceiling(&self, diameter: f64, query: &Query) -> f64 {
        let ratio = query.ratio.unwrap_or(1.0);
        // No rectangle covers more than half of a triangle.
        let share = if matches!(&self.rings[..], [ring] if ring.len() == 4) { 0.5 } else { 1.0 };
        min(share * self.chart_area(), diameter * diameter / (ratio + 1.0 / ratio))
    }
}

fn area(ring: &[Point]) -> f64 {
    let doubled: f64 = edges(ring).map(|[a, b]| cross(minus(a, ring[0]), minus(b, a))).sum();
    doubled / 2.0
}
