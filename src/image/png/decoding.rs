//! Sets up the decoder, and words its errors.

use std::io::{BufReader, SeekFrom};

use png::DecodingError;

use crate::base::memory::expect_spare;
use crate::image::errors::{cut_off, damaged, read_error};
use crate::image::source::Source;
use crate::{Error, Result};

/// What the decoder may spend on chunks other than pixels.
const CHUNK_BYTES: usize = 64 << 20;

pub fn error(error: DecodingError) -> Error {
    match error {
        DecodingError::IoError(error) => read_error(error),
        DecodingError::LimitsExceeded => Error::too_large("a chunk of this PNG is too large"),
        _ if error.to_string().contains("not have enough data") => cut_off(),
        _ => damaged("PNG", error),
    }
}

/// For the PNG at `start`.
pub fn decoder(
    source: &mut dyn Source,
    start: u64,
    row_bytes: usize,
) -> Result<png::Decoder<BufReader<&mut dyn Source>>> {
    // The decoder holds a few rows, and would abort where memory is short.
    expect_spare(4 * row_bytes)?;
    source.seek(SeekFrom::Start(start))?;
    let limits = png::Limits { bytes: CHUNK_BYTES + row_bytes };
    let mut decoder =
        png::Decoder::new_with_limits(BufReader::with_capacity(1 << 16, source), limits);
    decoder.set_ignore_text_chunk(true);
    Ok(decoder)
}
