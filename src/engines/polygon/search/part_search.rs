//! A part as the search sees it: where to begin, and rectangles that really fit.

use super::Placed;
use super::boundary::Boundary;
use super::node::{Goal, Node};
use crate::Result;
use crate::base::memory::afford;
use crate::engines::polygon::Query;
use crate::engines::polygon::part::{LEEWAY, Part};
use crate::engines::polygon::plane::{Extent, Frame, Point, Span, dot, extent, max, min, minus};

/// The angles that a root covers, in degrees.
const ROOT_ANGLES: f64 = 22.5;
/// A part with less area than this, over its radius squared, is thin. Most nodes then lie across
/// it, and only the little area that they hold rules them out.
const THIN: f64 = 0.5;
/// The area in a node is measured to one part in this many of the target.
const AREA_PRECISION: f64 = 50.0;
/// A node whose bound is over this many targets will be halved anyway, so it is measured more roughly.
const FAR_ABOVE_TARGET: f64 = 64.0;
/// A sliver is this share of its radius wide, at most.
const SLIVER: f64 = 0.02;
const SLIVER_STRIPS: usize = 6;
const EVERYWHERE: Span = Span { min: f64::MIN, max: f64::MAX };

pub struct PartSearch {
    /// Its place among the polygon's parts.
    part: usize,
    /// Its place among those that are searched.
    index: u32,
    pub boundary: Boundary,
    /// Of a circle about the chart's origin that holds it.
    radius: f64,
    is_thin: bool,
    /// The part lies within each span across its frame's x axis. That is along the longest edge,
    /// and in a sliver along the next few too, since those tell how it tapers.
    pub strips: Vec<(Frame, Span)>,
    pub ceiling: f64,
    pub rounding: f64,
}

impl PartSearch {
    pub fn new(part_index: usize, part: &Part, index: usize, query: &Query) -> Result<Self> {
        let mut boundary = Boundary::new(part)?;
        let rounding = part.rounding();
        let radius = boundary.points.iter().map(|&point| dot(point, point)).fold(0.0, max).sqrt();
        let longest_under = |most: f64| {
            let vectors = boundary.edges().map(|[a, b]| minus(b, a));
            let shorter = vectors.map(|it| (dot(it, it), it)).filter(|it| it.0 < most);
            shorter.fold((0.0, [0.0; 2]), |a, b| if a.0 < b.0 { b } else { a })
        };
        let mut strips = Vec::<(Frame, Span)>::new();
        let mut most = f64::INFINITY;
        while strips.first().is_none_or(|it| it.1.len() < SLIVER * radius)
            && strips.len() < SLIVER_STRIPS
            && let (squared, edge) = longest_under(most)
            && (squared > 0.0 || strips.is_empty())
        {
            let frame = Frame::along(edge);
            let across = extent(boundary.points.iter().map(|&point| frame.enter(point)))[1];
            strips.push((frame, across.widened(rounding)));
            most = squared;
        }
        let is_thin = part.chart_area() < THIN * radius * radius;
        if is_thin {
            boundary.measure_bulges(0);
        }
        // For the lists of chords that a step makes.
        afford(2 * part.bytes())?;
        Ok(Self {
            strips,
            is_thin,
            part: part_index,
            index: index as u32,
            boundary,
            radius: radius + rounding,
            ceiling: part.ceiling(2.0 * (radius + rounding), query),
            rounding,
        })
    }

    fn edges(&self, frame: Frame) -> impl Iterator<Item = [Point; 2]> {
        self.boundary.edges().map(move |edge| edge.map(|end| frame.enter(end)))
    }

    fn extent(&self, frame: Frame) -> Extent {
        extent(self.boundary.points.iter().map(|&point| frame.enter(point)))
    }

    /// All the rectangles within `degrees` of `frame`.
    fn node(&self, frame: Frame, degrees: f64) -> Node {
        // A member reaches at least cos φ as far from its centre as its description does.
        let (sin, cos) = degrees.to_radians().sin_cos();
        let sides =
            self.extent(frame).map(|span| span.widened(self.radius * (1.0 - cos) + self.rounding));
        Node {
            bound: self.ceiling,
            frame,
            tan: sin / cos,
            low: sides,
            high: sides,
            longest: [2.0 * self.radius; 2],
            part: self.index,
            is_inside: false,
        }
    }

    /// Nodes that hold every wanted rectangle between them.
    pub fn roots(&self, query: &Query) -> impl Iterator<Item = Node> {
        let given = query.angle.map(|degrees| self.node(Frame::at(degrees), 0.0));
        let range = if query.is_symmetric() { 90.0 } else { 180.0 };
        let count = if given.is_some() { 0 } else { (range / ROOT_ANGLES) as u32 };
        let root = |nth| self.node(Frame::at(f64::from(nth) * ROOT_ANGLES), ROOT_ANGLES / 2.0);
        (0..count).map(root).chain(given)
    }

