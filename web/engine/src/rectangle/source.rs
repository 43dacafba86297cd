//! The input, read once and kept while only the boxes change.

use std::cell::Cell;

use gridwright::mask::Reading;
use gridwright::polygon::Features;

use super::options::Input;
use crate::error::Result;
use crate::host::Host;

thread_local! {
    static LAST: Cell<Option<(Input, Source)>> = const { Cell::new(None) };
}

pub enum Source {
    Mask(Reading),
    Polygons(Features),
}

impl Input {
    pub fn bytes(&self, host: &Host) -> Vec<u8> {
        self.text.clone().map_or_else(|| host.file(), String::into_bytes)
    }

    pub fn with_source<T>(
        &self,
        host: &Host,
        work: impl FnOnce(&Source) -> Result<T>,
    ) -> Result<T> {
        let source = match LAST.take().filter(|(input, _)| input == self) {
            Some((_, source)) => source,
            None => self.read(host)?,
        };
        let done = work(&source);
        LAST.set(Some((self.clone(), source)));
        done
    }

    fn read(&self, host: &Host) -> Result<Source> {
        let bytes = self.bytes(host);
        if Features::are_in(&bytes) {
            return Ok(Source::Polygons(Features::read(&bytes, self.lonlat)?));
        }
        let mut stack = self.reader()?.stack();
        stack.add_bytes(&bytes, host.meter("Reading"))?;
        Ok(Source::Mask(stack.finish(|| false)?))
    }
}
