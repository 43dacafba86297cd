//! Finds the boxes in a mask or in each polygon, by the engine that the request calls for.

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::time::Duration;

use web_time::Instant;

use super::answer::{Answer, FreeCells, Space, first_few};
use super::free::{Reading, Specks};
use super::request::Request;
use super::stack::Stack;
use crate::base::memory::{afford, reserve};
use crate::base::pace::{Pace, Progress, Stop};
use crate::base::parallel;
use crate::base::text::plural;
use crate::engines::mask::{self, Mask, Rect};
use crate::engines::polygon::{self, Found, Polygon};
use crate::image;
use crate::notation::polygon::Features;
use crate::{Error, Hint, Note, Result, Setting};

const TIME_LIMIT: Duration = Duration::from_secs(10);
/// No-data holes are specks, not a feature of the land, while there is this much free for each.
const FREE_CELLS_PER_SPECK: u64 = 20;

/// Is shown each feature's place and boxes, in order, as soon as they are found. A break ends the
/// search, and the answer then has only those so far.
pub type EachFeature<'a> = &'a mut dyn FnMut(&Features, usize, &Result<Found>) -> ControlFlow<()>;

/// The part of a request that says which boxes are wanted, in the engines' terms.
pub struct Wanted {
    /// For a mask whose boxes are not turned, and for the crop of a turned one that is upright.
    upright: Option<mask::Query>,
    is_turned: bool,
    inscribed: polygon::Query,
    names_width: bool,
    top: usize,
    margin: usize,
    fill_holes: bool,
    time_limit: Duration,
    threads: Option<NonZeroUsize>,
}

impl Wanted {
    pub fn new(request: &Request) -> Result<Self> {
        let is_oblong = |sides: Option<[f64; 2]>| sides.is_some_and(|[w, h]| w != h);
        Ok(Self {
            inscribed: inscribed_query(request)?,
            upright: match upright_query(request) {
                Err(_) if request.is_turned() => None,
                query => Some(query?),
            },
            is_turned: request.is_turned(),
            names_width: request.angle.is_some()
                || is_oblong(request.aspect)
                || is_oblong(request.min_size),
            top: request.top.unwrap_or(1),
            margin: request.margin,
            fill_holes: request.fill_holes,
            time_limit: request.time_limit.unwrap_or(TIME_LIMIT),
            threads: request.threads,
        })
    }

    pub fn in_mask(&self, stack: Stack, decoding: image::Options, stop: Stop) -> Result<Answer> {
        let Stack { mut layer, skipped_lines, place, .. } = stack;
        let mut notes = std::mem::take(&mut layer.notes);
        let mut rule = layer.settled().rule();
        let Reading { mut mask, mut specks, .. } = layer.into_settled();
        if self.fill_holes {
            mask = mask.with_holes_filled(&mut Pace::new(stop))?;
            rule += ", holes filled";
            specks = None;
        }
        let (mut upright, mut inscribed) = (Vec::new(), Vec::new());
        if let Some(query) = self.upright.filter(|_| !self.is_turned) {
            upright = mask.boxes_until(query, self.top, &mut *stop)?;
            if let Some(specks) = specks.filter(|_| self.top > 0) {
                notes.extend(note_on_specks(&mask, specks, query, upright.first(), stop)?);
            }
        } else {
            if mask.width() == 2 && mask.height() > 2 {
                let text = "this is read as a mask two cells wide; give vertices as WKT or GeoJSON";
                notes.push(Note::new(text));
            }
            let mut polygon = Polygon::from_mask(&mask, self.margin)?;
            if let Some(place) = &place {
                polygon = polygon.with_step_down(place.step_down((mask.width(), mask.height())));
            }
            let mut found = self.inscribe(&polygon, stop)?;
            notes.append(&mut found.notes);
            notes.extend((!found.is_complete).then(note_on_time));
            inscribed.push(Ok(found));
        }
        let (query, names_width) = (self.upright, self.names_width);
        let cells = FreeCells { mask, rule, skipped_lines, place, decoding, query, names_width };
        Ok(Answer { space: Space::Cells(cells.into()), upright, inscribed, notes })
    }

