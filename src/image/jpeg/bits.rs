//! The coded data of a scan, as bits. In the file, a 0 is stuffed in after each byte of ones.

use std::collections::VecDeque;
use std::ops::Range;

use super::huffman::Table;
use super::segments::is_blank;
use crate::Result;
use crate::image::errors::{cut_off, damaged};
use crate::image::source::Source;

/// More than the longest block: 64 codes of 16 bits, each with a number of 15.
const BLOCK_BYTES: usize = 512;
const PIECE_BYTES: u64 = 1 << 14;

/// The run that stands for sixteen zeros, when no number follows it.
pub const LONG_RUN: u32 = 15;

/// Holds a piece of one scan at a time, so that many scans can be read side by side.
pub struct ScanData {
    unread: Range<u64>,
    /// `len` bytes of data, then zeros enough for a block that runs past them.
    bytes: Vec<u8>,
    len: usize,
    /// In bits.
    at: usize,
    /// Where in `bytes` the restart markers stood.
    restarts: VecDeque<usize>,
    next_restart: u8,
}

impl ScanData {
    pub fn new(unread: Range<u64>) -> Self {
        Self { unread, bytes: Vec::new(), len: 0, at: 0, restarts: [].into(), next_restart: 0 }
    }

    /// Lets `read` take the bits of one block.
    #[inline(always)]
    pub fn block(
        &mut self,
        source: &mut dyn Source,
        read: impl FnOnce(&mut Bits) -> Option<()>,
    ) -> Result<()> {
        if self.at / 8 + BLOCK_BYTES > self.len {
            self.top_up(source)?;
        }
        let mut bits = Bits { bytes: &self.bytes, at: self.at };
        let is_read = read(&mut bits).is_some();
        self.at = bits.at;
        if self.at > 8 * self.len {
            return Err(cut_off());
        }
        if is_read { Ok(()) } else { Err(damaged("JPEG", "a block has a code that is not valid")) }
    }

    /// Goes on after the next restart marker.
    pub fn restart(&mut self, source: &mut dyn Source) -> Result<()> {
        self.reach_marker(source)?;
        let next = self.restarts.pop_front().filter(|&next| self.at <= 8 * next);
        self.at = 8 * next.ok_or_else(|| damaged("JPEG", "a restart marker is out of place"))?;
        Ok(())
    }

    /// Checks that no data are left after the last block.
    pub fn finish(&mut self, source: &mut dyn Source) -> Result<()> {
        while self.reach_marker(source)? {
            self.restart(source)?;
        }
        Ok(())
    }

    /// Whether the next marker is a restart. Some cameras leave blank bytes before a marker. Any
    /// others show that the codes were read out of step.
    fn reach_marker(&mut self, source: &mut dyn Source) -> Result<bool> {
        loop {
            let end = self.restarts.front().map_or(self.len, |&next| next);
            let spare = self.bytes.get(self.at.div_ceil(8)..end).unwrap_or_default();
            if !is_blank(spare) {
                return Err(damaged("JPEG", "a scan has data left over"));
            }
            if !self.restarts.is_empty() || self.unread.is_empty() {
                return Ok(!self.restarts.is_empty());
            }
            self.at = 8 * self.len;
            self.top_up(source)?;
        }
    }

    fn top_up(&mut self, source: &mut dyn Source) -> Result<()> {
        let done = self.restarts.front().map_or(self.at / 8, |&next| next.min(self.at / 8));
        self.bytes.truncate(self.len);
        self.bytes.drain(..done);
        self.restarts.iter_mut().for_each(|restart| *restart -= done);
        self.at -= 8 * done;
        while self.at / 8 + BLOCK_BYTES > self.bytes.len() && !self.unread.is_empty() {
            self.read_piece(source)?;
        }
        self.len = self.bytes.len();
        self.bytes.resize(self.len + BLOCK_BYTES, 0);
        Ok(())
    }

    fn read_piece(&mut self, source: &mut dyn Source) -> Result<()> {
        let Range { start, end } = self.unread;
        let piece = source.read_part(start, PIECE_BYTES.min(end - start))?;
        let mut rest = &piece[..];
        self.unread.start = end.min(start + PIECE_BYTES);
        while let Some(at) = memchr::memchr(0xff, rest) {
            self.bytes.extend(&rest[..at]);
            match rest.get(at + 1) {
                Some(0) => self.bytes.push(0xff),
                Some(&marker) if marker == 0xd0 + self.next_restart => {
                    self.restarts.push_back(self.bytes.len());
                    self.next_restart = (self.next_restart + 1) % 8;
                }
                // More bytes of ones may stand before a marker.
                Some(0xff) => {
                    rest = &rest[at + 1..];
                    continue;
                }
                Some(_) => return Err(damaged("JPEG", "a marker is out of place in a scan")),
                None => self.unread.start -= u64::from(!self.unread.is_empty()),
            }
            rest = rest.get(at + 2..).unwrap_or_default();
        }
        self.bytes.extend(rest);
        Ok(())
    }
}

