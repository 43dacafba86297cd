//! The largest rectangle in a polygon, at any angle.

mod cells;
mod chart;
mod part;
pub(crate) mod plane;
mod query;
mod rectangle;
mod search;
mod valid;

use std::borrow::Cow;

#[cfg(feature = "formats")]
pub(crate) use chart::metres_per_degree;
pub use query::Query;
pub use rectangle::Rectangle;

use self::chart::Chart;
use self::part::Part;
use self::search::Placed;
use crate::base::memory::afford;
use crate::base::pace::Pace;
use crate::engines::mask::Mask;
use crate::{Error, Note, Result};

/// The most vertices in a polygon, or in the outline of a mask. Its search can take 1.3 GB.
const MAX_VERTICES: usize = 4_000_000;
/// Later rectangles end at this share of the first, since the slivers that it leaves are endless.
const LEAST_SHARE: f64 = 1e-3;

/// An area of the plane: rings that are known to be valid, or the free cells of a mask.
#[derive(Clone, Debug)]
pub struct Polygon {
    pub(crate) parts: Vec<Part>,
    pub(crate) mask: Option<Mask>,
    pub(crate) is_lonlat: bool,
    /// Where a step down in the mask leads on the ground, if its cells are no squares.
    step_down: Option<plane::Point>,
}

/// What a search found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Found {
    /// Each is the largest that overlaps none before it, and its bound is for what they leave.
    pub rectangles: Vec<Rectangle>,
    /// False if the search was stopped. The rectangles are then the best so far.
    pub is_complete: bool,
    /// What the user should know, such as that a polygon is too large for longitude and latitude.
    pub notes: Vec<Note>,
}

impl Found {
    fn new() -> Self {
        Self { rectangles: Vec::new(), is_complete: true, notes: Vec::new() }
    }

    fn wants_more(&self, top: usize) -> bool {
        self.rectangles.len() < top && self.is_complete
    }

    /// The area that the next rectangle must pass.
    fn floor(&self) -> f64 {
        self.rectangles.first().map_or(0.0, |first| first.area * LEAST_SHARE)
    }
}

impl Polygon {
    /// An outer ring, and then its holes.
    ///
    /// A ring may go either way round, repeat points, leave out its closing point, and touch itself
    /// or another at points. Takes O(n log n) time.
    ///
    /// # Errors
    /// Rings cross or run along each other, one is a point or a line, a hole is not inside, a
    /// coordinate is not a number within ±10⁵⁰, or there are over 4,000,000 vertices.
    pub fn new(rings: Vec<Vec<[f64; 2]>>) -> Result<Self> {
        Self::from_parts(vec![rings])
    }

    /// A multipolygon, whose parts are each as for [`Polygon::new`].
    ///
    /// # Errors
    /// As for [`Polygon::new`], or two parts overlap or share an edge.
    pub fn from_parts(mut parts: Vec<Vec<Vec<[f64; 2]>>>) -> Result<Self> {
        // An empty polygon is written with no ring, or with one of no points.
        parts
            .iter_mut()
            .filter(|rings| matches!(&rings[..], [ring] if ring.is_empty()))
            .for_each(Vec::clear);
        valid::check(&mut parts)?;
        let parts = parts.into_iter().filter(|rings| !rings.is_empty()).map(Part::new).collect();
        Ok(Self { parts, mask: None, is_lonlat: false, step_down: None })
    }

    /// The free cells that have `margin` free cells between them and every blocked one, as for
    /// [`mask::Query::margin`](crate::mask::Query::margin). Cell (x, y) is the unit square from
    /// (x, y) to (x + 1, y + 1).
    ///
    /// ```
    /// use gridwright::mask::Mask;
    /// use gridwright::polygon::{Polygon, Query};
    ///
    /// let plus = Mask::from_bytes(3, 3, &[0, 1, 0, 1, 1, 1, 0, 1, 0])?;
    /// let square = Polygon::from_mask(&plus, 0)?.largest(Query::square().any_angle()).unwrap();
    /// assert!(square.area > 1.99 && square.bound < 2.01);
    /// # Ok::<(), gridwright::Error>(())
    /// ```
    ///
    /// # Errors
    /// Memory is short.
    pub fn from_mask(mask: &Mask, margin: usize) -> Result<Self> {
        let mask = mask.eroded(margin, &mut Pace::never_stopping())?;
        Ok(Self { parts: Vec::new(), mask: Some(mask), is_lonlat: false, step_down: None })
    }

    /// Gives a mask's cells their shape on the ground, where a step across is (1, 0).
    #[cfg(feature = "formats")]
    pub(crate) fn with_step_down(self, step: plane::Point) -> Self {
        let [lean, stretch] =
            [step[0], step[1] - 1.0].map(|it| if it.abs() < 1e-9 { 0.0 } else { it });
        Self { step_down: ([lean, stretch] != [0.0; 2]).then_some([lean, step[1]]), ..self }
    }

    /// Takes x and y for degrees of longitude and latitude, and so sizes for metres. Each part is
    /// measured at the scale of its middle.
    ///
    /// # Errors
    /// This is a mask, or a coordinate is past ±360 or ±90.
    pub fn lonlat(mut self) -> Result<Self> {
        if self.mask.is_some() {
            return Err(Error::invalid("the cells of a mask have no longitude and latitude"));
        }
        for part in &mut self.parts {
            if !is_on_globe(part.extent, 360.0) {
                let [x, y] = part.extent;
                return Err(Error::invalid(format!(
                    "x from {} to {} and y from {} to {} are not longitude and latitude",
                    x.min, x.max, y.min, y.max
                )));
            }
            part.chart = Chart::new(part.extent, true);
        }
        Ok(Self { is_lonlat: true, ..self })
    }

