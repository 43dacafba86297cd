//! Huffman tables, for reading and for writing (T.81, annexes C and K).

use crate::Result;
use crate::image::errors::damaged;

/// Codes up to this long are found by one look.
const QUICK_BITS: usize = 10;

/// A table as it is stored: how many codes have each length from 1 to 16, then their symbols.
pub type Stored = Vec<u8>;

/// The tables of annex K.3, which have a code for every symbol: DC and AC, for luma and chroma.
pub fn standard() -> [[Stored; 2]; 2] {
    let dc = |counts: [u8; 16]| counts.into_iter().chain(0..12).collect();
    let ac = |counts: [u8; 16], shorter: &[u8]| {
        // The codes of 16 bits go to the other symbols, in order.
        let longest = (0..=255).filter(|it| matches!(it & 15, 1..=10) && !shorter.contains(it));
        counts.into_iter().chain(shorter.iter().copied()).chain(longest).collect()
    };
    let luma = b"\x01\x02\x03\x00\x04\x11\x05\x12\x21\x31\x41\x06\x13\x51\x61\x07\x22\x71\x14\x32\
        \x81\x91\xa1\x08\x23\x42\xb1\xc1\x15\x52\xd1\xf0\x24\x33\x62\x72\x82";
    let chroma = b"\x00\x01\x02\x03\x11\x04\x05\x21\x31\x06\x12\x41\x51\x07\x61\x71\x13\x22\x32\x81\
        \x08\x14\x42\x91\xa1\xb1\xc1\x09\x23\x33\x52\xf0\x15\x62\x72\xd1\x0a\x16\x24\x34\xe1\x25\xf1";
    [
        [
            dc([0, 1, 5, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0]),
            ac([0, 2, 1, 3, 3, 2, 4, 3, 5, 5, 4, 4, 0, 0, 1, 125], luma),
        ],
        [
            dc([0, 3, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0]),
            ac([0, 2, 1, 2, 4, 4, 3, 4, 7, 5, 4, 4, 0, 1, 2, 119], chroma),
        ],
    ]
}

#[derive(Clone, Copy, Default)]
pub struct Code {
    /// The least 16 bits that start with it.
    first: u16,
    /// Is 0 where there is no code.
    pub len: u8,
    pub symbol: u8,
}

impl Code {
    #[inline(always)]
    pub fn bits(self) -> u32 {
        u32::from(self.first) >> (16 - self.len)
    }
}

pub struct Table {
    pub stored: Stored,
    /// From the least.
    codes: Vec<Code>,
    by_start: [Code; 1 << QUICK_BITS],
    pub by_symbol: [Code; 256],
}

impl Table {
    pub fn new(stored: &[u8]) -> Result<Box<Self>> {
        let (counts, symbols) = stored.split_at(16);
        let lengths = (1..=16).zip(counts).flat_map(|(len, &count)| vec![len; count.into()]);
        let none = Code::default();
        let (by_start, by_symbol) = ([none; 1 << QUICK_BITS], [none; 256]);
        let mut table =
            Box::new(Self { stored: stored.into(), codes: Vec::new(), by_start, by_symbol });
        let mut next = 0;
        for (len, &symbol) in lengths.zip(symbols) {
            let first = u16::try_from(next)
                .map_err(|_| damaged("JPEG", "a Huffman table has too many codes"))?;
            let code = Code { first, len, symbol };
            next += 1 << (16 - len);
            if usize::from(len) <= QUICK_BITS {
                let starts = [first.into(), next].map(|bits: usize| bits >> (16 - QUICK_BITS));
                table.by_start[starts[0]..starts[1]].fill(code);
            }
            table.by_symbol[usize::from(symbol)] = code;
            table.codes.push(code);
        }
        Ok(table)
    }

    /// The code that these bits start with.
    #[inline(always)]
    pub fn find(&self, bits: u16) -> Option<Code> {
        let code = self.by_start[usize::from(bits) >> (16 - QUICK_BITS)];
        if code.len > 0 { Some(code) } else { self.find_long(bits) }
    }

    fn find_long(&self, bits: u16) -> Option<Code> {
        let code = self.codes[self.codes.partition_point(|it| it.first <= bits).checked_sub(1)?];
        (u32::from(bits) >> (16 - code.len) == code.bits()).then_some(code)
    }
}