#[derive(Clone)]
pub struct Bits<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl Bits<'_> {
    /// At least 57 bits, from the highest.
    #[inline(always)]
    fn peek(&self) -> u64 {
        let bytes = self.bytes.get(self.at / 8..).and_then(<[u8]>::first_chunk);
        bytes.map_or(0, |&bytes| u64::from_be_bytes(bytes) << (self.at % 8))
    }

    #[inline(always)]
    pub fn take(&mut self, len: u32) -> u32 {
        let bits = self.peek() >> 1 >> (63 - len);
        self.at += len as usize;
        bits as u32
    }

    /// The high half of the next symbol, and the number whose length is its low half. That is 0
    /// only if it has no bits.
    #[inline(always)]
    pub fn run_and_number(&mut self, table: &Table) -> Option<(u32, i32)> {
        let bits = self.peek();
        let code = table.find((bits >> 48) as u16)?;
        let len = code.symbol & 15;
        self.at += usize::from(code.len + len);
        let number = (bits << code.len >> 1 >> (63 - len)) as i32;
        let ones = (1 << len) - 1;
        Some(((code.symbol >> 4).into(), if 2 * number > ones { number } else { number - ones }))
    }

    /// Passes over the AC codes of a sequential block, and gives their length.
    #[inline(always)]
    pub fn skip_ac(&mut self, table: &Table) -> Option<usize> {
        let (start, mut next) = (self.at, 1);
        let (mut bits, mut used) = (self.peek(), 0);
        while next < 64 {
            // Only the 16 bits of a code need be at hand, and not its number.
            if used > 57 - 16 {
                self.at += used;
                (bits, used) = (self.peek(), 0);
            }
            let code = table.find((bits << used >> 48) as u16)?;
            let (run, len) = (u32::from(code.symbol >> 4), code.symbol & 15);
            used += usize::from(code.len + len);
            if len == 0 && run != LONG_RUN {
                break;
            }
            next += run + 1;
            (next <= 64 || len == 0).then_some(())?;
        }
        self.at += used;
        Some(self.at - start)
    }
}

#[derive(Default)]
pub struct BitWriter {
    bytes: Vec<u8>,
    pending: u64,
    count: u32,
}

impl BitWriter {
    /// The reverse of [`Bits::run_and_number`]. `None` if the table has no code for them.
    #[inline(always)]
    pub fn put(&mut self, table: &Table, run: u32, number: i32) -> Option<()> {
        let len = 32 - number.unsigned_abs().leading_zeros();
        let code = table.by_symbol[usize::from((run << 4 | len) as u8)];
        if code.len == 0 || len > 15 {
            return None;
        }
        let bits = (number + (number >> 31)) as u32 & ((1 << len) - 1);
        self.push(code.bits() << len | bits, u32::from(code.len) + len);
        Some(())
    }

    /// Takes over the next `len` bits as they are.
    #[inline(always)]
    pub fn copy(&mut self, mut from: Bits, len: usize) {
        for _ in 0..len / 32 {
            self.push(from.take(32), 32);
        }
        self.push(from.take(len as u32 % 32), len as u32 % 32);
    }

    #[inline(always)]
    fn push(&mut self, bits: u32, len: u32) {
        self.pending = self.pending << len | u64::from(bits);
        self.count += len;
        if self.count >= 32 {
            self.count -= 32;
            self.bytes.extend_from_slice(&((self.pending >> self.count) as u32).to_be_bytes());
        }
    }

    /// Fills the last byte with ones.
    pub fn finish(&mut self) {
        let last = self.pending << 1 << (63 - self.count) | u64::MAX >> self.count;
        self.bytes.extend(&last.to_be_bytes()[..self.count.div_ceil(8) as usize]);
    }

    /// Takes out the bytes so far, as a file holds them.
    pub fn take(&mut self) -> Vec<u8> {
        let mut stuffed = Vec::with_capacity(self.bytes.len() * 9 / 8);
        let mut from = 0;
        for at in memchr::memchr_iter(0xff, &self.bytes) {
            stuffed.extend(&self.bytes[from..=at]);
            stuffed.push(0);
            from = at + 1;
        }
        stuffed.extend(&self.bytes[from..]);
        self.bytes.clear();
        stuffed
    }
}
