//! The chords near a node, and how they cap its sides, four chords at a time.
//!
//! No boundary point is inside a member that fits. So a point that the lemma puts above the bottom,
//! below the top and right of the left side of every member is a cap on the right side. Each axis
//! is worked alike; the names here are those of the x axis.

use fearless_simd::{f64x4, prelude::*};

use super::boundary::{Boundary, Chord, LEAST_RISE};
use super::node::{Goal, Node};
use crate::engines::polygon::plane::{Frame, Span, max};

/// A chord is halved until its reach is under this share of the node's blur.
const DETAIL: f64 = 0.025;
/// Whole rings may be this much coarser, since the vertex that stands for them is exact.
const RING_DETAIL: f64 = 8.0;
/// Narrowing goes on while a round leaves no more than this share of the blur.
const PROGRESS: f64 = 0.85;

pub struct Near<S: Simd> {
    simd: S,
    /// The chords in the hull of the last node. One that is missing only loses a cap.
    pub chords: Vec<u32>,
    pending: Vec<u32>,
    /// The chords in `frame`, as each axis needs them.
    segments: Vec<[Segments<S>; 2]>,
    frame: Option<Frame>,
}

/// Four chords, each from its lower end to its upper.
#[derive(Clone, Copy)]
struct Segments<S: Simd> {
    lower: [f64x4<S>; 2],
    upper: [f64x4<S>; 2],
    /// Run over rise.
    slope: f64x4<S>,
    slack: f64x4<S>,
}

impl<S: Simd> Near<S> {
    pub fn new(simd: S) -> Self {
        Self { simd, chords: Vec::new(), pending: Vec::new(), segments: Vec::new(), frame: None }
    }

    /// Starts again from the whole boundary.
    pub fn reset(&mut self) {
        self.chords.clear();
        self.chords.push(0);
    }

    /// Drops the chords outside the node's hull, and halves those that are too coarse for it.
    #[inline(always)]
    pub fn focus(&mut self, tree: &mut Boundary, node: &Node, goal: &Goal) {
        let hull = [0, 1].map(|axis| node.hull(axis).widened(goal.rounding));
        let [half_width, half_height] = hull.map(|span| span.len() / 2.0);
        let detail = DETAIL * node.blur();
        std::mem::swap(&mut self.chords, &mut self.pending);
        self.chords.clear();
        self.frame = None;
        let mut done = 0;
        while done < self.pending.len() {
            let count = (self.pending.len() - done).min(4);
            let four = four_of(&tree.chords, &self.pending[done..done + count]);
            let [[ax, ay], [bx, by]] = ends(self.simd, four, node.frame);
            let reach = f64x4::from_fn(self.simd, |lane| four[lane].reach);
            // A segment misses a box if they lie apart on x, on y, or across the segment.
            let (x, y) = ((ax + bx) * 0.5 - hull[0].middle(), (ay + by) * 0.5 - hull[1].middle());
            let (run, rise) = ((bx - ax) * 0.5, (by - ay) * 0.5);
            let (wide, high) = (reach + half_width, reach + half_height);
            let meets = x.abs().simd_le(wide + run.abs())
                & y.abs().simd_le(high + rise.abs())
                & (x * rise - y * run).abs().simd_le(wide * rise.abs() + high * run.abs());
            let meets = meets.to_bitmask();
            for lane in (0..count).filter(|lane| (meets >> lane) & 1 == 1) {
                let index = self.pending[done + lane];
                let chord = &tree.chords[index as usize];
                let detail = if chord.is_whole_rings() { RING_DETAIL * detail } else { detail };
                if chord.reach > detail {
                    self.pending.extend(tree.halves(index));
                } else {
                    self.chords.push(index);
                }
            }
            done += count;
        }
    }

    /// The node less members that cannot fit or do not matter, or `None` if none is left.
    #[inline(always)]
    pub fn narrowed(&mut self, tree: &[Chord], mut node: Node, goal: &Goal) -> Option<Node> {
        node.narrow_by_size(goal)?;
        if self.frame != Some(node.frame) {
            self.turn(tree, node.frame);
        }
        let mut blur = node.blur();
        loop {
            for axis in [0, 1] {
                let free = self.free_span(&node, axis, goal.rounding);
                node.low[axis].min = free.min;
                node.high[axis].max = free.max;
                node.narrow_by_size(goal)?;
            }
            let before = std::mem::replace(&mut blur, node.blur());
            if blur >= PROGRESS * before {
                return Some(node);
            }
        }
    }

    #[inline(always)]
    fn turn(&mut self, tree: &[Chord], frame: Frame) {
        self.frame = Some(frame);
        self.segments.clear();
        for indices in self.chords.chunks(4) {
            let four = four_of(tree, indices);
            let [a @ [ax, ay], b @ [bx, by]] = ends(self.simd, four, frame);
            let slack = f64x4::from_fn(self.simd, |lane| four[lane].slack());
            let on_y = Segments::new([ay, ax], [by, bx], slack);
            self.segments.push([Segments::new(a, b, slack), on_y]);
        }
    }

