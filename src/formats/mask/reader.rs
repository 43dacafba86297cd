//! The library's way to read a mask from a file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::rule::{Amount, Channel, Colour, ValueRule};
use super::{Cells, Options, Reading, Source};
use crate::Result;

/// Reads a mask from PNG, TIFF, JPEG, Netpbm, `.npy` or a text grid. Needs the `formats` feature.
///
/// The content tells the format, and rows are packed as they are decoded. The options are the
/// flags of `gridwright rect`. Of `threshold`, `background`, `free` and `blocked`, the last holds.
///
/// ```
/// use gridwright::mask::{Amount, Reader};
///
/// let reading = Reader::new().threshold(Amount::Units(5.0)).read("0 9 9\n9 9 4".as_bytes())?;
/// assert_eq!(reading.rule(), "value > 5");
/// assert_eq!(reading.mask.count_free(), 4);
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader(Options);

impl Reader {
    /// Transparency, NaN or no-data marks the blocked cells, where there is any. Otherwise values
    /// above 0 are free (above 32 in a JPEG), or `.` in a grid of characters.
    pub fn new() -> Self {
        Self::default()
    }

    /// Free means above this level.
    pub fn threshold(self, level: Amount) -> Self {
        self.value(ValueRule::Threshold(level))
    }

    /// Free means that some channel is further than `tolerance` from this red, green and blue.
    pub fn background(self, rgb: [u8; 3], tolerance: Amount) -> Self {
        self.value(ValueRule::Background { colour: Colour(rgb), tolerance })
    }

    /// Exactly these are free: characters (`".G"`) in a grid of characters or bare digits, else
    /// numbers (`"3,7"`).
    pub fn free(self, list: &str) -> Self {
        self.value(ValueRule::Free(list.into()))
    }

    /// Exactly these are blocked, listed as for [`Reader::free`].
    pub fn blocked(self, list: &str) -> Self {
        self.value(ValueRule::Blocked(list.into()))
    }

    /// What decides in an image.
    pub fn channel(mut self, channel: Channel) -> Self {
        self.0.rule.channel = channel;
        self
    }

    /// Swaps free and blocked. NaN and no-data stay blocked.
    pub fn invert(mut self, invert: bool) -> Self {
        self.0.rule.invert = invert;
        self
    }

    /// Takes a TIFF's pages as a stack, in which a cell must be free on every page.
    pub fn common(self, common: bool) -> Self {
        Self(Options { stack: common, ..self.0 })
    }

    /// Settles whether the first line of a text grid is a header.
    pub fn header(self, header: bool) -> Self {
        Self(Options { header: Some(header), ..self.0 })
    }

    /// Settles what the cells of a text grid are.
    pub fn cells(self, cells: Cells) -> Self {
        Self(Options { cells: Some(cells), ..self.0 })
    }

    /// Sets the size limit, in place of [`Mask::MAX_CELLS`](crate::mask::Mask::MAX_CELLS).
    pub fn max_cells(self, max_cells: u64) -> Self {
        Self(Options { max_cells, ..self.0 })
    }

    /// Reads a file.
    ///
    /// # Errors
    /// It cannot be read, is damaged or too large, or the options do not apply to it.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Reading> {
        let read =
            |path| super::read(&mut Source::file(File::open(path)?), &self.0, &mut |_| false);
        read(path.as_ref()).map_err(|error| error.within(path.as_ref().display()))
    }

    /// Reads a stream. What an image holds past 8 MiB waits in a temporary file.
    ///
    /// # Errors
    /// As for [`Reader::open`].
    pub fn read(&self, stream: impl Read + Send + 'static) -> Result<Reading> {
        super::read(&mut Source::pipe(stream), &self.0, &mut |_| false)
    }

    fn value(mut self, rule: ValueRule) -> Self {
        self.0.rule.value = Some(rule);
        self
    }
}
