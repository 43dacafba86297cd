//! The rational polynomials that place a satellite's picture, in the order of a TIFF's tag.

use super::numbers;
use crate::image::geo::Item;
use crate::{Error, Result};

/// Each term as GDAL and an `.RPB` file call it. The last four are lists of 20.
const NAMES: [(&str, &str); 16] = [
    ("ERR_BIAS", "errBias"),
    ("ERR_RAND", "errRand"),
    ("LINE_OFF", "lineOffset"),
    ("SAMP_OFF", "sampOffset"),
    ("LAT_OFF", "latOffset"),
    ("LONG_OFF", "longOffset"),
    ("HEIGHT_OFF", "heightOffset"),
    ("LINE_SCALE", "lineScale"),
    ("SAMP_SCALE", "sampScale"),
    ("LAT_SCALE", "latScale"),
    ("LONG_SCALE", "longScale"),
    ("HEIGHT_SCALE", "heightScale"),
    ("LINE_NUM_COEFF", "lineNumCoef"),
    ("LINE_DEN_COEFF", "lineDenCoef"),
    ("SAMP_NUM_COEFF", "sampNumCoef"),
    ("SAMP_DEN_COEFF", "sampDenCoef"),
];
const SINGLES: usize = 12;

/// `term` gives the numbers under one of GDAL's names.
pub fn gather<T: AsRef<str>>(term: impl Fn(&str) -> Option<T>) -> Result<Vec<f64>> {
    let mut terms = Vec::new();
    for (nth, (name, _)) in NAMES.into_iter().enumerate() {
        let values = match term(name) {
            Some(text) if nth < SINGLES => numbers::<1>(text.as_ref()).map(Vec::from),
            Some(text) => numbers::<20>(text.as_ref()).map(Vec::from),
            None if name.starts_with("ERR") => Ok(vec![-1.0]),
            None => Err(Error::invalid("this is missing")),
        };
        terms.extend(values.map_err(|error| error.within(name))?);
    }
    Ok(terms)
}

pub fn of_rpb(text: &str) -> Result<Vec<f64>> {
    let text = text.to_lowercase().replace(['=', '(', ',', ')'], " ");
    gather(|name| {
        let name = NAMES.iter().find(|it| it.0 == name)?.1.to_lowercase();
        text.split_once(&name)?.1.split(';').next()
    })
}

/// An `_RPC.TXT` has a line for each number, such as `LINE_NUM_COEFF_1: 0.5`.
pub fn of_text(text: &str) -> Result<Vec<f64>> {
    gather(|name| {
        let lines = text.lines().filter_map(|line| line.trim().strip_prefix(name)?.split_once(':'));
        let values: Vec<_> = lines.map(|(_, value)| value).collect();
        (!values.is_empty()).then(|| values.join(" "))
    })
}

pub fn items(terms: &[f64]) -> impl Iterator<Item = Item> {
    let (singles, lists) = terms.split_at(SINGLES.min(terms.len()));
    NAMES.iter().zip(singles.chunks(1).chain(lists.chunks(20))).map(|((name, _), values)| {
        let value = Vec::from_iter(values.iter().map(f64::to_string)).join(" ");
        Item { name: name.to_string(), domain: "RPC".into(), value, ..Item::default() }
    })
}
