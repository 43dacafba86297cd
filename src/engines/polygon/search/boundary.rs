//! A part's rings as one tree, so that a coarse question sees a coarse outline.
//!
//! A ring is split as Douglas and Peucker split it, at the vertex furthest from its chord, but only
//! where the search comes near. Above the rings, neighbours are grouped, so that a thousand distant
//! holes cost one test.

use std::ops::Range;

use fearless_simd::{f64x4, prelude::*, u64x4};

use crate::Result;
use crate::base::memory::reserve;
use crate::base::simd::dispatch;
use crate::engines::polygon::MAX_VERTICES;
use crate::engines::polygon::part::Part;
use crate::engines::polygon::plane::{
    Extent, Frame, Point, Span, cross, dot, edges, extent, length, max, min, minus,
};

/// A stretch of boundary from `a` to `b`, all of it within `reach` of the segment between them.
///
/// For whole rings, `a` and `b` are one of their vertices.
#[derive(Clone, Copy, Default)]
pub struct Chord {
    pub a: Point,
    pub b: Point,
    /// 0 if the boundary is the segment itself, which then has no halves.
    pub reach: f64,
    /// At least the area between the stretch and the segment, once the bulges are measured.
    bulge: f64,
    /// The indices of its first point, of that at which it splits, and of its last.
    stretch: [u32; 3],
    /// The index of the first of its two halves, or 0 until they are needed.
    halves: u32,
}

impl Chord {
    #[inline(always)]
    pub fn is_whole_rings(&self) -> bool {
        self.a == self.b
    }

    /// Every point of the segment has boundary within this distance, since the stretch passes
    /// from one end to the other.
    #[inline(always)]
    pub fn slack(&self) -> f64 {
        if self.is_whole_rings() { 0.0 } else { self.reach }
    }
}

#[derive(Default)]
pub struct Boundary {
    /// On the part's chart, ring after ring.
    pub points: Vec<Point>,
    rings: Vec<Range<usize>>,
    /// The root is first.
    pub chords: Vec<Chord>,
    stack: Vec<u32>,
    /// How many chords and points have been looked at, for the caller's pace.
    pub steps: usize,
}

impl Boundary {
    pub fn new(part: &Part) -> Result<Self> {
        let (mut boundary, len) = (Self::default(), part.rings.iter().map(Vec::len).sum());
        reserve(&mut boundary.points, len)?;
        reserve(&mut boundary.chords, 2 * len)?;
        reserve(&mut boundary.rings, part.rings.len())?;
        for ring in &part.rings {
            let start = boundary.points.len();
            boundary.points.extend(ring.iter().map(|&point| part.chart.enter(point)));
            boundary.rings.push(start..start + ring.len());
        }
        boundary.chords.push(Chord::default());
        boundary.chords[0] = boundary.group(0..part.rings.len());
        Ok(boundary)
    }

    pub fn edges(&self) -> impl Iterator<Item = [Point; 2]> {
        self.rings.iter().flat_map(|ring| edges(&self.points[ring.clone()]))
    }

    /// The indices of the halves of a chord that has some reach.
    #[inline(always)]
    pub fn halves(&mut self, at: u32) -> [u32; 2] {
        if self.chords[at as usize].halves == 0 {
            self.split(at as usize);
        }
        [0, 1].map(|nth| self.chords[at as usize].halves + nth)
    }

    fn split(&mut self, at: usize) {
        let [first, cut, last] = self.chords[at].stretch.map(|index| index as usize);
        self.chords[at].halves = self.chords.len() as u32;
        self.chords.extend([self.chord(first, cut), self.chord(cut, last)]);
        self.steps += (last - first) / 8;
    }

    fn chord(&self, first: usize, last: usize) -> Chord {
        let (a, b, len) = (self.points[first], self.points[last], last - first);
        let (furthest, reach) =
            dispatch!(simd => furthest_from(simd, a, b, &self.points[first..last]));
        // A spiral or a zigzag would otherwise make the tree a list.
        let cut = if len > 64 { furthest.clamp(len / 8, len - len / 8) } else { furthest };
        let stretch = [first, first + cut, last].map(|index| index as u32);
        Chord { a, b, reach, stretch, ..Chord::default() }
    }

