//! The boxes job. `_options.py` has made the keywords a request in JSON.

use std::ops::ControlFlow::Continue;
use std::path::PathBuf;

use gridwright::boxes::{self, InputKind, Request};
use gridwright::mask::Rect;
use gridwright::polygon::{Polygon, Rectangle};
use gridwright::unstable::boxes::{self as steps, Array, Content, Marks};
use numpy::PyReadonlyArray2;
use pyo3::exceptions::{PyIndexError, PyMemoryError, PyValueError};
use pyo3::prelude::*;

use crate::arrays::{Bytes, packed};
use crate::{OrRaise, detached, worded};

/// The longer side of the sketch that a box draws itself on.
const SKETCH: usize = 64;

#[pyclass(frozen, module = "gridwright._native")]
pub struct Input(boxes::Input);

#[pymethods]
impl Input {
    #[staticmethod]
    fn open(py: Python, path: PathBuf) -> PyResult<Self> {
        detached(py, |_| boxes::Input::open(path).map(Self))
    }

    #[staticmethod]
    fn from_geometry(text: &[u8]) -> PyResult<Self> {
        steps::geometry(text).map(Self).or_raise()
    }

    #[staticmethod]
    fn from_grid(rows: String) -> Self {
        Self(boxes::Input::from_grid(rows))
    }

    #[getter]
    fn has_polygons(&self) -> bool {
        self.0.kind() == InputKind::Polygons
    }
}

/// A request, and the masks or polygons that have been added to it.
#[pyclass(module = "gridwright._native")]
pub struct Job {
    request: Request,
    job: steps::Job,
    content: Content,
}

#[pymethods]
impl Job {
    #[new]
    fn new(request: &str) -> PyResult<Self> {
        let json = &mut serde_json::Deserializer::from_str(request);
        let request: Request = serde_path_to_error::deserialize(json).map_err(|error| {
            let message = error.to_string();
            PyValueError::new_err(message.split(" at line ").next().unwrap_or_default().to_owned())
        })?;
        let job = steps::Job::new(request.clone()).or_raise()?;
        Ok(Self { request, job, content: Content::default() })
    }

    fn add_mask(&mut self, py: Python, input: &Input) -> PyResult<()> {
        let layer = detached(py, |watch| self.job.read(&input.0, &mut |_| watch.stop()))?;
        self.add(py, layer)
    }

    #[allow(clippy::too_many_arguments)]
    #[pyo3(signature = (dtype, shape, bytes, shown=None, lossy=false, tiff=false, transparent=None, no_data=None))]
    fn add_array(
        &mut self,
        py: Python,
        dtype: &str,
        shape: Vec<usize>,
        bytes: Bytes,
        shown: Option<PyReadonlyArray2<u8>>,
        lossy: bool,
        tiff: bool,
        transparent: Option<f64>,
        no_data: Option<f64>,
    ) -> PyResult<()> {
        let shown = shown.map(|shown| packed(py, &shown)).transpose()?;
        let marks = Marks { lossy, tiff, transparent, no_data, shown };
        let layer = bytes.read(|data| {
            detached(py, |watch| {
                self.job.read_array(Array::new(dtype, &shape, data, marks)?, &mut |_| watch.stop())
            })
        })?;
        self.add(py, layer)
    }

    /// `lonlat` stands where the request does not say. With `just_one`, more features are an error.
    fn add_polygons(
        &mut self,
        py: Python,
        input: &Input,
        lonlat: Option<bool>,
        just_one: bool,
    ) -> PyResult<()> {
        let mut request = self.request.clone();
        request.lonlat = request.lonlat.or(lonlat);
        let content = detached(py, |_| steps::Job::new(request)?.read(&input.0, &mut |_| false))?;
        match content.features().map(|features| features.all.len()) {
            Some(count) if just_one && count != 1 => Err(PyValueError::new_err(format!(
                "this holds {count} features; inscribed_rectangles answers for each"
            ))),
            _ => self.add(py, content),
        }
    }

    /// N × 2 points. With none, it is a polygon that has no box.
    fn add_ring(&mut self, py: Python, points: PyReadonlyArray2<f64>) -> PyResult<()> {
        let (points, mut ring) = (points.as_slice()?.as_chunks().0, Vec::new());
        ring.try_reserve(points.len()).map_err(|_| PyMemoryError::new_err("not enough memory"))?;
        ring.extend(points);
        self.add(py, Content::polygon(Ok(vec![vec![ring]]), self.request.lonlat == Some(true)))
    }

    /// Keeps the place of a polygon that could not be read.
    fn add_refusal(&mut self, py: Python, cause: String) -> PyResult<()> {
        self.add(py, Content::polygon(Err(cause), false))
    }

