//! The crate's one error type.

use std::{fmt, io};

/// Why an input was refused. Its text names the cause and, in a text input, the place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The sorts of [`Error`] that a caller may want to tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input or an argument is malformed.
    Invalid,
    /// The input is past a size limit, or its memory could not be had.
    TooLarge,
    /// The caller's `stop` function asked long work to end.
    Stopped,
    /// Reading or writing failed.
    Io(io::ErrorKind),
}

impl Error {
    /// What sort of error this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Invalid, message: message.into() }
    }

    pub(crate) fn too_large(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::TooLarge, message: message.into() }
    }

    #[inline]
    pub(crate) fn stopped_if(stop: bool) -> Result<(), Self> {
        if stop {
            Err(Self { kind: ErrorKind::Stopped, message: "stopped before the end".into() })
        } else {
            Ok(())
        }
    }

    /// Puts a file name or a position before the cause.
    #[cfg(feature = "formats")]
    pub(crate) fn within(self, place: impl fmt::Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self { kind: ErrorKind::Io(error.kind()), message: error.to_string() }
    }
}

/// Makes room for `more` items, with an error in place of an abort when memory is short.
pub(crate) fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<(), Error> {
    items.try_reserve(more).map_err(|_| {
        let bytes = items.len().saturating_add(more).saturating_mul(size_of::<T>());
        Error::too_large(format!("not enough memory for {} MB", bytes.div_ceil(1_000_000)))
    })
}

/// `vec![value; len]`, with an error in place of an abort when memory is short.
pub(crate) fn filled<T: Clone>(value: T, len: usize) -> Result<Vec<T>, Error> {
    let mut items = Vec::new();
    reserve(&mut items, len)?;
    items.resize(len, value);
    Ok(items)
}

/// Zeros that take memory only once they are written, with an error in place of an abort.
pub(crate) fn zeroed<T: Clone + Default>(len: usize) -> Result<Vec<T>, Error> {
    // Only `vec!` gets untouched zeros, and it would abort when memory is short.
    reserve(&mut Vec::<T>::new(), len)?;
    Ok(vec![T::default(); len])
}
