use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Cursor};
use std::path::PathBuf;
use std::str::FromStr;

use gridwright::Error;
use gridwright::internal::masks::{
    self, Classifier, Kind, Layout, Line, Options, Rule, Sample, Source, ValueRule,
};
use gridwright::mask::{Amount, Cells, Mask, MaskBuilder, Query, Reading};
use numpy::{PyReadonlyArray1, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyIterator;

use crate::{OrRaise, detached, flags_as_keywords};

/// The longer side of the sketch that a box draws itself on.
const SKETCH: usize = 64;

/// The mask's width and height, the step between samples, and the samples.
type Sketch = (usize, usize, usize, Vec<u8>);

/// The boxes, the rule, the free cells, a sketch and the notes.
type Found = (Vec<[usize; 4]>, String, u64, Sketch, Vec<String>);

/// A stack of masks, of which it keeps the cells that are free in all.
#[pyclass(module = "gridwright._native")]
pub struct Reader {
    options: Options,
    stack: Option<Reading>,
}

#[pymethods]
impl Reader {
    #[new]
    fn new(
        flags: HashMap<String, String>,
        invert: bool,
        common: bool,
        header: Option<bool>,
        max_cells: Option<u64>,
    ) -> PyResult<Self> {
        let (background, tolerance) = (parse(&flags, "background")?, parse(&flags, "tolerance")?);
        let rules = [
            parse(&flags, "threshold")?.map(ValueRule::Threshold),
            background.map(|colour| ValueRule::Background {
                colour,
                tolerance: tolerance.unwrap_or(Amount::Units(0.0)),
            }),
            flags.get("free").cloned().map(ValueRule::Free),
            flags.get("blocked").cloned().map(ValueRule::Blocked),
        ];
        let mut rules = rules.into_iter().flatten();
        let value = rules.next();
        if rules.next().is_some() || tolerance.is_some() && background.is_none() {
            return Err(PyValueError::new_err(
                "give one of threshold, background (perhaps with tolerance), free and blocked",
            ));
        }
        let rule = Rule { value, channel: parse(&flags, "channel")?.unwrap_or_default(), invert };
        let (cells, max_cells) =
            (parse::<Cells>(&flags, "cells")?, max_cells.unwrap_or(Mask::MAX_CELLS));
        Ok(Self { options: Options { rule, header, cells, stack: common, max_cells }, stack: None })
    }

    /// Whether the rule is the one that [`Reader::add_bytes`] applies.
    fn is_plain(&self) -> bool {
        let rule = &self.options.rule;
        rule.value.is_none() && !rule.invert && rule.channel == Default::default()
    }

    fn add_bytes(&mut self, py: Python, cells: PyReadonlyArray2<u8>) -> PyResult<()> {
        self.add(Reading::new(self.pack(py, &cells)?, "value > 0"))
    }

    /// Blocks the cells that a masked array hides.
    fn keep(&mut self, py: Python, cells: PyReadonlyArray2<u8>) -> PyResult<()> {
        self.add(Reading::new(self.pack(py, &cells)?, "not masked"))
    }

    #[allow(clippy::too_many_arguments)]
    fn add_rows(
        &mut self,
        bands: Bound<PyIterator>,
        width: usize,
        height: usize,
        letter: char,
        bytes: usize,
        channels: usize,
        is_image: bool,
    ) -> PyResult<()> {
        let sample = Sample::new(letter, bytes)
            .ok_or_else(|| PyTypeError::new_err("unknown type of sample"))?;
        let layout = if is_image {
            Layout::image(sample, channels)
        } else {
            Layout::plain(Kind::Numbers, sample)
        };
        if width == 0 || height == 0 {
            return self.add(Reading::new(Mask::from_bytes(width, height, &[]).or_raise()?, ""));
        }
        masks::check_size(width, height, self.options.max_cells).or_raise()?;
        let mut classifier =
            Classifier::new(&self.options.rule, &layout, width, self.options.max_cells)
                .or_raise()?;
        let (py, mut rows) = (bands.py(), 0..);
        for band in bands {
            let band: PyReadonlyArray1<u8> = band?.extract()?;
            let mut band = band.as_slice()?.chunks(width * layout.pixel_bytes()).zip(&mut rows);
            detached(py, |_| {
                band.try_for_each(|(row, y)| classifier.push(Line::whole(y), sample, row))
            })?;
        }
        self.add(classifier.finish().or_raise()?)
    }

    fn add_file(&mut self, py: Python, path: PathBuf) -> PyResult<()> {
        let file = File::open(&path).map_err(|error| {
            io::Error::new(error.kind(), format!("{}: {error}", path.display()))
        })?;
        self.read(py, Source::file(file), &path.display().to_string())
    }

    fn add_text(&mut self, py: Python, text: String) -> PyResult<()> {
        self.read(py, Source::pipe(Cursor::new(text)), "the rows")
    }

    fn find(
        &mut self,
        py: Python,
        fill_holes: bool,
        aspect: Option<(u32, u32)>,
        min_size: (usize, usize),
        top: usize,
    ) -> PyResult<Found> {
        let mut reading =
            self.stack.take().ok_or_else(|| PyValueError::new_err("the stack has no masks"))?;
        let query =
            aspect.map_or(Ok(Query::rectangle()), |(width, height)| Query::aspect(width, height));
        let query = query.or_raise()?.min_size(min_size.0, min_size.1);
        detached(py, |watch| {
            if fill_holes {
                reading.fill_holes();
            }
            let mask = &reading.mask;
            let boxes = mask.boxes(query).take(top).take_while(|_| !watch.stop());
            let boxes = boxes.map(|found| [found.x, found.y, found.width, found.height]).collect();
            let notes = reading.notes.iter().map(|note| flags_as_keywords(note)).collect();
            Ok((boxes, reading.rule(), mask.count_free(), sketch(mask), notes))
        })
    }
}

impl Reader {
    fn read(&mut self, py: Python, mut source: Source, name: &str) -> PyResult<()> {
        let reading = detached(py, |watch| {
            masks::read(&mut source, &self.options, &mut |_| watch.stop())
                .map_err(|error| gridwright::internal::within(error, name))
        })?;
        self.add(reading)
    }

    fn pack(&self, py: Python, cells: &PyReadonlyArray2<u8>) -> PyResult<Mask> {
        let (height, width, bytes) = (cells.shape()[0], cells.shape()[1], cells.as_slice()?);
        masks::check_size(width, height, self.options.max_cells).or_raise()?;
        detached(py, |_| match masks::check_size(width, height, Mask::MAX_CELLS) {
            Ok(()) => Mask::from_bytes(width, height, bytes),
            Err(_) => {
                let mut builder = MaskBuilder::new(width).max_cells(u64::MAX);
                bytes.chunks(width.max(1)).try_for_each(|row| builder.push_row(row))?;
                Ok(builder.finish())
            }
        })
    }

    fn add(&mut self, layer: Reading) -> PyResult<()> {
        match &mut self.stack {
            Some(stack) => {
                stack.intersect(&layer).or_raise()?;
                stack.notes.extend(layer.notes);
            }
            None => self.stack = Some(layer),
        }
        Ok(())
    }
}

fn parse<T: FromStr<Err = Error>>(
    flags: &HashMap<String, String>,
    name: &str,
) -> PyResult<Option<T>> {
    let value = flags.get(name).map(|text| text.parse()).transpose();
    value.map_err(|error| PyValueError::new_err(format!("{name}: {error}")))
}

fn sketch(mask: &Mask) -> Sketch {
    let (width, height) = (mask.width(), mask.height());
    let step = width.max(height).div_ceil(SKETCH).max(1);
    let middles = |len: usize| (0..len).step_by(step).map(move |at| (at + step / 2).min(len - 1));
    let mut samples = Vec::with_capacity(SKETCH * SKETCH);
    for y in middles(height) {
        samples.extend(middles(width).map(|x| u8::from(mask.is_free(x, y))));
    }
    (width, height, step, samples)
}
