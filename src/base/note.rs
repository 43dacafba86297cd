//! What the library has to say besides its answer, in a form that each front end can word.

use std::fmt;

/// An option that a message can name, or an option with one value.
///
/// The command spells it as a flag, Python as a keyword, the page as a label and Rust as a field.
/// Each matches every variant, so a new one cannot be forgotten.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is named as its flag is")]
pub enum Setting {
    AllBands,
    Around,
    Background,
    BaseOne,
    BaseZero,
    Batch,
    Blocked,
    BlockedZero,
    Cells,
    CellsChars,
    CellsNumbers,
    Center,
    Channel,
    ChannelAuto,
    Checkpoint,
    Command,
    Common,
    Edges,
    FillHoles,
    Free,
    Gap,
    Goal,
    Header,
    HeaderYes,
    Invert,
    Limit,
    Lonlat,
    Margin,
    MaxCells,
    Multiple,
    Pairs,
    Planar,
    PyPy,
    Quality,
    Steps,
    Threshold,
    ThresholdZero,
    TimeLimit,
}

impl Setting {
    /// As a Rust program gives it, if it is a field of `boxes::Request`.
    fn field(self) -> Option<&'static str> {
        Some(match self {
            Self::AllBands => "all_bands",
            Self::Around => "around",
            Self::Background => "background",
            Self::Blocked => "blocked",
            Self::BlockedZero => "blocked: \"0\"",
            Self::Cells => "cells",
            Self::CellsChars => "cells: Chars",
            Self::CellsNumbers => "cells: Numbers",
            Self::Center => "center",
            Self::Channel => "channel",
            Self::ChannelAuto => "channel: Auto",
            Self::Common => "common",
            Self::Edges => "edges",
            Self::FillHoles => "fill_holes",
            Self::Free => "free",
            Self::Gap => "gap",
            Self::Header => "header",
            Self::HeaderYes => "header: true",
            Self::Invert => "invert",
            Self::Lonlat => "lonlat: true",
            Self::Margin => "margin",
            Self::MaxCells => "max_cells",
            Self::Multiple => "multiple",
            Self::Planar => "lonlat: false",
            Self::Threshold => "threshold",
            Self::ThresholdZero => "threshold: 0",
            Self::TimeLimit => "time_limit",
            Self::BaseOne
            | Self::BaseZero
            | Self::Batch
            | Self::Checkpoint
            | Self::Command
            | Self::Goal
            | Self::Limit
            | Self::Pairs
            | Self::PyPy
            | Self::Quality
            | Self::Steps => return None,
        })
    }
}

/// Advice to use a setting. A front end that lacks the setting leaves the advice out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    setting: Setting,
    /// Another that would serve.
    other: Option<Setting>,
    /// `{}` stands for the settings.
    advice: &'static str,
}

impl Hint {
    pub const fn new(setting: Setting, advice: &'static str) -> Self {
        Self { setting, other: None, advice }
    }

    #[cfg(feature = "formats")]
    pub const fn or(self, other: Setting) -> Self {
        Self { other: Some(other), ..self }
    }
}

/// Something that the user should know, such as a guess that was made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    text: String,
    hint: Option<Hint>,
}

impl Note {
    pub(crate) fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), hint: None }
    }

    pub(crate) fn with_hint(self, hint: impl Into<Option<Hint>>) -> Self {
        Self { hint: hint.into(), ..self }
    }

    /// Puts a file name or a position before the text.
    pub(crate) fn within(self, place: impl fmt::Display) -> Self {
        Self { text: format!("{}: {}", plain(&place.to_string()), self.text), ..self }
    }
}

/// A name with its control characters escaped, so that it cannot steer a terminal.
pub fn plain(name: &str) -> String {
    let escape = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.into() };
    name.chars().map(escape).collect()
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&worded(self, Setting::field))
    }
}

/// A [`Note`] or an [`Error`](crate::Error).
pub trait Message {
    /// Its text and its hint.
    fn note(&self) -> &Note;
}

impl Message for Note {
    fn note(&self) -> &Note {
        self
    }
}

/// A note's or an error's text, and then its advice if `spell` knows a setting in it.
pub fn worded(message: &impl Message, spell: impl Fn(Setting) -> Option<&'static str>) -> String {
    let Note { text, hint } = message.note();
    let settings = hint.iter().flat_map(|hint| [Some(hint.setting), hint.other]).flatten();
    let names: Vec<_> = settings.filter_map(spell).collect();
    match hint {
        Some(hint) if !names.is_empty() => {
            format!("{text}; {}", hint.advice.replace("{}", &names.join(" or ")))
        }
        _ => text.clone(),
    }
}
