//! What the Python package needs besides the public API. Nothing here is stable.

pub use crate::files::checkpoint;
pub use crate::formats::{board::read_cascade, text::Text};

pub mod masks {
    pub use crate::formats::mask::rule::{
        Classifier, Kind, Layout, Line, Rule, Sample, ValueRule, check_size,
    };
    pub use crate::formats::mask::{Options, Source, read};
}

/// Puts a file name before the cause.
pub fn within(error: crate::Error, name: &str) -> crate::Error {
    error.within(name)
}

/// Collects, with an error in place of an abort when memory is short.
pub fn collect<T>(items: impl ExactSizeIterator<Item = T>) -> crate::Result<Vec<T>> {
    let mut all = Vec::new();
    crate::memory::reserve(&mut all, items.len())?;
    all.extend(items);
    Ok(all)
}
