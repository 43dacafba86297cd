//! The free cells of a mask as a polygon, in which cell (x, y) is the unit square from (x, y).

use super::part::Part;
use super::plane::{Frame, Point, Ring, Span};
use super::search::Placed;
use super::{Found, Polygon, Query, Rectangle};
use crate::base::memory::{afford, filled, reserve};
use crate::base::pace::Pace;
use crate::base::simd::bits::Bits;
use crate::engines::mask::{self, Boxes, Mask, Rect};
use crate::{Hint, Result, Setting};

const NONE: u32 = u32::MAX;

/// `None` if no cell is free.
pub fn outline(mask: &Mask) -> Result<Option<Part>> {
    let (corners, mut upright) = corners(mask)?;
    // Rings and their list grow by doubling.
    afford(3 * size_of_val(&corners[..]))?;
    let mut rings = Vec::new();
    for start in (0..corners.len()).step_by(2) {
        let mut ring = Ring::new();
        let mut at = start;
        // Along the level edge, then along the upright one, until both have been used.
        while upright[at] != NONE {
            ring.extend([corners[at], corners[at ^ 1]]);
            upright[at] = NONE;
            at = std::mem::replace(&mut upright[at ^ 1], NONE) as usize;
        }
        if let Some(&first) = ring.first() {
            ring.push(first);
            if !mask.is_free(first[0] as usize, first[1] as usize) {
                ring.reverse();
            }
            rings.push(ring);
        }
    }
    Ok((!rings.is_empty()).then(|| Part::with_area(mask.count_free() as f64, rings)))
}

/// The outline's corners in reading order, and for each the other end of its upright edge.
///
/// Level edges join them in pairs: 0 with 1, 2 with 3.
fn corners(mask: &Mask) -> Result<(Vec<Point>, Vec<u32>)> {
    let mut corners: Vec<Point> = Vec::new();
    let mut upright: Vec<u32> = Vec::new();
    // For each x, the corner at which an upright edge began that has not ended.
    let mut begun = filled(NONE, mask.width() + 1)?;
    let row = |y: usize| if y < mask.height() { mask.row(y) } else { &[] };
    for y in 0..=mask.height() {
        let (above, below) = (row(y.wrapping_sub(1)), row(y));
        if above == below {
            continue;
        }
        for index in 0..=mask.width() / 64 {
            // The four cells around each point. Where they are a checkerboard, two corners meet.
            let [[north_west, north_east], [south_west, south_east]] = [above, below].map(|row| {
                let word = |index: usize| row.get(index).copied().unwrap_or(0);
                [(word(index) << 1) | (word(index.wrapping_sub(1)) >> 63), word(index)]
            });
            let (west, east) = (north_west ^ south_west, north_east ^ south_east);
            let mut twice = west & east & (north_west ^ north_east);
            let mut once = (west ^ east) | twice;
            while once != 0 {
                let bit = once.take_lowest();
                once |= twice & bit;
                twice &= !bit;
                let x = 64 * index + bit.trailing_zeros() as usize;
                let this = corners.len() as u32;
                let other = std::mem::replace(&mut begun[x], NONE);
                match upright.get_mut(other as usize) {
                    Some(end) => *end = this,
                    None => begun[x] = this,
                }
                reserve(&mut corners, 1)?;
                reserve(&mut upright, 1)?;
                corners.push([x as f64, y as f64]);
                upright.push(other);
            }
            Polygon::check_vertices(corners.len()).map_err(|error| {
                error
                    .within("the outline")
                    .with_hint(Hint::new(Setting::FillHoles, "{} frees specks"))
            })?;
        }
    }
    Ok((corners, upright))
}

/// The bit engine's query for upright boxes like those wanted, and whether it asks for the same.
///
/// A box in a mask touches only free cells, so with no aspect ratio but 1 the best is whole cells.
pub fn upright_query(query: &Query) -> Option<(mask::Query, bool)> {
    let is_on_end = match query.angle.map(|degrees| degrees.rem_euclid(180.0)) {
        None | Some(0.0) => false,
        Some(90.0) => true,
        Some(_) => return None,
    };
    let on_axes =
        |[width, height]: [f64; 2]| if is_on_end { [height, width] } else { [width, height] };
    let shape = query.ratio.map_or(Some(mask::Query::rectangle()), |ratio| {
        let [width, height] = on_axes([ratio, 1.0]).map(|side| side / ratio.max(1.0) * 1e9);
        mask::Query::aspect(width as u32, height as u32).ok()
    })?;
    let [width, height] = on_axes(query.least).map(|least| least.ceil() as usize);
    let is_same = query.angle.is_some() && query.ratio.is_none_or(|ratio| ratio == 1.0);
    Some((shape.min_size(width, height), is_same))
}

/// The bit engine's boxes, for a query that asks for the same.
pub fn search_upright(
    mask: &Mask,
    same: mask::Query,
    query: &Query,
    top: usize,
    pace: &mut Pace,
) -> Result<Found> {
    // A box is always finished, so that a stop leaves the best so far.
    let unstopped = &mut Pace::never_stopping();
    let mut boxes = Boxes::new(mask, same, unstopped)?;
    let mut found = Found::new();
    while found.wants_more(top)
        && let Some(rect) = boxes.next(top - found.rectangles.len(), unstopped)?
        && rect.area() as f64 > found.floor()
    {
        found.rectangles.push(exact(rect, query));
        found.is_complete = found.rectangles.len() == top || pace.ask().is_ok();
    }
    Ok(found)
}

/// The largest wanted rectangle in an upright box, if there is one.
pub fn placed(rect: Rect, part: &Part, query: &Query) -> Option<Placed> {
    let Rectangle { center, width, height, angle, .. } = exact(rect, query);
    let frame = Frame::at(angle);
    let centre = frame.enter(part.chart.enter(center));
    let (across, down) =
        if angle == 0.0 { (1.0, part.chart.scale[1]) } else { (part.chart.scale[1], 1.0) };
    let size = query.size_within([width * across, height * down]);
    let sides = [0, 1].map(|axis| Span::around(centre[axis], size[axis]));
    (part.chart.lean == 0.0 && size[0] >= query.least[0] && size[1] >= query.least[1])
        .then_some(Placed { part: 0, frame, sides })
}

/// An upright box that is known to be the largest.
fn exact(rect: Rect, query: &Query) -> Rectangle {
    let [x, y, width, height] = [rect.x, rect.y, rect.width, rect.height].map(|cells| cells as f64);
    let mut corners = rect.corners();
    let is_on_end = query.angle.is_some_and(|degrees| degrees % 180.0 != 0.0);
    corners.rotate_left(usize::from(is_on_end));
    Rectangle {
        corners,
        center: [x + width / 2.0, y + height / 2.0],
        width: if is_on_end { height } else { width },
        height: if is_on_end { width } else { height },
        angle: if is_on_end { 90.0 } else { 0.0 },
        area: width * height,
        bound: width * height,
    }
}