    fn group(&mut self, among: Range<usize>) -> Chord {
        let (rings, half) = (&mut self.rings[among.clone()], among.len() / 2);
        if let [Range { start, end }] = *rings {
            return self.chord(start, end - 1);
        }
        let start = |ring: &Range<usize>| self.points[ring.start];
        let [x, y] = extent(rings.iter().map(start));
        let axis = usize::from(y.len() > x.len());
        rings.select_nth_unstable_by(half, |a, b| start(a)[axis].total_cmp(&start(b)[axis]));
        let (vertex, middle) = (start(&rings[half]), among.start + half);
        let both = [self.group(among.start..middle), self.group(middle..among.end)];
        let [one, other] = both.map(|half| length(minus(half.a, vertex)) + half.reach);
        let halves = self.chords.len() as u32;
        self.chords.extend(both);
        Chord { a: vertex, b: vertex, reach: max(one, other), halves, ..Chord::default() }
    }

    /// Splits all that lies below a chord, to learn the bulges there. Returns its own.
    pub fn measure_bulges(&mut self, at: u32) -> f64 {
        let Chord { a, b, reach, .. } = self.chords[at as usize];
        if reach > 0.0 {
            let [one, other] = self.halves(at);
            let triangle = cross(minus(b, a), minus(self.chords[other as usize].a, a)).abs() / 2.0;
            self.chords[at as usize].bulge =
                triangle + self.measure_bulges(one) + self.measure_bulges(other);
        }
        self.chords[at as usize].bulge
    }

    /// Walks down from `roots`. `visit` gets each chord in `frame`, and says whether to go on to
    /// its halves, or `None` to give up.
    #[inline(always)]
    fn walk(
        &mut self,
        roots: &[u32],
        frame: Frame,
        mut visit: impl FnMut(Chord) -> Option<bool>,
    ) -> Option<()> {
        self.stack.clear();
        self.stack.extend_from_slice(roots);
        while let Some(index) = self.stack.pop() {
            self.steps += 1;
            let chord = self.chords[index as usize];
            if visit(Chord { a: frame.enter(chord.a), b: frame.enter(chord.b), ..chord })? {
                let halves = self.halves(index);
                self.stack.extend(halves);
            }
        }
        Some(())
    }

    /// Whether a box in `frame` is all inside or all outside. `None` if the boundary meets it.
    pub fn holds(&mut self, frame: Frame, place: Extent) -> Option<bool> {
        let [x, y] = place.map(Span::middle);
        let mut is_inside = false;
        self.walk(&[0], frame, |Chord { a, b, reach, .. }| {
            let across = clip(a, b, 0, place[1].widened(reach));
            if across.is_some_and(|across| across.meets(place[0].widened(reach))) {
                let is_met = reach == 0.0 || place[0].holds(a[0]) && place[1].holds(a[1]);
                return (!is_met).then_some(true);
            }
            // Seen from outside its reach, a stretch crosses a ray as its chord does, modulo 2.
            let is_right = (cross(minus(b, a), minus([x, y], a)) > 0.0) == (b[1] > a[1]);
            is_inside ^= (a[1] > y) != (b[1] > y) && is_right;
            Some(false)
        })?;
        Some(is_inside)
    }

    /// At least the area inside a box in `frame`, by Green's theorem. Each chord that comes near
    /// adds its bulge, and is halved until that is at most `tolerance`. The others are exact, since
    /// what lies between a chord and its stretch is within its reach. The bulges must be measured.
    pub fn area_in(&mut self, frame: Frame, [x, y]: Extent, tolerance: f64) -> f64 {
        let mut area = 0.0;
        self.walk(&[0], frame, |Chord { a, b, reach, bulge, .. }| {
            let across = clip(a, b, 0, y.widened(reach));
            if across.is_some_and(|across| across.meets(x.widened(reach))) {
                if bulge > tolerance {
                    return Some(true);
                }
                area += bulge;
            }
            if let Some(heights) = clip(a, b, 1, x) {
                area += y.mean_depth(heights) * (x.nearest(a[0]) - x.nearest(b[0]));
            }
            Some(false)
        });
        area
    }

