//! Colour on a terminal.

use std::fmt::Display;

use anstyle::Style;

/// `text` in this style, or plain where `colour` is off.
pub fn styled(text: impl Display, style: Style, colour: bool) -> String {
    if colour { format!("{style}{text}{style:#}") } else { text.to_string() }
}
