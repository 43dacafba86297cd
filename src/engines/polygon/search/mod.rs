//! Branch and bound over the angle and the four sides.
//!
//! The *target* is the best area so far, plus the gap. Each step drops only rectangles that do not
//! fit or do not pass the target, so at any moment no rectangle that fits has more area than the
//! target or the best open node. That is the bound, even if the search is stopped.
//!
//! A node loses members by their size (`node`), by caps on their sides (`near`), by facing walls
//! (`corridor`) and by lying outside. What is left is halved. The search takes the node with the
//! greatest bound and follows its better half to the end, trying a member of each on the way
//! (`part_search`), since a good rectangle makes every later step stronger.

mod boundary;
mod corridor;
mod near;
mod node;
mod open;
mod part_search;

use fearless_simd::Simd;

use self::corridor::Wall;
use self::near::Near;
use self::node::{Goal, Node};
use self::open::Open;
use self::part_search::PartSearch;
use super::Query;
use super::part::Part;
use super::plane::{Extent, Frame, Span, max};
use crate::base::memory::{afford, collect, reserve};
use crate::base::pace::Pace;
use crate::base::simd::dispatch;
use crate::{ErrorKind, Result};

/// What a part's first guess may cost, in splits.
const SPLITS_PER_GUESS: usize = 20;
/// Only one node in this many has its walls sought and its middle member tried.
const THOROUGH: usize = 4;
/// A turn widens a node, perhaps over chords that were dropped. Without them it could keep a
/// member that does not fit, and never end. So this often, they are gathered afresh.
const REFRESH: usize = 16;
/// What a chord near a node takes, in lists that grow by doubling, and how many of them count.
const BYTES_PER_CHORD: usize = 200;
const MANY_CHORDS: usize = 1 << 13;

/// A rectangle inside a part, on the part's chart.
#[derive(Clone, Copy, Debug)]
pub struct Placed {
    pub part: usize,
    pub frame: Frame,
    pub sides: Extent,
}

impl Placed {
    pub fn size(&self) -> [f64; 2] {
        self.sides.map(Span::len)
    }

    pub fn area(&self) -> f64 {
        self.sides[0].len() * self.sides[1].len()
    }
}

pub struct Searched {
    pub best: Option<Placed>,
    pub bound: f64,
    pub is_complete: bool,
}

struct PolygonSearch {
    parts: Vec<PartSearch>,
    goal: Goal,
    best: Option<Placed>,
    /// The greatest bound of the nodes that were too fine to halve.
    unsettled: f64,
    walls: Vec<Wall>,
}

/// The largest rectangle of more area than `floor`, to within the gap. `known` is one that fits.
pub fn largest(
    parts: &[Part],
    query: Query,
    known: Option<Placed>,
    floor: f64,
    pace: &mut Pace,
) -> Result<Searched> {
    let goal = Goal { query, target: floor, rounding: 0.0 };
    let mut search =
        PolygonSearch { parts: Vec::new(), goal, best: None, unsettled: 0.0, walls: Vec::new() };
    if let Some(placed) = known {
        search.accept(placed);
    }
    let mut by_area = collect(parts.iter().enumerate())?;
    by_area.sort_unstable_by(|(i, a), (j, b)| {
        b.chart_area().total_cmp(&a.chart_area()).then(i.cmp(j))
    });

    let mut open = Open::default();
    // No rectangle in a part that is left out has more area than this.
    let mut ceiling = 0.0;
    let mut is_complete = true;
    for (index, part) in by_area {
        if part.chart_area() <= search.goal.target || !is_complete {
            ceiling = max(ceiling, part.chart_area());
            break;
        }
        let steps = part.bytes() / size_of::<f64>();
        open.make_room()?;
        reserve(&mut search.parts, 1)?;
        let mut part = PartSearch::new(index, part, search.parts.len(), &query)?;
        ceiling = max(ceiling, part.ceiling);
        part.roots(&query).for_each(|root| open.push(root));
        part.seed(&search.goal).into_iter().for_each(|placed| search.accept(placed));
        let mut guesses = Open::default();
        part.guesses(&query).for_each(|guess| guesses.push(guess));
        search.parts.push(part);
        is_complete = search.run(&mut guesses, SPLITS_PER_GUESS, pace)? && pace.work(steps).is_ok();
    }
    if !is_complete {
        return Ok(Searched { best: search.best, bound: ceiling, is_complete });
    }
    let is_complete = search.run(&mut open, usize::MAX, pace)?;
    let bound = max(max(search.goal.target, search.unsettled), open.bound()).min(ceiling);
    Ok(Searched { best: search.best, bound, is_complete })
}

