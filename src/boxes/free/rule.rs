//! What the user asks for.

use std::str::FromStr;

use crate::{Error, Result};

#[derive(Clone, Debug, Default)]
pub struct Rule {
    /// `None` leaves it to the kind of input.
    pub value: Option<ValueRule>,
    pub channel: Channel,
    pub invert: bool,
    /// Whether only the padding is blocked. `None` leaves it to the kind of input.
    pub edges: Option<bool>,
    /// Whether no-data in one band makes a pixel missing.
    pub all_bands: bool,
    /// Whether the picture is one of a stack.
    pub is_stacked: bool,
}

impl Rule {
    /// Whether the user has said what to test.
    pub fn names_a_test(&self) -> bool {
        self.value.is_some() || self.channel != Channel::Auto
    }

    /// Whether nothing was said about values.
    pub fn is_default(&self) -> bool {
        !self.names_a_test() && !self.invert
    }
}

#[derive(Clone, Debug)]
pub enum ValueRule {
    Threshold(Amount),
    Background {
        colour: Colour,
        tolerance: Amount,
    },
    /// Characters or numbers: only the input tells which.
    Free(String),
    Blocked(String),
}

/// What decides in an image. Parses from its name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Channel {
    /// Opacity alone if some pixel is fully transparent and no test of values was asked for, and
    /// else both.
    #[default]
    Auto,
    /// Only whether a pixel is fully opaque.
    Alpha,
    /// Only its grey level, or the highest of its red, green and blue.
    Value,
}

/// A level, or a distance between levels. Parses from `12.5` or `5%`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Amount {
    /// In the file's own units.
    Units(f64),
    /// From 0 to 100, of an image's full scale.
    Percent(f64),
}

/// Red, green and blue, each to 255. Parses from `black`, `white` or `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub [u8; 3]);

impl FromStr for Channel {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.to_ascii_lowercase().as_str() {
            "auto" => Ok(Self::Auto),
            "alpha" => Ok(Self::Alpha),
            "value" => Ok(Self::Value),
            _ => Err(Error::invalid("expected auto, alpha or value")),
        }
    }
}

impl FromStr for Amount {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let percent = text.trim().strip_suffix('%');
        match (percent.unwrap_or(text).trim().parse::<f64>(), percent) {
            (Ok(units), None) if !units.is_nan() => Ok(Self::Units(units)),
            (Ok(share @ 0.0..=100.0), Some(_)) => Ok(Self::Percent(share)),
            _ => Err(Error::invalid("expected a number, or a share from 0% to 100%")),
        }
    }
}

impl FromStr for Colour {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.to_ascii_lowercase();
        let hex = match text.as_str() {
            "black" => "000000",
            "white" => "ffffff",
            hex => hex.strip_prefix('#').unwrap_or(hex),
        };
        match u32::from_str_radix(hex, 16).map(u32::to_be_bytes) {
            Ok([_, rgb @ ..]) if hex.len() == 6 && !hex.starts_with('+') => Ok(Self(rgb)),
            _ => Err(Error::invalid("expected black, white or #rrggbb")),
        }
    }
}
