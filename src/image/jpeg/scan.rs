//! One pass over the picture, which adds some bits of some coefficients to a row of units at a time.

use std::ops::Range;

use super::bits::{BitWriter, ScanData};
use super::block::{Band, Block};
use super::frame::Frame;
use super::huffman::{Stored, Table};
use crate::Result;
use crate::image::errors::damaged;
use crate::image::source::Source;

/// One component's blocks in a row of units, line by line.
pub type Lines = Vec<Vec<Block>>;

pub struct Scan {
    pub parts: Vec<Part>,
    band: Band,
    data: ScanData,
    /// The units from one restart marker to the next, or 0.
    interval: usize,
    since_restart: usize,
    ended: u32,
}

/// A component in a scan.
pub struct Part {
    pub component: usize,
    /// DC and AC.
    pub tables: [Box<Table>; 2],
    last_dc: i16,
}

/// The one scan of a new file.
pub struct NewScan {
    pub bits: BitWriter,
    /// For each component, its tables and its last DC value.
    pub parts: Vec<([Box<Table>; 2], i16)>,
}

impl Scan {
    /// `tables` are the four pairs that are defined by now.
    pub fn new(
        header: &[u8],
        data: Range<u64>,
        frame: &Frame,
        is_progressive: bool,
        tables: &[[Stored; 2]],
        interval: usize,
    ) -> Result<Self> {
        let bad = || damaged("JPEG", "the header of a scan is not valid");
        let &[count @ 1..=4, ref chosen @ .., first, last, bits] = header else {
            return Err(bad());
        };
        let mut parts: Vec<Part> = Vec::new();
        for &[id, pair] in chosen.as_chunks().0 {
            // Some writers give every component the same id.
            let is_new = |index| parts.iter().all(|part| part.component != index);
            let mut components = frame.components.iter().enumerate();
            let found = components.position(|(index, it)| it.id == id && is_new(index));
            let table = |slot: u8, class: usize| {
                Table::new(&tables.get(usize::from(slot)).ok_or_else(bad)?[class])
            };
            let tables = [table(pair >> 4, 0)?, table(pair & 15, 1)?];
            parts.push(Part { component: found.ok_or_else(bad)?, tables, last_dc: 0 });
        }
        // Viewers pass over these three in a sequential scan.
        let [first, last, bits] = if is_progressive { [first, last, bits] } else { [0, 63, 0] };
        let [first, last, shift] = [first, last, bits & 15].map(u32::from);
        if parts.len() != usize::from(count) || first > last || last > 63 || shift > 13 {
            return Err(bad());
        }
        let band = Band { first, last, shift, refines: bits > 15, is_progressive };
        Ok(Self { parts, band, data: ScanData::new(data), interval, since_restart: 0, ended: 0 })
    }

    /// Adds what it holds of row `y` of units to the lines of each component.
    pub fn read_row(
        &mut self,
        source: &mut dyn Source,
        frame: &Frame,
        y: usize,
        row: &mut [Lines],
    ) -> Result<()> {
        if let [Part { component, .. }] = self.parts[..] {
            // A scan of one component goes line by line, and leaves out the blocks that hold no pixel.
            let (across, down) = frame.blocks_of(frame.components[component]);
            let lines = &mut row[component];
            let left = down - y * lines.len();
            for block in lines.iter_mut().take(left).flat_map(|line| &mut line[..across]) {
                self.start_unit(source)?;
                self.read_block(source, 0, block)?;
            }
            return Ok(());
        }
        for x in 0..frame.units_across() {
            self.start_unit(source)?;
            for part in 0..self.parts.len() {
                let component = self.parts[part].component;
                let across = frame.components[component].across;
                for line in &mut row[component] {
                    for block in &mut line[x * across..][..across] {
                        self.read_block(source, part, block)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Whether it holds the whole picture, as the scan of a baseline file does.
    pub fn is_whole(&self, frame: &Frame) -> bool {
        let components = self.parts.iter().map(|part| part.component);
        !self.band.is_progressive && components.eq(0..frame.components.len())
    }

    /// Reads a row of units of a whole scan, and hands on the `kept` ones. Only a block's DC value
    /// depends on its neighbour, so the other codes are copied without being decoded.
    pub fn copy_row(
        &mut self,
        source: &mut dyn Source,
        frame: &Frame,
        kept: Range<usize>,
        out: &mut NewScan,
    ) -> Result<()> {
        let (band, mut block) = (self.band, Block::EMPTY);
        for x in 0..frame.units_across() {
            self.start_unit(source)?;
            let parts = self.parts.iter_mut().zip(&mut out.parts).zip(&frame.components);
            for ((Part { tables: [dc, ac], last_dc, .. }, ([new_dc, _], last_written)), it) in parts
            {
                for _ in 0..it.across * it.down {
                    self.data.block(source, |bits| {
                        block.read_dc(bits, dc, band, last_dc)?;
                        let (codes, len) = (bits.clone(), bits.skip_ac(ac)?);
                        if kept.contains(&x) {
                            block.write_dc(&mut out.bits, new_dc, last_written)?;
                            out.bits.copy(codes, len);
                        }
                        Some(())
                    })?;
                }
            }
        }
        Ok(())
    }

    /// Checks that the last row has used up the data.
    pub fn finish(&mut self, source: &mut dyn Source) -> Result<()> {
        self.data.finish(source)
    }

    #[inline(always)]
    fn start_unit(&mut self, source: &mut dyn Source) -> Result<()> {
        if self.since_restart == self.interval && self.interval > 0 {
            self.data.restart(source)?;
            self.parts.iter_mut().for_each(|part| part.last_dc = 0);
            (self.since_restart, self.ended) = (0, 0);
        }
        self.since_restart += 1;
        Ok(())
    }

    #[inline(always)]
    fn read_block(
        &mut self,
        source: &mut dyn Source,
        part: usize,
        block: &mut Block,
    ) -> Result<()> {
        let Part { tables: [dc, ac], last_dc, .. } = &mut self.parts[part];
        let (band, ended) = (self.band, &mut self.ended);
        self.data.block(
            source,
            #[inline(always)]
            |bits| {
                if band.first == 0 {
                    block.read_dc(bits, dc, band, last_dc)?;
                }
                block.read_ac(bits, ac, band, ended)
            },
        )
    }
}