    /// The largest rectangle that `query` allows, to within its gap, if there is one.
    ///
    /// An outline takes about a millisecond. A thin ring or thousands of holes can take minutes,
    /// so [`Polygon::largest_until`] is the call for other people's polygons.
    ///
    /// # Panics
    /// Where [`Polygon::largest_until`] gives an error.
    pub fn largest(&self, query: Query) -> Option<Rectangle> {
        let found = self.largest_until(query, 1, || false);
        found.expect("room for a search; `largest_until` gives an error instead").rectangles.pop()
    }

    /// Up to `top` rectangles, asking `stop` many times a second whether to make do with the best
    /// so far. Those under a thousandth of the first are left out.
    ///
    /// ```
    /// use gridwright::polygon::{Polygon, Query};
    /// use std::time::{Duration, Instant};
    ///
    /// let ring = vec![[0.0, 0.0], [9.0, 0.0], [9.0, 2.0], [1.0, 2.0], [1.0, 6.0], [0.0, 6.0]];
    /// let deadline = Instant::now() + Duration::from_secs(10);
    /// let found = Polygon::new(vec![ring])?
    ///     .largest_until(Query::rectangle(), 5, || Instant::now() > deadline)?;
    /// let areas: Vec<_> = found.rectangles.iter().map(|rectangle| rectangle.area).collect();
    /// assert_eq!(areas, [18.0, 4.0]);
    /// # Ok::<(), gridwright::Error>(())
    /// ```
    ///
    /// # Errors
    /// Memory is short, or a mask's outline has over 4,000,000 vertices.
    pub fn largest_until(
        &self,
        query: Query,
        top: usize,
        mut stop: impl FnMut() -> bool,
    ) -> Result<Found> {
        let pace = &mut Pace::new(&mut stop);
        let Some(mask) = &self.mask else {
            return self.search(Cow::Borrowed(&self.parts), query, top, None, pace);
        };
        let upright = match cells::upright_query(&query) {
            Some((same, true)) if self.step_down.is_none() => {
                return cells::search_upright(mask, same, &query, top, pace);
            }
            Some((alike, _)) => mask.boxes_until(alike, 1, || false)?.pop(),
            None => None,
        };
        let mut part = cells::outline(mask)?;
        if let Some((part, [lean, stretch])) = part.as_mut().zip(self.step_down) {
            (part.chart.lean, part.chart.scale[1]) = (lean, stretch);
        }
        let known = upright.and_then(|rect| cells::placed(rect, part.as_ref()?, &query));
        self.search(part.into_iter().collect(), query, top, known, pace)
    }

    fn search(
        &self,
        mut parts: Cow<[Part]>,
        query: Query,
        top: usize,
        mut known: Option<Placed>,
        pace: &mut Pace,
    ) -> Result<Found> {
        let mut found = Found::new();
        while found.wants_more(top) {
            let outcome = search::largest(&parts, query, known.take(), found.floor(), pace)?;
            found.is_complete = outcome.is_complete;
            let Some(placed) = outcome.best else { break };
            let part = &parts[placed.part];
            let Some(rectangle) = Rectangle::new(placed, part, &query, outcome.bound) else {
                break;
            };
            if self.is_lonlat && found.rectangles.is_empty() {
                found.notes.extend(note_on_date_line(part));
                found.notes.extend(note_on_distortion(part));
            }
            found.rectangles.push(rectangle);
            if found.rectangles.len() < top {
                afford(parts.iter().map(Part::bytes).sum())?;
                let part = &mut parts.to_mut()[placed.part];
                part.cut_out(rectangle.corners);
                found.is_complete &= pace.work(part.rings.iter().map(Vec::len).sum()).is_ok();
            }
        }
        Ok(found)
    }

    fn check_vertices(count: usize) -> Result<()> {
        if count > MAX_VERTICES {
            return Err(Error::too_large("there are more vertices than the limit of 4,000,000"));
        }
        Ok(())
    }
}

/// Published outlines pass 180° and 90° by a rounding error.
pub(crate) fn is_on_globe([x, y]: plane::Extent, longitude: f64) -> bool {
    x.min.abs().max(x.max) <= longitude + 1e-6 && y.min.abs().max(y.max) <= 90.0 + 1e-6
}

fn note_on_date_line(part: &Part) -> Option<Note> {
    let text = "an edge spans over 180° of longitude, and is not taken to cross the date line";
    part.edges().any(|[a, b]| (a[0] - b[0]).abs() > 180.0).then(|| Note::new(text))
}

/// A degree of longitude shrinks towards the poles, and a chart has one scale.
fn note_on_distortion(part: &Part) -> Option<Note> {
    let latitudes = part.extent[1];
    let extremes = [latitudes.min, latitudes.max, 0f64.clamp(latitudes.min, latitudes.max)];
    let error =
        |latitude| (chart::metres_per_degree(latitude)[0] / part.chart.scale[0] - 1.0).abs();
    let error = extremes.map(error).into_iter().fold(0.0, f64::max);
    (error > 0.01).then(|| {
        Note::new(format!(
            "this spans {:.1}° of latitude, so lengths on the ground differ by up to {:.0}%; \
             project it for true sizes and right angles",
            latitudes.len(),
            100.0 * error
        ))
    })
}
