//! A part's rings as one tree, so that a coarse question sees a coarse outline.
//!
//! A ring is split as Douglas and Peucker split it, at the vertex furthest from its chord. Above
//! the rings, neighbours are grouped, so that a thousand distant holes cost one test.

use crate::Result;
use crate::base::memory::reserve;
use crate::engines::polygon::MAX_VERTICES;
use crate::engines::polygon::plane::{
    Extent, Frame, Point, Ring, Span, cross, dot, extent, length, max, min, minus,
};

/// A stretch of boundary from `a` to `b`, all of it within `reach` of the segment between them.
///
/// For whole rings, `a` and `b` are one of their vertices.
#[derive(Clone, Copy, Default)]
pub struct Chord {
    pub a: Point,
    pub b: Point,
    pub reach: f64,
    /// At least the area between the stretch and the segment.
    pub bulge: f64,
    /// The index of the first of its two halves, or 0 if the boundary is the segment itself.
    pub halves: u32,
    pub is_whole_rings: bool,
}

impl Chord {
    /// Every point of the segment has boundary within this distance, since the stretch passes
    /// from one end to the other.
    #[inline(always)]
    pub fn slack(&self) -> f64 {
        if self.is_whole_rings { 0.0 } else { self.reach }
    }
}

pub struct Boundary {
    /// The root is first.
    pub chords: Vec<Chord>,
    stack: Vec<u32>,
    /// How many chords have been looked at, for the caller's pace.
    pub steps: usize,
}

impl Boundary {
    pub fn new(rings: &[Ring]) -> Result<Self> {
        let mut chords = vec![Chord::default()];
        reserve(&mut chords, 2 * rings.iter().map(Vec::len).sum::<usize>())?;
        let mut boundary = Self { chords, stack: Vec::new(), steps: 0 };
        boundary.group(0, &mut rings.iter().collect::<Vec<_>>());
        Ok(boundary)
    }

    fn add_halves(&mut self, at: usize) -> usize {
        let first = self.chords.len();
        self.chords[at].halves = first as u32;
        self.chords.extend([Chord::default(); 2]);
        first
    }

    fn group(&mut self, at: usize, rings: &mut [&Ring]) {
        if let [ring] = rings {
            return self.split(at, ring);
        }
        let [x, y] = extent(rings.iter().map(|ring| ring[0]));
        let axis = usize::from(y.len() > x.len());
        let half = rings.len() / 2;
        rings.select_nth_unstable_by(half, |a, b| a[0][axis].total_cmp(&b[0][axis]));
        let vertex = rings[half][0];
        let first = self.add_halves(at);
        let (before, after) = rings.split_at_mut(half);
        self.group(first, before);
        self.group(first + 1, after);
        let reach_of = |half: &Chord| length(minus(half.a, vertex)) + half.reach;
        let (one, other) = (&self.chords[first], &self.chords[first + 1]);
        self.chords[at] = Chord {
            a: vertex,
            b: vertex,
            reach: max(reach_of(one), reach_of(other)),
            bulge: one.bulge + other.bulge,
            halves: first as u32,
            is_whole_rings: true,
        };
    }

    fn split(&mut self, at: usize, stretch: &[Point]) {
        let last = stretch.len() - 1;
        let (a, b) = (stretch[0], stretch[last]);
        let (furthest, reach) = furthest_from(a, b, &stretch[..last]);
        self.chords[at] = Chord { a, b, reach, bulge: 0.0, halves: 0, is_whole_rings: a == b };
        if reach > 0.0 {
            // A spiral or a zigzag would otherwise make the tree a list.
            let cut = if last > 64 { furthest.clamp(last / 8, last - last / 8) } else { furthest };
            let first = self.add_halves(at);
            self.split(first, &stretch[..=cut]);
            self.split(first + 1, &stretch[cut..]);
            let triangle = cross(minus(b, a), minus(stretch[cut], a)).abs() / 2.0;
            self.chords[at].bulge =
                triangle + self.chords[first].bulge + self.chords[first + 1].bulge;
        }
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
                self.stack.extend([chord.halves, chord.halves + 1]);
            }
        }
        Some(())
    }

    /// Whether a box in `frame` is all inside or all outside. `None` if the boundary meets it.
    pub fn holds(&mut self, frame: Frame, place: Extent) -> Option<bool> {
        let [x, y] = place.map(Span::middle);
        let mut is_inside = false;
        self.walk(&[0], frame, |Chord { a, b, reach, halves, .. }| {
            let across = clip(a, b, 0, place[1].widened(reach));
            if across.is_some_and(|across| across.meets(place[0].widened(reach))) {
                let is_met = halves == 0 || place[0].holds(a[0]) && place[1].holds(a[1]);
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
    /// what lies between a chord and its stretch is within its reach.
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
        self.walk(roots, frame, |Chord { a, b, reach, halves, .. }| {
            let Some(blocked) = clip(a, b, axis, place[1 - axis].widened(reach)) else {
                return Some(false);
            };
            // Of a longer stretch only the ends are sure, but they spare most of the descent.
            let end = place[1 - axis].holds(a[1 - axis]).then(|| Span::around(a[axis], 0.0));
            match if halves == 0 { Some(blocked) } else { end } {
                Some(sure) if sure.min > middle => free.max = min(free.max, sure.min),
                Some(sure) => free.min = max(free.min, sure.max),
                None => {}
            }
            let is_in_the_way = halves != 0 && blocked.widened(reach).meets(free);
            (free.min < middle && free.len() >= least).then_some(is_in_the_way)
        })?;
        Some(free)
    }
}

/// The index of the point furthest from the segment, and its distance or a hair more.
fn furthest_from(a: Point, b: Point, points: &[Point]) -> (usize, f64) {
    // The index stands in the last bits of the squared distance, so that no step has to branch.
    const INDEX: u64 = (2 * MAX_VERTICES as u64).next_power_of_two() - 1;
    if points.len() == 1 {
        return (0, 0.0);
    }
    let along = minus(b, a);
    let scale = if a == b { 0.0 } else { 1.0 / dot(along, along) };
    let mut furthest = 0;
    for (index, &point) in points.iter().enumerate().skip(1) {
        let offset = minus(point, a);
        let share = min(max(dot(offset, along) * scale, 0.0), 1.0);
        let away = minus(offset, along.map(|part| part * share));
        furthest = furthest.max(dot(away, away).to_bits() & !INDEX | index as u64);
    }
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
