//! Allocations that give an error in place of an abort when memory is short.

use crate::{Error, Result};

/// Makes room for `more` items.
pub fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    items.try_reserve(more).map_err(|_| {
        let bytes = items.len().saturating_add(more).saturating_mul(size_of::<T>());
        Error::too_large(format!("not enough memory for {} MB", bytes.div_ceil(1_000_000)))
    })
}

/// Fails unless so many bytes are still to be had, for allocations that would abort.
pub fn expect_spare(bytes: usize) -> Result<()> {
    reserve(std::hint::black_box(&mut Vec::<u8>::new()), bytes)
}

/// As [`expect_spare`], with room to go on: for any small step, and for the error that follows it.
pub fn afford(bytes: usize) -> Result<()> {
    expect_spare(bytes.saturating_add(4 << 20))
}

/// `vec![value; len]`
pub fn filled<T: Clone>(value: T, len: usize) -> Result<Vec<T>> {
    collect(std::iter::repeat_n(value, len))
}

/// `items.collect()`
pub fn collect<T>(items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>> {
    let mut all = Vec::new();
    reserve(&mut all, items.len())?;
    all.extend(items);
    Ok(all)
}

/// Zeros that take memory only once they are written.
pub fn zeroed<T: Clone + Default>(len: usize) -> Result<Vec<T>> {
    // Only `vec!` gets untouched zeros, and it would abort when memory is short.
    expect_spare(len.saturating_mul(size_of::<T>()))?;
    Ok(vec![T::default(); len])
}