    /// Searches the features side by side.
    pub fn in_features(
        &self,
        features: Features,
        progress: Progress,
        each: EachFeature,
    ) -> Result<Answer> {
        let count = features.all.len();
        // Asking for the cores takes longer than a small search.
        let most = self.threads.unwrap_or(NonZeroUsize::MAX);
        let threads = if count > 1 { most.min(parallel::cores()) } else { NonZeroUsize::MIN };
        let done = Cell::new(0);
        let mut is_stopped = false;
        // Short memory on any thread ends them all, since even their errors would not fit.
        let shortage = OnceLock::new();
        let has_room = |bytes| afford(bytes).map_err(|error| shortage.set(error)).is_ok();
        let stop = &mut || {
            is_stopped |= progress(done.get() as f64 / count as f64);
            is_stopped || shortage.get().is_some()
        };
        let search = |index: usize, stop: Stop| {
            Error::stopped_if(stop() || !has_room(0))?;
            self.inscribe(&features.all[index].polygon()?, stop)
        };
        let (mut inscribed, mut remarks, mut late) = (Vec::new(), Vec::new(), Vec::new());
        reserve(&mut inscribed, count)?;
        let _ = parallel::in_order_until(count, threads, stop, search, |mut found| {
            if !has_room(2 * (remarks.len() + late.len()) * size_of::<Note>()) {
                return ControlFlow::Break(());
            }
            let index = done.replace(done.get() + 1);
            match &mut found {
                Ok(found) => {
                    let titled = |note: Note| note.within(features.title(index));
                    remarks.extend(found.notes.drain(..).map(titled));
                    late.extend((!found.is_complete).then(|| titled(note_on_time())));
                }
                Err(error) if error.kind() == crate::ErrorKind::Stopped => {
                    return ControlFlow::Break(());
                }
                Err(error) => *error = error.clone().within(features.title(index)),
            }
            inscribed.push(found);
            each(&features, index, &inscribed[index])
        });
        shortage.into_inner().map_or(Error::stopped_if(is_stopped), Err)?;
        let notes = [first_few(remarks), first_few(late)].concat();
        Ok(Answer { space: Space::Polygons(features), upright: Vec::new(), inscribed, notes })
    }

    /// The time limit leaves the best so far, and `stop` an error.
    fn inscribe(&self, polygon: &Polygon, stop: Stop) -> Result<Found> {
        let start = Instant::now();
        let mut is_stopped = false;
        let found = polygon.largest_until(self.inscribed, self.top, || {
            is_stopped |= stop();
            is_stopped || start.elapsed() >= self.time_limit
        });
        Error::stopped_if(is_stopped).and(found)
    }
}

fn inscribed_query(request: &Request) -> Result<polygon::Query> {
    let [least_width, least_height] = request.min_size.unwrap_or_default();
    let shape = match request.aspect {
        Some([width, height]) => polygon::Query::aspect(width, height)?,
        None => polygon::Query::rectangle(),
    };
    let query = shape.min_size(least_width, least_height)?;
    let query = request.gap.map_or(Ok(query), |gap| query.gap(gap))?;
    match (request.any_angle, request.angle) {
        (true, Some(_)) => Err(Error::invalid("give angle or any_angle, not both")),
        (true, None) => Ok(query.any_angle()),
        (false, degrees) => query.angle(degrees.unwrap_or(0.0)),
    }
}

/// For a request whose numbers [`inscribed_query`] has passed.
fn upright_query(request: &Request) -> Result<mask::Query> {
    let [least_width, least_height] = request.min_size.unwrap_or_default().map(f64::ceil);
    let shape = match request.aspect.map(whole_ratio) {
        Some([width, height]) => mask::Query::aspect(width, height)?,
        None => mask::Query::rectangle(),
    };
    let query = shape
        .min_size(least_width as usize, least_height as usize)
        .margin(request.margin)
        .multiple(request.multiple.unwrap_or(NonZeroUsize::MIN))
        .center(request.center);
    Ok(request.around.map_or(query, |[x, y]| query.around(x, y)))
}

