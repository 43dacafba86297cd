//! Asks a caller's `stop` function by the work done, so that no clock is needed.

use crate::memory::reserve;
use crate::{Error, Result};

/// The steps between two questions. A step takes from a nanosecond to a few cache misses, so the
/// questions cost nothing and come at least ten times a second.
const INTERVAL: usize = 1 << 16;

/// A `stop` function, and the steps left until it is next asked. Short work never asks it.
///
/// The function is not a type parameter, so that a kernel is compiled once for all its callers.
pub(crate) struct Pace<'a> {
    stop: Option<&'a mut dyn FnMut() -> bool>,
    left: usize,
}

impl<'a> Pace<'a> {
    pub fn new(stop: &'a mut dyn FnMut() -> bool) -> Self {
        Self { stop: Some(stop), left: INTERVAL }
    }

    pub fn never_stopping() -> Self {
        Self { stop: None, left: usize::MAX }
    }

    /// Counts this many steps, and asks if it is time.
    #[inline(always)]
    pub fn work(&mut self, steps: usize) -> Result<()> {
        if steps >= self.left {
            return self.ask();
        }
        self.left -= steps;
        Ok(())
    }

    /// Asks now.
    #[cold]
    pub fn ask(&mut self) -> Result<()> {
        self.left = INTERVAL;
        Error::stopped_if(self.stop.as_mut().is_some_and(|stop| stop()))
    }

    /// `items.find(is_wanted)`, at a step an item.
    #[inline(always)]
    pub fn find<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut is_wanted: impl FnMut(&T) -> bool,
    ) -> Result<Option<T>> {
        for item in items {
            self.work(1)?;
            if is_wanted(&item) {
                return Ok(Some(item));
            }
        }
        Ok(None)
    }

    /// `items.for_each(visit)`, at a step an item.
    #[inline(always)]
    pub fn for_each<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut visit: impl FnMut(T),
    ) -> Result<()> {
        items.into_iter().try_for_each(|item| self.work(1).map(|()| visit(item)))
    }

    /// `items.collect()`, for lists that take seconds to write or may not fit in memory.
    pub fn collect<T>(&mut self, mut items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>> {
        let mut all = Vec::new();
        reserve(&mut all, items.len())?;
        while let block @ 1.. = items.len().min(INTERVAL) {
            all.extend(items.by_ref().take(block));
            self.work(block)?;
        }
        Ok(all)
    }
}