    /// Moves the two sides of `place` on `axis` to the nearest boundary around their middle, but
    /// not past `limit`. `None` if the boundary crosses that middle, or leaves under `least`.
    pub fn push(
        &mut self,
        roots: &[u32],
        frame: Frame,
        place: Extent,
        axis: usize,
        limit: Span,
        least: f64,
    ) -> Option<Span> {
        let middle = place[axis].middle();
        let mut free = limit;
        self.walk(roots, frame, |Chord { a, b, reach, .. }| {
            let Some(blocked) = clip(a, b, axis, place[1 - axis].widened(reach)) else {
                return Some(false);
            };
            // Of a longer stretch only the ends are sure, but they spare most of the descent.
            let end = place[1 - axis].holds(a[1 - axis]).then(|| Span::around(a[axis], 0.0));
            match if reach == 0.0 { Some(blocked) } else { end } {
                Some(sure) if sure.min > middle => free.max = min(free.max, sure.min),
                Some(sure) => free.min = max(free.min, sure.max),
                None => {}
            }
            let is_in_the_way = reach > 0.0 && blocked.widened(reach).meets(free);
            (free.min < middle && free.len() >= least).then_some(is_in_the_way)
        })?;
        Some(free)
    }
}

/// The index of the point furthest from the segment, and its distance or a hair more.
#[inline(always)]
fn furthest_from<S: Simd>(simd: S, a: Point, b: Point, points: &[Point]) -> (usize, f64) {
    // The index stands in the last bits of the squared distance, so that no step has to branch.
    const INDEX: u64 = (2 * MAX_VERTICES as u64).next_power_of_two() - 1;
    if points.len() == 1 {
        return (0, 0.0);
    }
    let along = minus(b, a);
    let scale = if a == b { 0.0 } else { 1.0 / dot(along, along) };
    let mut furthest = f64x4::splat(simd, 0.0);
    for start in (1..points.len()).step_by(4) {
        let index = |lane: usize| (start + lane).min(points.len() - 1);
        let x = f64x4::from_fn(simd, |lane| points[index(lane)][0]) - a[0];
        let y = f64x4::from_fn(simd, |lane| points[index(lane)][1]) - a[1];
        let share = ((x * along[0] + y * along[1]) * scale).max(0.0).min(1.0);
        let (x, y) = (x - share * along[0], y - share * along[1]);
        let squared: u64x4<S> = (x * x + y * y).bitcast();
        let marked = squared & !INDEX | u64x4::from_fn(simd, |lane| index(lane) as u64);
        furthest = furthest.max(marked.bitcast::<f64x4<S>>());
    }
    let furthest = furthest.reduce_max().to_bits();
    let squared = if furthest > INDEX { f64::from_bits(furthest | INDEX) } else { 0.0 };
    ((furthest & INDEX) as usize, squared.sqrt())
}

/// The span on `axis` of the part of a segment whose other coordinate is in `slab`.
#[inline(always)]
fn clip(a: Point, b: Point, axis: usize, slab: Span) -> Option<Span> {
    let other = 1 - axis;
    let (low, high) = if a[other] <= b[other] { (a, b) } else { (b, a) };
    if high[other] < slab.min || low[other] > slab.max {
        return None;
    }
    let slope = (high[axis] - low[axis]) / max(high[other] - low[other], LEAST_RISE);
    let from = low[axis] + slope * max(slab.min - low[other], 0.0);
    let to = high[axis] - slope * max(high[other] - slab.max, 0.0);
    Some(Span::between(from, to))
}

/// Keeps the slope of a level segment finite, so that no rise along it is no run.
pub const LEAST_RISE: f64 = 1e-200;
