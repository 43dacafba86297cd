//! Errors and notes, in the page's words.

use std::fmt::Display;

use gridwright::{Error, Hint, Note};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::JsValue;

/// The options that the page has, with their labels.
const LABELS: &[(&str, &str)] = &[
    ("background", "Unlike a colour"),
    ("blocked", "All but these values"),
    ("common", "Stack the pages"),
    ("edges", "Block only the padding"),
    ("fill-holes", "Fill holes"),
    ("free", "Only these values"),
    ("goal", "Goal"),
    ("invert", "Invert"),
    ("lonlat", "Longitude and latitude"),
    ("pairs", "Pairs"),
    ("planar", "Planar"),
    ("threshold", "Above a level"),
    ("time-limit", "Time limit"),
];

pub type Result<T, E = PageError> = std::result::Result<T, E>;

/// What a call throws.
#[derive(Serialize, Tsify)]
pub struct PageError {
    pub message: String,
    /// The field of the request that is to blame, if one is.
    field: Option<&'static str>,
}

impl PageError {
    pub fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), field: None }
    }

    pub fn at(self, field: &'static str) -> Self {
        Self { field: Some(field), ..self }
    }
}

/// For `map_err`.
pub fn at(field: &'static str) -> impl Fn(Error) -> PageError {
    move |error| PageError::from(error).at(field)
}

pub fn remark(note: &Note) -> String {
    worded(note, note.hint())
}

pub fn label(option: &str) -> Option<String> {
    LABELS.iter().find(|(name, _)| *name == option).map(|(_, label)| format!("“{label}”"))
}

fn worded(message: impl Display, hint: Option<Hint>) -> String {
    match hint.and_then(|hint| hint.words(|option, _| label(option))) {
        Some(advice) => format!("{message}; {advice}"),
        None => message.to_string(),
    }
}

impl From<Error> for PageError {
    fn from(error: Error) -> Self {
        Self::new(worded(&error, error.hint()))
    }
}

impl From<tsify::Error> for PageError {
    fn from(error: tsify::Error) -> Self {
        Self::new(error)
    }
}

impl From<PageError> for JsValue {
    fn from(error: PageError) -> Self {
        error.into_ts().map_or_else(|_| error.message.as_str().into(), Into::into)
    }
}
