//! TIFF's LZW, with next to no branch that depends on the data.
//!
//! The writer finds strings through a hash table with no probing. One that another has pushed out
//! is simply entered again under a new code, which any decoder follows. The reader holds a string
//! as its place in what it has written since the table was cleared.

use std::hint::select_unpredictable;
use std::mem::take;

use crate::Result;
use crate::base::memory::reserve;
use crate::image::errors::damaged;

const CLEAR: u16 = 256;
const END: u16 = 257;
const FIRST_CODE: usize = 258;
/// The table is cleared after so many codes, as libtiff's is.
const CODES: usize = 4094 - FIRST_CODE;
const SLOTS: usize = 1 << 14;
/// Some writers clear late, and libtiff bears with them up to here.
const MOST_ENTRIES: usize = 4096 + 1024;
/// A string is copied as so many bytes, unless it is longer.
const COPY: usize = 16;

pub fn compress(bytes: &[u8]) -> Vec<u8> {
    let mut out = Bits { bytes: Vec::with_capacity(bytes.len()), waiting: 0, len: 0 };
    let mut rest = bytes;
    out.push(CLEAR, 9);
    while !rest.is_empty() {
        let mut codes = [0; CODES + 1];
        let count = find_codes(&mut rest, &mut codes);
        codes[count] = if rest.is_empty() { END } else { CLEAR };
        // A code is as wide as the one that is entered with it.
        let widths = (FIRST_CODE..).map(|entered| entered.ilog2() + 1);
        codes[..=count].iter().zip(widths).for_each(|(&code, width)| out.push(code, width));
    }
    out.bytes.extend(
        &(out.waiting << 1 << (63 - out.len)).to_be_bytes()[..out.len.div_ceil(8) as usize],
    );
    out.bytes
}

/// Takes bytes until the table is full, and returns how many codes they gave.
fn find_codes(rest: &mut &[u8], codes: &mut [u16; CODES + 1]) -> usize {
    // A slot holds a string's last byte and its code. With that byte, the slot tells the rest.
    let mut table = [0u32; SLOTS];
    let (mut string, mut count, mut taken) = (u32::from(rest[0]), 0, 1);
    while count < CODES - 1 && taken < rest.len() {
        let byte = u32::from(rest[taken]);
        let slot = &mut table[(string ^ (byte.wrapping_mul(0x9e37_79b1) >> 18)) as usize % SLOTS];
        let (old, tag) = (*slot, (byte + 1) << 16);
        let is_known = old >> 16 == byte + 1;
        codes[count] = string as u16;
        *slot = select_unpredictable(is_known, old, tag | (FIRST_CODE + count) as u32);
        string = select_unpredictable(is_known, old & 0xffff, byte);
        count += usize::from(!is_known);
        taken += 1;
    }
    codes[count] = string as u16;
    *rest = &rest[taken..];
    count + 1
}

/// Highest first.
struct Bits {
    bytes: Vec<u8>,
    waiting: u64,
    len: u32,
}

impl Bits {
    #[inline]
    fn push(&mut self, code: u16, width: u32) {
        self.waiting = (self.waiting << width) | u64::from(code);
        self.len += width;
        if self.len >= 32 {
            self.len -= 32;
            self.bytes.extend(((self.waiting >> self.len) as u32).to_be_bytes());
        }
    }
}

pub struct Decoder {
    /// Every byte once, and then the output since the last clearing, up to `end`.
    history: Vec<u8>,
    end: usize,
    /// How much of it has been handed over.
    given: usize,
    /// The start and length of each code's string. The last lacks its last byte as yet.
    strings: Vec<(u32, u32)>,
    waiting: u64,
    len: u32,
    /// Before TIFF 6, codes had their lowest bit first, and widened one code later.
    is_old: bool,
    /// The code that ended the last run of codes.
    stop: Option<u16>,
}

impl Decoder {
    /// For data that start with these bytes.
    pub fn new(start: &[u8]) -> Self {
        Self {
            history: (0..=255).collect(),
            end: 256,
            given: 256,
            strings: (0..FIRST_CODE as u32).map(|byte| (byte, 1)).collect(),
            waiting: 0,
            len: 0,
            is_old: matches!(start, [0, second, ..] if second & 1 == 1),
            stop: None,
        }
    }

