//! Copies the coefficients of a part of a JPEG into a baseline one, so that no pixel changes.
//!
//! Several scans are read side by side, each from its own place in the file. So even of a progressive
//! picture only one row of units is held, which stays in the cache.

use std::ops::Range;

use super::bits::BitWriter;
use super::block::Block;
use super::frame::Frame;
use super::huffman::{self, Stored, Table};
use super::scan::{Lines, NewScan, Scan};
use super::segments::*;
use crate::Result;
use crate::engines::mask::Rect;
use crate::image::errors::{cut_off, damaged};
use crate::image::source::Source;

/// Encoders write about ten. Each costs a pass over the picture, even if it holds nothing.
const MOST_SCANS: usize = 256;

/// `part` is as stored, and starts on a unit. `described` is the segments of metadata.
pub fn copy(
    source: &mut dyn Source,
    segments: &[Segment],
    frame: &Frame,
    part: Rect,
    described: &[u8],
    out: &mut dyn FnMut(&[u8]) -> Result<()>,
) -> Result<()> {
    let Headers { mut scans, steps, jfif, adobe } = Headers::read(source, segments, frame)?;
    out(&[&[0xff, START_OF_IMAGE], &jfif[..], described, &adobe].concat())?;
    let is_one_scan = matches!(&scans[..], [scan] if scan.is_whole(frame));
    let mut codes = vec![huffman::standard()[1].clone(); frame.components.len()];
    codes[0] = huffman::standard()[0].clone();
    if is_one_scan {
        let parts = codes.iter_mut().zip(&scans[0].parts);
        parts.for_each(|([_, ac], part)| ac.clone_from(&part.tables[1].stored));
    }
    out(&baseline_headers(frame, part, &steps, &codes))?;

    let start = |[dc, ac]: &[Stored; 2]| Ok(([Table::new(dc)?, Table::new(ac)?], 0));
    let parts = codes.iter().map(start).collect::<Result<_>>()?;
    let mut new = NewScan { bits: BitWriter::default(), parts };
    let lines = |across, down| vec![vec![Block::EMPTY; across * frame.units_across()]; down];
    let mut row: Vec<Lines> = frame.components.iter().map(|it| lines(it.across, it.down)).collect();
    let (unit_width, unit_height) = frame.unit();
    let columns = part.x / unit_width..(part.x + part.width).div_ceil(unit_width);
    let rows = part.y / unit_height..(part.y + part.height).div_ceil(unit_height);
    // Damage within the part may show only at the end of a scan.
    for y in 0..frame.height.div_ceil(unit_height) {
        let kept = if rows.contains(&y) { columns.clone() } else { 0..0 };
        if is_one_scan {
            scans[0].copy_row(source, frame, kept, &mut new)?;
        } else {
            row.iter_mut().flatten().flatten().for_each(Block::clear);
            scans.iter_mut().try_for_each(|scan| scan.read_row(source, frame, y, &mut row))?;
            write_row(&row, frame, kept, &mut new)
                .ok_or_else(|| damaged("JPEG", "a coefficient is too large"))?;
        }
        out(&new.bits.take())?;
    }
    scans.iter_mut().try_for_each(|scan| scan.finish(source))?;
    new.bits.finish();
    out(&[new.bits.take(), vec![0xff, END_OF_IMAGE]].concat())
}

fn write_row(row: &[Lines], frame: &Frame, kept: Range<usize>, out: &mut NewScan) -> Option<()> {
    for x in kept {
        for ((lines, it), (tables, last)) in row.iter().zip(&frame.components).zip(&mut out.parts) {
            for line in lines {
                for block in &line[x * it.across..][..it.across] {
                    block.write(&mut out.bits, tables, last)?;
                }
            }
        }
    }
    Some(())
}

struct Headers {
    scans: Vec<Scan>,
    /// The quantisation table of each component, of 64 bytes or 128.
    steps: Vec<Vec<u8>>,
    /// These two segments say what the components are, so each stays present or absent.
    jfif: Vec<u8>,
    adobe: Vec<u8>,
}

