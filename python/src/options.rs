//! The keywords of the box functions, which `_options.py` has checked.

use std::num::NonZeroUsize;
use std::str::FromStr;

use gridwright::Error;
use gridwright::mask::{Amount, Colour, Query, Reader};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::OrRaise;

/// A keyword that takes a value, or words for one such as `"10%"` or `"white"`.
#[derive(FromPyObject)]
enum Given<T> {
    Value(T),
    Words(String),
}

impl<T> Given<T> {
    fn get<U: FromStr<Err = Error>>(self, name: &str, wrap: fn(T) -> U) -> PyResult<U> {
        match self {
            Self::Value(value) => Ok(wrap(value)),
            Self::Words(words) => parse(name, &words),
        }
    }
}

fn parse<T: FromStr<Err = Error>>(name: &str, words: &str) -> PyResult<T> {
    words.parse().map_err(|error| PyValueError::new_err(format!("{name}: {error}")))
}

/// Which cells are free.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Rule {
    threshold: Option<Given<f64>>,
    background: Option<Given<(u8, u8, u8)>>,
    tolerance: Option<Given<f64>>,
    free: Option<Given<Vec<f64>>>,
    blocked: Option<Given<Vec<f64>>>,
    channel: Option<String>,
    edges: Option<bool>,
    all_bands: bool,
    invert: bool,
    fill_holes: bool,
    common: bool,
    header: Option<bool>,
    cells: Option<String>,
    max_cells: Option<u64>,
}

impl Rule {
    pub fn reader(self) -> PyResult<Reader> {
        let mut reader = Reader::new()
            .all_bands(self.all_bands)
            .invert(self.invert)
            .fill_holes(self.fill_holes)
            .common(self.common);
        if let Some(level) = self.threshold {
            reader = reader.threshold(level.get("threshold", Amount::Units)?);
        }
        if let Some(colour) = self.background {
            let Colour(rgb) = colour.get("background", |rgb| Colour(rgb.into()))?;
            let tolerance = self.tolerance.unwrap_or(Given::Value(0.0));
            reader = reader.background(rgb, tolerance.get("tolerance", Amount::Units)?);
        }
        reader = match (self.free, self.blocked) {
            (Some(Given::Value(values)), _) => reader.free_values(&values),
            (Some(Given::Words(list)), _) => reader.free(&list),
            (_, Some(Given::Value(values))) => reader.blocked_values(&values),
            (_, Some(Given::Words(list))) => reader.blocked(&list),
            (None, None) => reader,
        };
        if let Some(channel) = self.channel {
            reader = reader.channel(parse("channel", &channel)?);
        }
        if let Some(cells) = self.cells {
            reader = reader.cells(parse("cells", &cells)?);
        }
        reader = self.edges.into_iter().fold(reader, Reader::edges);
        reader = self.header.into_iter().fold(reader, Reader::header);
        Ok(self.max_cells.into_iter().fold(reader, Reader::max_cells))
    }
}

/// Which boxes are wanted.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Wanted {
    aspect: Option<(u32, u32)>,
    min_size: Option<(usize, usize)>,
    margin: usize,
    multiple: NonZeroUsize,
    around: Option<(usize, usize)>,
    center: bool,
}

impl Wanted {
    pub fn query(self) -> PyResult<Query> {
        let shape = self.aspect.map_or(Ok(Query::rectangle()), |(w, h)| Query::aspect(w, h));
        let query =
            shape.or_raise()?.margin(self.margin).multiple(self.multiple).center(self.center);
        let query = self.min_size.map_or(query, |(width, height)| query.min_size(width, height));
        Ok(self.around.map_or(query, |(x, y)| query.around(x, y)))
    }
}
