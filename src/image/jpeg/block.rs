//! The coefficients of 8 × 8 samples, to and from their codes (T.81, annexes F and G).
//!
//! Most are 0, so a word has a bit for each that is not, and the loops visit only those.

use super::bits::{BitWriter, Bits, LONG_RUN};
use super::huffman::Table;
use crate::base::simd::bits::Bits as _;

#[derive(Clone)]
pub struct Block {
    /// In zigzag order. Past the first, only those of `nonzero` count.
    values: [i16; 64],
    nonzero: u64,
}

/// The part of each block that a scan holds.
#[derive(Clone, Copy)]
pub struct Band {
    pub first: u32,
    pub last: u32,
    /// The lowest bit of a coefficient that it gives.
    pub shift: u32,
    /// Whether it gives only that bit.
    pub refines: bool,
    pub is_progressive: bool,
}

impl Block {
    pub const EMPTY: Self = Self { values: [0; 64], nonzero: 0 };

    pub fn clear(&mut self) {
        (self.values[0], self.nonzero) = (0, 0);
    }

    /// `last` is the DC value of the block before. `None` for a code that is not valid.
    #[inline(always)]
    pub fn read_dc(
        &mut self,
        bits: &mut Bits,
        table: &Table,
        band: Band,
        last: &mut i16,
    ) -> Option<()> {
        if band.refines {
            self.values[0] |= (bits.take(1) << band.shift) as i16;
            return Some(());
        }
        let (0, step) = bits.run_and_number(table)? else { return None };
        *last = (i32::from(*last) + step).try_into().ok()?;
        self.values[0] = (i32::from(*last) << band.shift).try_into().ok()?;
        Some(())
    }

    /// `ended` counts the blocks to come that have no new coefficient in this band.
    #[inline(always)]
    pub fn read_ac(
        &mut self,
        bits: &mut Bits,
        table: &Table,
        band: Band,
        ended: &mut u32,
    ) -> Option<()> {
        let mut at = band.first.max(1);
        while at <= band.last && *ended == 0 {
            let (run, number) = bits.run_and_number(table)?;
            if number == 0 && run != LONG_RUN {
                *ended = if band.is_progressive { (1 << run) + bits.take(run) } else { 1 };
                break;
            }
            if band.refines {
                // The run counts only zeros, and each other coefficient on the way gets its bit.
                let zeros = !self.nonzero & u64::MAX << at;
                let end = (0..run).fold(zeros, |zeros, _| zeros & zeros.wrapping_sub(1));
                let end = end.trailing_zeros();
                self.refine(bits, at, end.min(band.last), band.shift);
                at = end;
            } else {
                at += run;
            }
            if number != 0 {
                (at <= band.last).then_some(())?;
                self.values[at as usize % 64] = (number << band.shift).try_into().ok()?;
                self.nonzero |= 1 << at;
            }
            at += 1;
        }
        if *ended > 0 {
            *ended -= 1;
            if band.refines {
                self.refine(bits, at, band.last, band.shift);
            }
        }
        Some(())
    }

    #[inline(always)]
    fn refine(&mut self, bits: &mut Bits, first: u32, last: u32, shift: u32) {
        for at in (self.nonzero & u64::MAX << first & u64::MAX >> (63 - last)).ones() {
            let value = &mut self.values[at as usize % 64];
            *value = value.saturating_add(((bits.take(1) as i16) << shift) * value.signum());
        }
    }

    #[inline(always)]
    pub fn write_dc(&self, out: &mut BitWriter, table: &Table, last: &mut i16) -> Option<()> {
        let last = std::mem::replace(last, self.values[0]);
        out.put(table, 0, i32::from(self.values[0]) - i32::from(last))
    }

    /// Writes it for a baseline scan. `None` if a coefficient is too large for samples of 8 bits.
    #[inline(always)]
    pub fn write(
        &self,
        out: &mut BitWriter,
        [dc, ac]: &[Box<Table>; 2],
        last: &mut i16,
    ) -> Option<()> {
        self.write_dc(out, dc, last)?;
        let mut next = 1;
        for at in self.nonzero.ones() {
            for _ in 0..(at - next) / 16 {
                out.put(ac, LONG_RUN, 0)?;
            }
            out.put(ac, (at - next) % 16, self.values[at as usize % 64].into())?;
            next = at + 1;
        }
        if next < 64 { out.put(ac, 0, 0) } else { Some(()) }
    }
}
