//! Refuses rings that do not bound an area, since no bound would hold for them.
//!
//! A line sweeps from left to right, as Shamos and Hoey have it, and keeps the edges that it cuts
//! in order of height. Two edges that cross are neighbours first. Each edge is a floor or a ceiling
//! of the area, so from the bottom up they must come in such pairs, each of one part. That finds a
//! crossing at a vertex, a stray hole and a part within another. Rings may touch at points.
//!
//! Every test is exact, and a vertex costs one search among the cut edges.

use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::fmt;

use super::Polygon;
use super::plane::{Point, Ring, Span, cross, extent, minus, side};
use crate::base::memory::{afford, reserve};
use crate::{Error, Result};

/// For a ring between these sizes, areas and their squares are within the range of a double.
const LARGEST: f64 = 1e50;
const SMALLEST: f64 = 1e-50;
/// The cut edges are kept in blocks of at most about this many, so that an insertion moves few.
const BLOCK: usize = 128;

/// Closes each ring, drops its repeated points, and checks the whole.
pub fn check(parts: &mut [Vec<Ring>]) -> Result<()> {
    let count = parts.iter().flatten().map(Vec::len).sum();
    Polygon::check_vertices(count)?;
    let is_multi = parts.len() > 1;
    let mut rings = Vec::new();
    let mut vertices = Vec::new();
    reserve(&mut vertices, count)?;
    // A ring may move when it is closed, and has an outline here and perhaps a part later.
    afford(count * size_of::<Point>() + 400 * parts.iter().map(Vec::len).sum::<usize>())?;
    for (part, its_rings) in parts.iter_mut().enumerate() {
        for (nth, ring) in its_rings.iter_mut().enumerate() {
            let name = Name { part: is_multi.then_some(part), nth };
            tidy(ring, name)?;
            let points = &ring[..ring.len() - 1];
            let place = |(index, &point)| (point, rings.len() as u32, index as u32);
            vertices.extend(points.iter().enumerate().map(place));
            rings.push(Outline::new(points, name));
        }
    }
    vertices.sort_unstable_by(|a, b| a.0[0].partial_cmp(&b.0[0]).unwrap_or(Equal));
    for column in vertices.chunk_by_mut(|a, b| a.0[0] == b.0[0]).filter(|it| it.len() > 1) {
        column.sort_unstable_by(|a, b| a.0[1].total_cmp(&b.0[1]));
    }
    let mut sweep = Sweep { rings, cut: vec![Vec::new()], onward: Vec::new() };
    vertices.chunk_by(|a, b| a.0 == b.0).try_for_each(|alike| sweep.pass(alike))
}

fn tidy(ring: &mut Ring, name: Name) -> Result<()> {
    for (index, point) in ring.iter().enumerate() {
        let fault = match point.iter().find(|it| !(-LARGEST..=LARGEST).contains(*it)) {
            Some(value) if value.is_finite() => "is past the limit of 1e50",
            Some(_) => "is not a finite number",
            None => continue,
        };
        return Err(Error::invalid(format!("vertex {index} of {name} {fault}")));
    }
    ring.reserve_exact(1);
    ring.extend(ring.first().copied());
    ring.dedup();
    let Some(&first) = ring.first() else {
        return Err(Error::invalid(format!("{name} has no vertices")));
    };
    let [x, y] = extent(ring.iter().copied());
    let fault = match ring.len() {
        1 => "is a point",
        _ if x.len() + y.len() < SMALLEST => "is smaller than the limit of 1e-50",
        _ if ring.iter().all(|&point| side(first, ring[1], point) == Equal) => "is a line",
        _ => return Ok(()),
    };
    Err(Error::invalid(format!("{name} {fault}, at {}", At(first))))
}

/// Left to right, then upwards: as if the sweeping line leant a little.
fn is_before(a: Point, b: Point) -> bool {
    a[0] < b[0] || a[0] == b[0] && a[1] < b[1]
}

struct Outline<'a> {
    points: &'a [Point],
    name: Name,
    leftmost: Point,
    /// Whether the area lies on the left hand, going along the points.
    has_area_on_left: bool,
}