impl PolygonSearch {
    fn accept(&mut self, placed: Placed) {
        // A little of the gap is kept for rounding the corners.
        let target = placed.area() * (1.0 + 0.999 * self.goal.query.gap);
        if target > self.goal.target {
            self.goal.target = target;
            self.best = Some(placed);
        }
    }

    /// Examines the nodes of `open`, for at most `splits` steps. Returns false if it was stopped.
    fn run(&mut self, open: &mut Open, splits: usize, pace: &mut Pace) -> Result<bool> {
        match dispatch!(simd => self.run_with(simd, open, splits, pace)) {
            Err(error) if error.kind() == ErrorKind::Stopped => Ok(false),
            ended => ended.map(|()| true),
        }
    }

    #[inline(always)]
    fn run_with<S: Simd>(
        &mut self,
        simd: S,
        open: &mut Open,
        splits: usize,
        pace: &mut Pace,
    ) -> Result<()> {
        let mut near = Near::new(simd);
        let mut better = None;
        for step in 0..splits {
            if better.is_none() || step.is_multiple_of(REFRESH) {
                near.reset();
            }
            let Some(node) = better.take().or_else(|| open.pop(self.goal.target)) else { break };
            open.make_room()?;
            let steps = std::mem::take(&mut self.parts[node.part as usize].boundary.steps)
                + near.chords.len();
            pace.work(8 + steps).inspect_err(|_| open.push(node))?;
            let Some(node) = self.examined(node, &mut near, step) else { continue };
            if near.chords.len() > MANY_CHORDS {
                afford(BYTES_PER_CHORD * near.chords.len())?;
            }
            let tree = &self.parts[node.part as usize].boundary.chords;
            for half in node.halves() {
                let Some(mut half) = near.narrowed(tree, half, &self.goal) else { continue };
                let Some(other) = &mut better else {
                    better = Some(half);
                    continue;
                };
                if half.bound > other.bound {
                    std::mem::swap(other, &mut half);
                }
                open.push(half);
            }
        }
        Ok(())
    }

    /// What is left of a node to be halved, with `near` focused on it.
    #[inline(always)]
    fn examined<S: Simd>(
        &mut self,
        mut node: Node,
        near: &mut Near<S>,
        step: usize,
    ) -> Option<Node> {
        let part = &mut self.parts[node.part as usize];
        self.goal.rounding = part.rounding;
        self.walls.clear();
        part.strips.iter().for_each(|&strip| self.walls.extend(Wall::of_strip(strip, &node)));
        corridor::narrow(&mut node, &self.walls, &self.goal)?;
        part.locate(&mut node, &self.goal)?;
        near.focus(&mut part.boundary, &node, &self.goal);
        let is_finest = node.blur() < 8.0 * part.rounding;
        if node.is_inside && (is_finest || step.is_multiple_of(THOROUGH)) {
            let chords = near.chords.iter().map(|&index| &part.boundary.chords[index as usize]);
            self.walls.clear();
            self.walls.extend(chords.filter_map(|chord| Wall::new(chord, &node, part.rounding)));
            corridor::narrow(&mut node, &self.walls, &self.goal)?;
            let area = self.best.map_or(0.0, |best| best.area());
            let found = part.try_middle(&node, &near.chords, step / THOROUGH % 2, area, &self.goal);
            if let Some(placed) = found {
                self.accept(placed);
            }
        }
        if is_finest {
            self.unsettled = max(self.unsettled, node.bound);
            return None;
        }
        Some(node)
    }
}
