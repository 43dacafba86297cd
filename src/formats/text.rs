//! Text as people save it, and errors that point into it.

use std::fmt::Display;
use std::io::Read;

use crate::{Error, Result};

/// The most text that is read, 2 GiB.
const MAX_BYTES: u64 = 1 << 31;

/// Decoded text: no byte-order mark, lines ending in `\n`, no non-breaking spaces.
///
/// Readers work on slices of it, and a slice is all that an error needs to name its place.
pub struct Text(String);

impl Text {
    /// Reads UTF-8, or UTF-16 with a byte-order mark. `size_hint` saves reallocation.
    pub fn read(mut reader: impl Read, size_hint: u64) -> Result<Self> {
        let too_large = || Error::too_large("the text is past the limit of 2 GiB");
        // Binary input is refused on its first block, since it may never end.
        let mut bytes = Vec::new();
        reader.by_ref().take(4096).read_to_end(&mut bytes)?;
        if bytes.len() < 4096 || utf16_order(&bytes).is_none() && bytes.contains(&0) {
            return Self::decode(bytes);
        }
        if size_hint > MAX_BYTES {
            return Err(too_large());
        }
        crate::memory::reserve(&mut bytes, size_hint as usize)?;
        reader.take(MAX_BYTES).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > MAX_BYTES {
            return Err(too_large());
        }
        Self::decode(bytes)
    }

    fn decode(bytes: Vec<u8>) -> Result<Self> {
        let decoded = match utf16_order(&bytes) {
            Some(unit) => from_utf16(&bytes[2..], unit),
            None => String::from_utf8(bytes).map_err(|error| {
                let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
                String::from_utf8_lossy(valid).into_owned()
            }),
        };
        let valid = decoded.is_ok();
        let text = Self::from(decoded.unwrap_or_else(|valid_part| valid_part));
        if let Some(at) = memchr::memchr(0, text.0.as_bytes()) {
            return Err(text.error(&text.0[at..], "this is binary data, not text"));
        }
        if !valid {
            let cause = "this is binary data, or text that is not UTF-8 or UTF-16";
            return Err(text.error(&text.0[text.0.len()..], cause));
        }
        Ok(text)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The place after the last visible character, for errors about what is missing.
    pub fn end(&self) -> &str {
        &self.0[self.0.trim_end().len()..]
    }

    /// The lines, trimmed, without the blank ones before and after the data.
    pub fn lines(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.trim().lines().map(str::trim)
    }

    /// An error at the start of `part`, which is a slice of this text.
    pub fn error(&self, part: &str, cause: impl Display) -> Error {
        self.locate(part, Error::invalid(cause.to_string()))
    }

    /// Gives `error` the line and column of `part`, which is a slice of this text.
    pub fn locate(&self, part: &str, error: Error) -> Error {
        let offset = (part.as_ptr() as usize).wrapping_sub(self.0.as_ptr() as usize);
        let Some(before) = self.0.get(..offset) else { return error };
        let line = before.bytes().filter(|&byte| byte == b'\n').count() + 1;
        let column = before.rsplit('\n').next().map_or(0, |start| start.chars().count()) + 1;
        error.within(format_args!("line {line}, column {column}"))
    }

    /// Reads `word` as a whole number; `what` names it in an error.
    pub fn number(&self, word: Option<&str>, what: &str) -> Result<u64> {
        let word = word.ok_or_else(|| self.missing(what))?;
        word.parse().map_err(|error: std::num::ParseIntError| match error.kind() {
            std::num::IntErrorKind::PosOverflow => {
                self.locate(word, Error::too_large(format!("{what} is far too large")))
            }
            _ => {
                self.error(word, format!("expected {what}, a whole number; found {}", quote(word)))
            }
        })
    }

    /// An error for text that ends before `what`.
    pub fn missing(&self, what: &str) -> Error {
        let ending = if self.0.trim().is_empty() { "is empty" } else { "ends here" };
        self.error(self.end(), format!("expected {what}, but the input {ending}"))
    }

    /// Refuses `extra`, if there is any, as standing after `what`.
    pub fn expect_end(&self, extra: Option<&str>, what: &str) -> Result<()> {
        match extra {
            Some(extra) => {
                Err(self.error(extra, format!("unexpected {} after {what}", quote(extra))))
            }
            None => Ok(()),
        }
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        if text.is_ascii() && memchr::memchr(b'\r', text.as_bytes()).is_none() {
            return Self(text);
        }
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        Self(if text.is_ascii() { text } else { text.replace(['\u{a0}', '\u{202f}'], " ") })
    }
}

/// The start of a user's text, safe to show in a message.
pub fn quote(part: &str) -> String {
    let shown: String = part.chars().take(24).collect();
    format!("{shown:?}{}", if shown.len() < part.len() { "…" } else { "" })
}

fn utf16_order(bytes: &[u8]) -> Option<fn([u8; 2]) -> u16> {
    match bytes {
        [0xff, 0xfe, ..] => Some(u16::from_le_bytes),
        [0xfe, 0xff, ..] => Some(u16::from_be_bytes),
        _ => None,
    }
}

/// The text, or as an error the part of it before the first fault.
fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut text = String::new();
    for decoded in char::decode_utf16(pairs.iter().copied().map(unit)) {
        let Ok(character) = decoded else { return Err(text) };
        text.push(character);
    }
    if odd_byte.is_empty() { Ok(text) } else { Err(text) }
}