    /// Returns how many bytes it took, and how many it made.
    pub fn expand(&mut self, input: &[u8], out: &mut [u8]) -> Result<(usize, usize)> {
        let mut rest = input;
        while self.given == self.end && self.stop != Some(END) {
            if self.stop.take().is_some() {
                (self.given, self.end) = (256, 256);
                self.strings.truncate(FIRST_CODE);
            }
            self.decode(&mut rest, out.len())?;
            if self.stop.is_none() {
                break;
            }
        }
        let made = out.len().min(self.end - self.given);
        out[..made].copy_from_slice(&self.history[self.given..][..made]);
        self.given += made;
        Ok((input.len() - rest.len(), made))
    }

    /// Goes on until it has made `wanted` bytes, or meets a stop or the end of the input.
    fn decode(&mut self, input: &mut &[u8], wanted: usize) -> Result<()> {
        let &mut Self { mut end, mut waiting, mut len, is_old, .. } = self;
        let (mut history, mut strings) = (take(&mut self.history), take(&mut self.strings));
        let (mut rest, goal) = (*input, end + wanted);
        while end < goal {
            let width = ((strings.len() - usize::from(is_old)).ilog2() + 1).min(12);
            if len < width {
                let count = if rest.len() >= 4 { 4 } else { rest.len() as u32 };
                let word = rest.first_chunk().copied().unwrap_or_else(|| {
                    std::array::from_fn(|at| rest.get(at).copied().unwrap_or(0))
                });
                waiting |= match is_old {
                    true => u64::from(u32::from_le_bytes(word)) << len,
                    false => u64::from(u32::from_be_bytes(word)) << (32 - len),
                };
                (rest, len) = (&rest[count as usize..], len + 8 * count);
                if len < width {
                    break;
                }
            }
            let code;
            (code, waiting) = match is_old {
                true => ((waiting & ((1 << width) - 1)) as u16, waiting >> width),
                false => ((waiting >> (64 - width)) as u16, waiting << width),
            };
            len -= width;
            if code == CLEAR || code == END {
                self.stop = Some(code);
                break;
            }
            let string = strings.get(usize::from(code)).filter(|_| strings.len() < MOST_ENTRIES);
            let &(start, count) =
                string.ok_or_else(|| damaged("TIFF", "its LZW data is not valid"))?;
            let (start, count) = (start as usize, count as usize);
            if history.len() < end + count + COPY {
                reserve(&mut history, end + count + COPY)?;
                history.resize(history.capacity(), 0);
            }
            match count <= COPY {
                true => history.copy_within(start..start + COPY, end),
                false => history.copy_within(start..start + count, end),
            }
            // The last string ends with the byte that has just been written.
            history[end + count - 1] = history[start + count - 1];
            strings.push((end as u32, count as u32 + 1));
            end += count;
        }
        *input = rest;
        *self = Self { history, strings, end, waiting, len, ..*self };
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use weezl::{BitOrder, decode::Decoder, encode::Encoder};

    /// In pieces of any size.
    fn expand(mut input: &[u8], len: usize, rng: &mut fastrand::Rng) -> Vec<u8> {
        let (mut decoder, mut out, mut done) = (super::Decoder::new(input), vec![0; len], 0);
        while done < len {
            let (some, room) =
                (rng.usize(1..999).min(input.len()), rng.usize(1..999).min(len - done));
            let (used, made) = decoder.expand(&input[..some], &mut out[done..][..room]).unwrap();
            assert!(used + made > 0);
            (input, done) = (&input[used..], done + made);
        }
        out
    }

    #[test]
    fn another_coder_agrees_at_every_length_around_a_change_of_width() {
        let mut rng = fastrand::Rng::with_seed(1);
        for len in (1..4500).chain(300_000..300_016) {
            let greatest = if len < 4500 { 255 } else { 255 >> rng.u8(..8) >> 1 };
            let bytes: Vec<_> = (0..len).map(|_| rng.u8(..=greatest)).collect();
            let mut decoder = Decoder::with_tiff_size_switch(BitOrder::Msb, 8);
            assert!(decoder.decode(&super::compress(&bytes)).unwrap() == bytes, "{len}");
            let mut encoder = match len % 2 {
                0 => Encoder::with_tiff_size_switch(BitOrder::Msb, 8),
                _ => Encoder::new(BitOrder::Lsb, 8),
            };
            assert!(expand(&encoder.encode(&bytes).unwrap(), len, &mut rng) == bytes, "{len}");
        }
    }
}