    /// Why the first bad polygon would be refused.
    fn first_refusal(&self, py: Python) -> PyResult<Option<String>> {
        let Some(features) = self.content.features() else { return Ok(None) };
        detached(py, |watch| {
            let mut unstopped = features.all.iter().enumerate().take_while(|_| !watch.stop());
            Ok(unstopped.find_map(|(index, feature)| {
                let error = feature.polygon().err()?;
                Some(format!("{}: {}", features.title(index), worded(&error)))
            }))
        })
    }

    fn search(&mut self, py: Python) -> PyResult<Answer> {
        let content = std::mem::take(&mut self.content);
        detached(py, |watch| {
            self.job.search(content, &mut |_| watch.stop(), &mut |_, _, _| Continue(())).map(Answer)
        })
    }
}

impl Job {
    fn add(&mut self, py: Python, next: Content) -> PyResult<()> {
        detached(py, |_| self.job.gather(&mut self.content, next))
    }
}

#[pyclass(frozen, module = "gridwright._native")]
pub struct Answer(boxes::Answer);

/// The fields of a `Box`.
#[derive(IntoPyObject)]
struct Upright<'a> {
    x: usize,
    y: usize,
    width: usize,
    height: usize,
    rule: &'a str,
    free: u64,
}

/// The fields of a `Rectangle`.
#[derive(IntoPyObject)]
struct Inscribed {
    corners: (Point, Point, Point, Point),
    center: Point,
    width: f64,
    height: f64,
    angle: f64,
    area: f64,
    bound: f64,
    complete: bool,
}

type Point = (f64, f64);

/// A mask's size, and every `step`th cell of every `step`th row.
#[derive(IntoPyObject)]
struct Sketch {
    width: usize,
    height: usize,
    step: usize,
    samples: Vec<u8>,
}

#[pymethods]
impl Answer {
    fn notes(&self) -> Vec<String> {
        self.0.notes().iter().map(worded).collect()
    }

    fn refusals(&self) -> Vec<String> {
        steps::refusals(&self.0).iter().map(worded).collect()
    }

    /// Each box, and its bounds on the map.
    fn upright(&self) -> Vec<(Upright<'_>, Option<[f64; 4]>)> {
        let Some(cells) = self.0.cells() else { return Vec::new() };
        let (rule, free) = (&cells.rule, cells.mask.count_free());
        let fields =
            |&Rect { x, y, width, height, .. }| Upright { x, y, width, height, rule, free };
        self.0.upright().iter().map(|rect| (fields(rect), cells.bounds(rect.corners()))).collect()
    }

    /// The rectangles of each polygon. A bad one has none.
    fn inscribed(&self) -> Vec<Vec<Inscribed>> {
        let fields = |rectangle: &Rectangle, complete| {
            let Rectangle { corners, center, width, height, angle, area, bound, .. } = *rectangle;
            let (corners, center) = (corners.map(Point::from).into(), center.into());
            Inscribed { corners, center, width, height, angle, area, bound, complete }
        };
        let searches = self.0.inscribed().iter().map(|search| match search {
            Ok(found) => found.rectangles.iter().map(|it| fields(it, found.is_complete)).collect(),
            Err(_) => Vec::new(),
        });
        searches.collect()
    }

    fn sketch(&self) -> Option<Sketch> {
        let mask = &self.0.cells()?.mask;
        let (width, height) = (mask.width(), mask.height());
        let step = width.max(height).div_ceil(SKETCH).max(1);
        let middles =
            |len: usize| (0..len).step_by(step).map(move |at| (at + step / 2).min(len - 1));
        let mut samples = Vec::with_capacity(SKETCH * SKETCH);
        for y in middles(height) {
            samples.extend(middles(width).map(|x| u8::from(mask.is_free(x, y))));
        }
        Some(Sketch { width, height, step, samples })
    }

    /// The `nth` rectangle of the polygon at `index`, in that polygon.
    fn svg(&self, index: usize, nth: usize) -> PyResult<String> {
        let rectangle =
            self.0.inscribed().get(index).and_then(|it| it.as_ref().ok()?.rectangles.get(nth));
        let polygon = match (rectangle, self.0.cells(), steps::features(&self.0)) {
            (Some(_), Some(cells), _) => Polygon::from_mask(&cells.mask, 0),
            (Some(_), _, Some(features)) => features.all[index].polygon(),
            _ => return Err(PyIndexError::new_err("there is no such rectangle")),
        };
        Ok(gridwright::draw::polygon(&polygon.or_raise()?, rectangle.copied().as_slice()))
    }
}