impl<'a> Outline<'a> {
    fn new(points: &'a [Point], name: Name) -> Self {
        let leftmost = points.iter().fold(points[0], |a, &b| if is_before(b, a) { b } else { a });
        // The ring encloses what is just above its lowest edge from there, however often it comes by.
        let visits = (0..points.len()).filter(|&index| points[index] == leftmost);
        let ends =
            visits.flat_map(|index| neighbours(points, index).into_iter().zip([false, true]));
        let lowest = ends.min_by(|(a, _), (b, _)| side(leftmost, *b, *a));
        let is_counterclockwise = lowest.is_some_and(|(_, is_outgoing)| is_outgoing);
        Self { points, name, leftmost, has_area_on_left: is_counterclockwise == (name.nth == 0) }
    }
}

fn neighbours(points: &[Point], index: usize) -> [Point; 2] {
    let before = index.checked_sub(1).unwrap_or(points.len() - 1);
    [points[before], *points.get(index + 1).unwrap_or(&points[0])]
}

#[derive(Clone, Copy)]
struct Edge {
    left: Point,
    right: Point,
    ring: u32,
    is_floor: bool,
}

struct Sweep<'a> {
    rings: Vec<Outline<'a>>,
    /// The edges that the line cuts, lowest first. Only a lone block may be empty.
    cut: Vec<Vec<Edge>>,
    /// The edges that go on from the point in hand.
    onward: Vec<Edge>,
}

