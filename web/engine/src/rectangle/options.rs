//! What the page asks of a mask or a polygon, as the library's readers and queries.

use gridwright::mask::{self, Amount, Colour, Reader};
use gridwright::polygon;
use serde::Deserialize;
use tsify::Tsify;

use crate::error::{Result, at};

#[derive(Clone, PartialEq, Deserialize, Tsify)]
pub struct Input {
    /// Without it, the input is the file that comes with the request.
    pub text: Option<String>,
    /// Tells one file from another.
    file: u32,
    rule: Rule,
    /// The rule's level, colour or list.
    value: String,
    tolerance: String,
    edges: bool,
    invert: bool,
    fill_holes: bool,
    common: bool,
    pub lonlat: Option<bool>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Rule {
    Auto,
    Threshold,
    Background,
    Free,
    Blocked,
}

#[derive(Deserialize, Tsify)]
pub struct Wanted {
    aspect: Option<(u32, u32)>,
    /// In degrees. Without it, any angle will do.
    pub angle: Option<f64>,
    pub margin: usize,
    pub top: usize,
    center: bool,
}

impl Input {
    pub fn reader(&self) -> Result<Reader> {
        let reader =
            Reader::new().invert(self.invert).fill_holes(self.fill_holes).common(self.common);
        let reader = if self.edges { reader.edges(true) } else { reader };
        let value = self.value.trim();
        Ok(match self.rule {
            Rule::Auto => reader,
            Rule::Threshold => reader.threshold(value.parse().map_err(at("value"))?),
            Rule::Background => {
                let Colour(rgb) = value.parse().map_err(at("value"))?;
                let tolerance = match self.tolerance.trim() {
                    "" => Amount::Units(0.0),
                    text => text.parse().map_err(at("tolerance"))?,
                };
                reader.background(rgb, tolerance)
            }
            Rule::Free => reader.free(value),
            Rule::Blocked => reader.blocked(value),
        })
    }
}

impl Wanted {
    pub fn upright(&self) -> Result<mask::Query> {
        let shape = match self.aspect {
            Some((width, height)) => mask::Query::aspect(width, height)?,
            None => mask::Query::rectangle(),
        };
        Ok(shape.margin(self.margin).center(self.center))
    }

    pub fn turned(&self) -> Result<polygon::Query> {
        let shape = match self.aspect {
            Some((width, height)) => polygon::Query::aspect(width.into(), height.into())?,
            None => polygon::Query::rectangle(),
        };
        Ok(self.angle.map_or(Ok(shape.any_angle()), |angle| shape.angle(angle))?)
    }
}
