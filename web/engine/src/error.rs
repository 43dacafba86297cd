//! Errors and notes, in the page's words.

use std::fmt::Display;

use gridwright::unstable::{Setting, worded};
use gridwright::{Error, Note};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::JsValue;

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

/// For the judge, whose view has only one of the options.
pub fn remark(note: &Note) -> String {
    worded(note, |setting| label(setting).filter(|_| setting == Setting::TimeLimit))
}

/// What the page calls an option, if it has it.
pub fn label(setting: Setting) -> Option<&'static str> {
    Some(match setting {
        Setting::Background => "“Unlike a colour”",
        Setting::Blocked => "“All but these values”",
        Setting::BlockedZero => "“All but these values” with 0",
        Setting::Center => "“In a tie, the one nearest the centre”",
        Setting::Common => "“Fit every page or frame”",
        Setting::Edges => "“Keep shadows inside”",
        Setting::FillHoles => "“Fill holes”",
        Setting::Free => "“Only these values”",
        Setting::Goal => "“Goal”",
        Setting::Invert => "“Invert”",
        Setting::Lonlat => "“Longitude and latitude”",
        Setting::Margin => "“Margin”",
        Setting::Pairs => "“Pairs”",
        Setting::Planar => "“Planar”",
        Setting::Threshold => "“Above a level”",
        Setting::ThresholdZero => "“Above a level” with 0",
        Setting::TimeLimit => "“Time limit”",
        Setting::AllBands
        | Setting::Around
        | Setting::BaseOne
        | Setting::BaseZero
        | Setting::Batch
        | Setting::Cells
        | Setting::CellsChars
        | Setting::CellsNumbers
        | Setting::Channel
        | Setting::ChannelAuto
        | Setting::Checkpoint
        | Setting::Command
        | Setting::Gap
        | Setting::Header
        | Setting::HeaderYes
        | Setting::Limit
        | Setting::MaxCells
        | Setting::Multiple
        | Setting::PyPy
        | Setting::Quality
        | Setting::Steps => return None,
    })
}

impl From<Error> for PageError {
    fn from(error: Error) -> Self {
        Self::new(worded(&error, label))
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