impl Sweep<'_> {
    /// The two edges at a vertex.
    fn edges(&self, &(point, ring, index): &(Point, u32, u32)) -> [Edge; 2] {
        let outline = &self.rings[ring as usize];
        let [before, after] = neighbours(outline.points, index as usize);
        [[before, point], [point, after]].map(|[from, to]| {
            let goes_right = is_before(from, to);
            let (left, right) = if goes_right { (from, to) } else { (to, from) };
            Edge { left, right, ring, is_floor: goes_right == outline.has_area_on_left }
        })
    }

    /// Moves the line past the vertices at one point.
    fn pass(&mut self, vertices: &[(Point, u32, u32)]) -> Result<()> {
        let (point, ring, _) = vertices[0];
        let at = self.block_around(point);
        if vertices.len() == 1 && self.slide(at, &vertices[0]).is_some() {
            return Ok(());
        }
        let block = &self.cut[at];
        let from = block.partition_point(|edge| edge.side(point) == Greater);
        let count = block[from..].iter().take_while(|edge| edge.side(point) == Equal).count();
        let through = from..from + count;

        self.onward.clear();
        self.onward.extend(block[through.clone()].iter().filter(|edge| edge.right != point));
        if let [one, other, ..] = self.onward[..] {
            return Err(self.fault(one, "crosses", other, point));
        }
        reserve(&mut self.onward, 2 * vertices.len())?;
        for vertex in vertices {
            let starting = self.edges(vertex).into_iter().filter(|edge| edge.left == point);
            self.onward.extend(starting);
        }
        self.onward.sort_unstable_by(|a, b| b.side(a.right));
        if let Some(pair) = self.onward.windows(2).find(|pair| pair[0].side(pair[1].right) == Equal)
        {
            return Err(self.fault(pair[0], "runs along", pair[1], point));
        }
        let mut lower = from.checked_sub(1).map(|below| &block[below]);
        for upper in self.onward.iter().map(Some).chain([block.get(through.end)]) {
            self.check_neighbours([std::mem::replace(&mut lower, upper), upper], point, ring)?;
        }

        reserve(&mut self.cut[at], self.onward.len())?;
        self.cut[at].splice(through, self.onward.iter().copied());
        if self.cut[at].len() > BLOCK {
            afford(2 * (size_of_val(&self.cut[..]) + size_of_val(&self.cut[at][..])))?;
            let block = std::mem::take(&mut self.cut[at]);
            self.cut.splice(at..=at, block.chunks(BLOCK / 2).map(Vec::from));
        }
        Ok(())
    }

    /// At most vertices, one edge just takes the place of another. `None` if there is more to it.
    fn slide(&mut self, at: usize, vertex: &(Point, u32, u32)) -> Option<()> {
        let point = vertex.0;
        let next = match self.edges(vertex) {
            [one, other] if (one.left == point) == (other.left == point) => return None,
            [one, other] => {
                if one.left == point {
                    one
                } else {
                    other
                }
            }
        };
        let block = &mut self.cut[at];
        let index = block.iter().position(|edge| edge.right == point)?;
        let heights = |edge: &Edge| Span::between(edge.left[1], edge.right[1]);
        let is_clear = |edge: &Edge| {
            !heights(edge).meets(heights(&next))
                || edge.side(point) != Equal && edge.crossing(next).is_none()
        };
        let neighbours = [index.wrapping_sub(1), index + 1].map(|it| block.get(it));
        let is_alone = neighbours.into_iter().flatten().all(is_clear);
        is_alone.then(|| block[index] = next)
    }

    /// Makes one block hold the edges through the point, and those next below and above it.
    fn block_around(&mut self, point: Point) -> usize {
        let at = self.cut[1..].partition_point(|block| block[0].side(point) == Greater);
        while at + 1 < self.cut.len()
            && self.cut[at].last().is_none_or(|top| top.side(point) != Less)
        {
            let next = self.cut.remove(at + 1);
            self.cut[at].extend(next);
        }
        at
    }

    /// `ring` is one that has a vertex at the point.
    fn check_neighbours(&self, pair: [Option<&Edge>; 2], point: Point, ring: u32) -> Result<()> {
        if let [Some(&lower), Some(&upper)] = pair
            && let Some(crossing) = lower.crossing(upper)
        {
            return Err(self.fault(lower, "crosses", upper, crossing));
        }
        let part = |edge: &Edge| self.rings[edge.ring as usize].name.part;
        let floor = pair[0].filter(|lower| lower.is_floor);
        let ceiling = pair[1].filter(|upper| !upper.is_floor);
        if floor.map(part) == ceiling.map(part) {
            return Ok(());
        }
        let starting = pair.into_iter().flatten().find(|edge| edge.left == point);
        let ring = starting.map_or(ring, |edge| edge.ring);
        let other = self.onward.iter().map(|edge| edge.ring).find(|&other| other != ring);
        Err(self.misplaced(ring, other, point))
    }

    fn fault(&self, one: Edge, does: &str, other: Edge, point: Point) -> Error {
        self.clash([one.ring, other.ring], does, point)
    }

    fn clash(&self, mut rings: [u32; 2], does: &str, point: Point) -> Error {
        rings.sort_unstable();
        let [first, second] = rings.map(|ring| self.rings[ring as usize].name);
        let object = if rings[0] == rings[1] { "itself".into() } else { first.to_string() };
        Error::invalid(format!("{second} {does} {object} at {}", At(point)))
    }

    fn misplaced(&self, ring: u32, other: Option<u32>, point: Point) -> Error {
        let Outline { name, leftmost, .. } = self.rings[ring as usize];
        let fault = match name {
            _ if point != leftmost => {
                return self.clash([ring, other.unwrap_or(ring)], "crosses", point);
            }
            Name { nth: 0, part: None } => "crosses itself or a hole",
            Name { nth: 0, .. } => "overlaps another part",
            _ => "lies outside its outer ring, or in another hole,",
        };
        Error::invalid(format!("{name} {fault} at {}", At(point)))
    }
}

impl Edge {
    /// `Greater` if the point is above it.
    fn side(&self, point: Point) -> Ordering {
        side(self.left, self.right, point)
    }

    /// Where each passes from one side of the other to the other.
    fn crossing(self, other: Self) -> Option<Point> {
        let straddles = |a: Self, b: Self| a.side(b.left) as i8 * a.side(b.right) as i8 == -1;
        (straddles(self, other) && straddles(other, self)).then(|| {
            let (along, across) = (minus(self.right, self.left), minus(other.right, other.left));
            let share = cross(minus(other.left, self.left), across) / cross(along, across);
            let share = if share.is_finite() { share.clamp(0.0, 1.0) } else { 0.5 };
            [0, 1].map(|axis| self.left[axis] + share * along[axis])
        })
    }
}

/// A ring, as an error calls it.
#[derive(Clone, Copy)]
struct Name {
    part: Option<usize>,
    /// 0 is the outer ring.
    nth: usize,
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.nth {
            0 => write!(f, "the outer ring")?,
            nth => write!(f, "hole {}", nth - 1)?,
        }
        self.part.map_or(Ok(()), |part| write!(f, " of part {part}"))
    }
}

struct At(Point);

impl fmt::Display for At {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.0[0], self.0[1])
    }
}