    /// The least left side and the greatest right side that the chords allow.
    #[inline(always)]
    fn free_span(&self, node: &Node, axis: usize, rounding: f64) -> Span {
        let splat = |value: f64| f64x4::splat(self.simd, value);
        // Every member's left side is left of `inner.min`, and its right side right of `inner.max`.
        let inner = Span { min: node.low[axis].max, max: node.high[axis].min };
        let core = node.core(1 - axis).widened(-rounding);
        let centres = node.centres(1 - axis);
        let mut left = splat(node.low[axis].min);
        let mut right = splat(node.high[axis].max);
        if core.len() > 0.0 {
            // Any point of a chord at the height of the core is a cap.
            for segments in self.segments.iter().map(|both| &both[axis]) {
                let &Segments { lower, upper, slope, slack } = segments;
                let from = lower[1].max(slack + core.min);
                let to = upper[1].min(splat(core.max) - slack);
                let is_present = from.simd_le(to);
                // The best cap is an end or, where the trim outgrows the slope, nearest the centre.
                let nearest = splat(centres.middle()).max(from).min(to);
                let is_steep = slope.abs().simd_lt(node.tan);
                let (from, to) = (is_steep.select(nearest, from), is_steep.select(nearest, to));
                let [x_from, x_to] = segments.clip(from, to);
                let play = slack + rounding + (slack + centres.len() / 2.0) * node.tan;
                let play_from = play + (from - centres.middle()).abs() * node.tan;
                let play_to = play + (to - centres.middle()).abs() * node.tan;
                let play = play_from.max(play_to);
                // If the nearer end is not clear of the left side, the chord has a point on the way
                // that just is, at `inner.min + play`.
                let cap = (x_from + play_from).min(x_to + play_to).max(play * 2.0 + inner.min);
                let is_cap = is_present & x_from.max(x_to).simd_gt(play + inner.min);
                right = is_cap.select(right.min(cap), right);
                let cap = (x_from - play_from).max(x_to - play_to).min(play * -2.0 + inner.max);
                let is_cap = is_present & (x_from.min(x_to) + play).simd_lt(inner.max);
                left = is_cap.select(left.max(cap), left);
            }
        } else {
            // No height is in every member. But a stretch from below the band to above it starts
            // under a member's top side and ends over its bottom side, however the member is turned.
            // Somewhere it lies between the two, so its furthest point on the way is a cap.
            let band = Span { min: core.max, max: core.min };
            let height = max(band.max - centres.min, centres.max - band.min);
            for segments in self.segments.iter().map(|both| &both[axis]) {
                let &Segments { lower, upper, slack, .. } = segments;
                let is_present = lower[1].simd_lt(band.min) & upper[1].simd_gt(band.max);
                let from = lower[1].max(splat(band.min) - slack);
                let [x_from, x_to] = segments.clip(from, upper[1].min(slack + band.max));
                let play = slack + (rounding + height * node.tan);
                let (first, last) = (x_from.min(x_to) - play, x_from.max(x_to) + play);
                right = (is_present & first.simd_gt(inner.min)).select(right.min(last), right);
                left = (is_present & last.simd_lt(inner.max)).select(left.max(first), left);
            }
        }
        Span { min: left.reduce_max(), max: right.reduce_min() }
    }
}

impl<S: Simd> Segments<S> {
    #[inline(always)]
    fn new(a: [f64x4<S>; 2], b: [f64x4<S>; 2], slack: f64x4<S>) -> Self {
        let rises = a[1].simd_le(b[1]);
        let lower = [rises.select(a[0], b[0]), a[1].min(b[1])];
        let upper = [rises.select(b[0], a[0]), a[1].max(b[1])];
        let slope = (upper[0] - lower[0]) / (upper[1] - lower[1]).max(LEAST_RISE);
        Self { lower, upper, slope, slack }
    }

    /// The x at which each rises to `from`, and at which it leaves `to`.
    #[inline(always)]
    fn clip(&self, from: f64x4<S>, to: f64x4<S>) -> [f64x4<S>; 2] {
        let Self { lower, upper, slope, .. } = *self;
        [lower[0] + slope * (from - lower[1]), upper[0] - slope * (upper[1] - to)]
    }
}

/// One to four chords as four. The last is repeated, which changes no cap.
#[inline(always)]
fn four_of<'a>(tree: &'a [Chord], indices: &[u32]) -> [&'a Chord; 4] {
    let chord = |lane: usize| &tree[indices[lane.min(indices.len() - 1)] as usize];
    [chord(0), chord(1), chord(2), chord(3)]
}

#[inline(always)]
fn ends<S: Simd>(simd: S, four: [&Chord; 4], frame: Frame) -> [[f64x4<S>; 2]; 2] {
    let ax = f64x4::from_fn(simd, |lane| four[lane].a[0]);
    let ay = f64x4::from_fn(simd, |lane| four[lane].a[1]);
    let bx = f64x4::from_fn(simd, |lane| four[lane].b[0]);
    let by = f64x4::from_fn(simd, |lane| four[lane].b[1]);
    let Frame { cos, sin } = frame;
    [[ax * cos + ay * sin, ay * cos - ax * sin], [bx * cos + by * sin, by * cos - bx * sin]]
}