impl Headers {
    fn read(source: &mut dyn Source, segments: &[Segment], frame: &Frame) -> Result<Self> {
        let steps = vec![Vec::new(); frame.components.len()];
        let mut all = Self { scans: Vec::new(), steps, jfif: Vec::new(), adobe: Vec::new() };
        // The frames of Motion JPEG leave out the standard tables.
        let mut codes = huffman::standard().to_vec();
        codes.resize(4, [vec![0; 16], vec![0; 16]]);
        let mut steps: [Vec<u8>; 16] = Default::default();
        let (mut interval, mut is_progressive) = (0, false);
        let bad_table = || damaged("JPEG", "a table is not valid");
        for segment in segments {
            let body = segment.body(source)?;
            let mut rest = &body[..];
            if segment.marker != START_OF_SCAN && !all.scans.is_empty() {
                let stray =
                    source.read_part(segment.end, segment.next.saturating_sub(segment.end))?;
                if !is_blank(&stray) {
                    return Err(damaged("JPEG", "a scan has lost its header"));
                }
            }
            match (segment.marker, rest) {
                (APP0, [b'J', b'F', b'I', b'F', 0, ..]) if body.len() >= 14 => {
                    // The last two give the size of a thumbnail.
                    all.jfif = stored(APP0, &[&body[..12], &[0, 0]].concat());
                }
                (APP14, [b'A', b'd', b'o', b'b', b'e', ..]) if body.len() >= 12 => {
                    all.adobe = stored(APP14, &body[..12]);
                }
                (PROGRESSIVE, _) => is_progressive = true,
                (RESTART_INTERVAL, &[high, low]) => interval = u16::from_be_bytes([high, low]),
                (QUANTISATION_TABLES, _) => {
                    while let Some(&name) = rest.split_off_first() {
                        let table = rest.split_off(..if name < 16 { 64 } else { 128 });
                        steps[usize::from(name & 15)] = table.ok_or_else(bad_table)?.into();
                    }
                }
                (HUFFMAN_TABLES, _) => {
                    while let Some(&name) = rest.split_off_first() {
                        let symbols: usize = rest.iter().take(16).map(|&it| usize::from(it)).sum();
                        let pair = codes.get_mut(usize::from(name & 15)).ok_or_else(bad_table)?;
                        let table = rest.split_off(..16 + symbols).ok_or_else(bad_table)?;
                        pair[usize::from(name >= 16)] = table.into();
                    }
                }
                (START_OF_SCAN, _) if all.scans.len() == MOST_SCANS => {
                    return Err(damaged("JPEG", format!("it has over {MOST_SCANS} scans")));
                }
                (START_OF_SCAN, _) => {
                    let data = segment.end..segment.next;
                    let scan =
                        Scan::new(&body, data, frame, is_progressive, &codes, interval.into())?;
                    // A component keeps the table that was defined when it first came.
                    for index in scan.parts.iter().map(|part| part.component) {
                        if all.steps[index].is_empty() {
                            let table = steps.get(usize::from(frame.components[index].table));
                            let table = table.filter(|table| !table.is_empty());
                            all.steps[index].clone_from(table.ok_or_else(bad_table)?);
                        }
                    }
                    all.scans.push(scan);
                }
                _ => {}
            }
        }
        if all.steps.iter().any(Vec::is_empty) { Err(cut_off()) } else { Ok(all) }
    }
}

/// The tables, the frame and the header of the one scan.
fn baseline_headers(
    frame: &Frame,
    part: Rect,
    steps: &[Vec<u8>],
    codes: &[[Stored; 2]],
) -> Vec<u8> {
    let mut headers = Vec::new();
    let count = frame.components.len() as u8;
    let [height, width] = [part.height, part.width].map(|side| (side as u16).to_be_bytes());
    let mut layout = [&[8], &height[..], &width, &[count]].concat();
    let mut scan = vec![count];
    let mut is_extended = false;
    for (((index, component), table), pair) in (0..).zip(&frame.components).zip(steps).zip(codes) {
        let slot = steps.iter().take_while(|&other| other != table).count() as u8;
        if slot == index {
            let name = u8::from(table.len() > 64) << 4 | slot;
            headers.extend(stored(QUANTISATION_TABLES, &[&[name], &table[..]].concat()));
        }
        layout.extend([component.id, (component.across << 4 | component.down) as u8, slot]);
        let slot = codes.iter().take_while(|&other| other != pair).count() as u8;
        if slot == index {
            let [dc, ac] = pair;
            headers.extend(stored(HUFFMAN_TABLES, &[&[slot], &dc[..], &[16 | slot], ac].concat()));
        }
        scan.extend([component.id, 0x11 * slot]);
        is_extended |= table.len() > 64 || slot > 1;
    }
    headers.extend(stored(if is_extended { EXTENDED } else { BASELINE }, &layout));
    scan.extend([0, 63, 0]);
    [headers, stored(START_OF_SCAN, &scan)].concat()
}