/// The ratio that was meant: 47:20 for 2.35:1, and 16:9 for what a double keeps of 16 / 9.
///
/// A side that is rounded half up needs it exact. It is the first convergent of the continued
/// fraction that equals the ratio but for rounding, or else the last that fits.
fn whole_ratio([width, height]: [f64; 2]) -> [u32; 2] {
    const LARGEST: f64 = u32::MAX as f64;
    if [width, height].iter().all(|&side| side.fract() == 0.0 && side <= LARGEST) {
        return [width as u32, height as u32];
    }
    let (mut long, mut short) = (width.max(height), width.min(height));
    let ratio = long / short;
    let (mut before, mut best) = ([0.0, 1.0], [1.0, 0.0]);
    while short > 0.0 && (best[0] / best[1] / ratio - 1.0).abs() > 4.0 * f64::EPSILON {
        let rest = long % short;
        let times = ((long - rest) / short).round();
        let next = [times * best[0] + before[0], times * best[1] + before[1]];
        if next[0] > LARGEST && best[1] > 0.0 {
            break;
        }
        (long, short) = (short, rest);
        (before, best) = (best, next);
    }
    let [long, short] = best.map(|side| side as u32);
    if width < height { [short, long] } else { [long, short] }
}

fn note_on_time() -> Note {
    let hint = Hint::new(Setting::TimeLimit, "a greater {} lets it finish").or(Setting::Gap);
    Note::new("the search stopped at the time limit").with_hint(hint)
}

/// A note if specks or shadows make the first box smaller.
fn note_on_specks(
    mask: &Mask,
    specks: Specks,
    query: mask::Query,
    first: Option<&Rect>,
    stop: Stop,
) -> Result<Option<Note>> {
    let filled = mask.with_holes_filled(&mut Pace::new(stop))?;
    let free = mask.count_free();
    let holes = filled.count_free() - free;
    if holes == 0 || specks == Specks::NoData && holes > free / FREE_CELLS_PER_SPECK {
        return Ok(None);
    }
    let area = first.map_or(0, Rect::area);
    let possible = filled.boxes_until(query, 1, stop)?.first().map_or(0, Rect::area);
    if possible <= area {
        return Ok(None);
    }
    let (noun, hint) = match specks {
        Specks::NoData => ("missing pixel", Hint::new(Setting::FillHoles, "{} frees them")),
        Specks::Shadows => {
            let hint = Hint::new(Setting::Edges, "if they are shadows, {} frees them");
            ("blocked pixel", hint.or(Setting::FillHoles))
        }
    };
    // Only the loss of the whole box is 100%.
    let most = if area > 0 { 99 } else { 100 };
    let lost = (100 * (possible - area)).div_ceil(possible).min(most);
    let pixels = plural(holes as usize, noun);
    let text = format!("specks inside the picture ({pixels}) cost {lost}% of the box");
    Ok(Some(Note::new(text).with_hint(hint)))
}

#[cfg(test)]
mod tests {
    use super::whole_ratio;

    #[test]
    fn a_decimal_ratio_is_the_fraction_that_was_typed() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let typed = [(); 2].map(|()| rng.u64(1..100_000));
            let scale = [1e1, 1e2, 1e3, 1e4, typed[1] as f64][rng.usize(..5)];
            let [width, height] = whole_ratio(typed.map(|side| side as f64 / scale)).map(u64::from);
            assert_eq!(width * typed[1], height * typed[0], "{typed:?} over {scale}");
        }
        assert_eq!(whole_ratio([2.35, 1.0]), [47, 20]);
        assert_eq!(whole_ratio([0.5, 4e9]), [1, u32::MAX]);
    }
}