    /// The rectangles along the longest edge. In a parcel or a roof, the best is often among them.
    pub fn guesses(&self, query: &Query) -> impl Iterator<Item = Node> {
        let count = query.angle.map_or(if query.is_symmetric() { 1 } else { 2 }, |_| 0);
        let frames = [self.strips[0].0, self.strips[0].0.turned(Frame::at(90.0))];
        frames.into_iter().take(count).map(|frame| self.node(frame, 0.0))
    }

    /// Some rectangle, so that there is a target.
    pub fn seed(&mut self, goal: &Goal) -> Option<Placed> {
        let frame = Frame::at(goal.query.angle.unwrap_or(0.0));
        self.grown(frame, self.extent(frame)[1], goal).or_else(|| {
            let rises = self.edges(frame).map(|[a, b]| Span::between(a[1], b[1]));
            let longest = rises.max_by(|a, b| a.len().total_cmp(&b.len()))?;
            self.grown(frame, longest, goal)
        })
    }

    /// Grows a rectangle from the widest stretch of a level line, amid these `heights`.
    fn grown(&mut self, frame: Frame, heights: Span, goal: &Goal) -> Option<Placed> {
        // No simple share, since the line must not run along an edge.
        let y = heights.min + 0.4771 * heights.len();
        let crossing = self.edges(frame).filter(|[a, b]| (a[1] > y) != (b[1] > y));
        let mut crossings: Vec<_> =
            crossing.map(|[a, b]| a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0])).collect();
        crossings.sort_by(f64::total_cmp);
        let inside = crossings.chunks_exact(2).map(|pair| Span::between(pair[0], pair[1]));
        let widest = inside.max_by(|a, b| a.len().total_cmp(&b.len()))?;
        self.fit(frame, [widest.widened(-widest.len() / 4.0), Span::around(y, 0.0)], 1, goal)
    }

    /// Learns whether the node is inside, if that can be told. `None` if it cannot matter.
    #[inline(always)]
    pub fn locate(&mut self, node: &mut Node, goal: &Goal) -> Option<()> {
        if node.is_inside {
            return Some(());
        }
        let has_core = node.has_core();
        if has_core || !self.is_thin {
            let place = [0, 1].map(|axis| match has_core {
                true => Span::around(node.core(axis).middle(), 0.0),
                false => node.centres(axis),
            });
            let is_inside =
                self.boundary.holds(node.frame, place.map(|span| span.widened(self.rounding)));
            node.is_inside = is_inside == Some(true);
            return (is_inside != Some(false)).then_some(());
        }
        let hull = [0, 1].map(|axis| node.hull(axis).widened(self.rounding));
        let tolerance = max(goal.target, node.bound / FAR_ABOVE_TARGET) / AREA_PRECISION;
        let rounding = self.rounding * (hull[0].len() + hull[1].len());
        node.bound = min(node.bound, self.boundary.area_in(node.frame, hull, tolerance) + rounding);
        (node.bound > goal.target).then_some(())
    }

    /// Pushes out the node's middle member, on `axis` first, if that may give more than `area`.
    pub fn try_middle(
        &mut self,
        node: &Node,
        near: &[u32],
        axis: usize,
        area: f64,
        goal: &Goal,
    ) -> Option<Placed> {
        let start = node.middle();
        let mut sides = start;
        let mut breadth = node.longest[1 - axis];
        // The chords near the node are enough to tell that it would not.
        for axis in [axis, 1 - axis] {
            let limit = node.hull(axis);
            sides[axis] =
                self.boundary.push(near, node.frame, sides, axis, limit, area / breadth)?;
            sides[axis] = sides[axis].widened(-self.rounding);
            breadth = sides[axis].len();
        }
        let [width, height] = goal.query.size_within(sides.map(Span::len));
        if width * height <= area {
            return None;
        }
        self.fit(node.frame, start, axis, goal)
    }

    /// A wanted rectangle that fits, from pushing the sides of `sides` out to the boundary.
    fn fit(&mut self, frame: Frame, mut sides: Extent, axis: usize, goal: &Goal) -> Option<Placed> {
        for axis in [axis, 1 - axis] {
            let free = self.boundary.push(&[0], frame, sides, axis, EVERYWHERE, 0.0)?;
            sides[axis] = free.widened(-self.rounding);
        }
        // The second push may have grazed the first two sides.
        sides[axis] = sides[axis].widened(-self.rounding);
        let size = goal.query.size_within(sides.map(Span::len));
        let least =
            goal.query.least.map(|least| max(least - LEEWAY * self.rounding, self.rounding));
        let centre = sides.map(|span| Span::around(span.middle(), 0.0));
        let fits =
            size[0] >= least[0] && size[1] >= least[1] && self.boundary.holds(frame, centre)?;
        let sides = [0, 1].map(|axis| Span::around(sides[axis].middle(), size[axis]));
        fits.then_some(Placed { part: self.part, frame, sides })
    }
}
