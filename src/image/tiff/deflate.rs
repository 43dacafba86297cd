//! Deflates chunks thoroughly where that pays. In the noise of a camera, a long search for matches
//! takes twice the time and gains a few percent.

use std::io::{self, Write};

use flate2::write::ZlibEncoder;

/// One chunk in so many is done both ways, and decides for those that follow.
const TRIAL: usize = 32;
/// The quick way may be larger by one part in so many.
const ALLOWANCE: usize = 14;

#[derive(Default)]
pub struct Deflate {
    done: usize,
    is_quick: bool,
}

impl Deflate {
    pub fn compress(&mut self, chunk: &[u8]) -> io::Result<Vec<u8>> {
        let quick = || miniz_oxide::deflate::compress_to_vec_zlib(chunk, 1);
        let is_trial = self.done.is_multiple_of(TRIAL);
        self.done += 1;
        if self.is_quick && !is_trial {
            return Ok(quick());
        }
        let mut encoder = ZlibEncoder::new(Vec::new(), flate2::Compression::new(4));
        encoder.write_all(chunk)?;
        let thorough = encoder.finish()?;
        if is_trial {
            self.is_quick = quick().len() < thorough.len() + thorough.len() / ALLOWANCE;
        }
        Ok(thorough)
    }
}
