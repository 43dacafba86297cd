//! NumPy's `.npy`.

use std::io::{BufReader, Read, Seek, SeekFrom, Write};

use super::cut::Cut;
use super::decoder::{Decoder, Header, Opened, Sink};
use super::dtype::Dtype;
use super::errors::{damaged, read_error, unsupported};
use super::metadata::Metadata;
use super::orientation::Orientation;
use crate::base::memory::zeroed;
use crate::image::layout::{Layout, Line, Sample, check_size};
use crate::image::source::Source;
use crate::{Error, Note, Result};

const NAME: &str = ".npy file";
/// NumPy's own limit.
const HEADER_BYTES: usize = 10_000;

#[derive(serde::Deserialize)]
struct Description {
    descr: serde_json::Value,
    fortran_order: bool,
    shape: Vec<u64>,
}

struct Npy<'a> {
    reader: BufReader<&'a mut dyn Source>,
    dtype: Dtype,
    /// Where the array starts.
    start: u64,
    page: usize,
    is_fortran: bool,
    /// The axes that count its pages.
    front: Vec<u64>,
}

pub fn open(source: &mut dyn Source, max_cells: u64) -> Opened<'_> {
    let Description { descr, fortran_order, shape } = describe(source)?;
    let start = source.stream_position()?;
    let dtype = Dtype::parse(descr.as_str().ok_or_else(|| unsupported("an array of records"))?)?;
    let [pages, height, width, channels] = axes(&shape).ok_or_else(|| {
        Error::invalid(format!(
            "this array's shape is {shape:?}; a mask is 2-D, an image H × W × 3 or 4, and a stack has more axes in front"
        ))
    })?;
    let layout = dtype.layout(channels as usize);
    let mut header = if fortran_order {
        check_size(width as usize, height as usize, max_cells)?;
        Header {
            orientation: Orientation::TRANSPOSED,
            ..Header::new(height, width, layout, max_cells)?
        }
    } else {
        Header::new(width, height, layout, max_cells)?
    };
    if fortran_order && pages > 1 {
        return Err(unsupported(
            "a stack in Fortran order, as opposed to `np.ascontiguousarray` of it,",
        ));
    }
    let len =
        pages.saturating_mul((header.height * header.row_bytes()) as u64).saturating_add(start);
    header.require(source, len)?;
    if source.holds(len + 1)? {
        return Err(damaged(NAME, "it holds more than the one array that its header describes"));
    }
    header.pages = pages as usize;
    let reader = BufReader::new(source);
    let own_axes = if shape.len() > 2 && shape.last() == Some(&channels) { 3 } else { 2 };
    let front = shape[..shape.len() - own_axes].into();
    Ok((header, Box::new(Npy { reader, dtype, start, page: 0, is_fortran: fortran_order, front })))
}

/// The pages, height, width and channels that a shape is taken for.
fn axes(shape: &[u64]) -> Option<[u64; 4]> {
    match *shape {
        [ref front @ .., height, width, channels @ (1 | 3 | 4)] => {
            Some([pages(front)?, height, width, channels])
        }
        [ref front @ .., height, width] => Some([pages(front)?, height, width, 1]),
        _ => None,
    }
}

fn pages(front: &[u64]) -> Option<u64> {
    front.iter().try_fold(1, |all, &len| len.checked_mul(all)).filter(|&pages| pages > 0)
}

/// Reads the header: a Python dict, which is JSON but for its spelling.
fn describe(source: &mut dyn Source) -> Result<Description> {
    let mut start = [0; 12];
    source.read_exact(&mut start).map_err(read_error)?;
    let text_at = if start[6] == 1 { 10 } else { 12 };
    let len = start[8..text_at].iter().rfold(0, |len, &byte| (len << 8) | usize::from(byte));
    if !(12..=HEADER_BYTES).contains(&len) {
        return Err(damaged(NAME, format!("its header claims {len} bytes")));
    }
    let mut bytes = vec![0; len];
    source.seek(SeekFrom::Start(text_at as u64))?;
    source.read_exact(&mut bytes).map_err(read_error)?;
    let spellings = [
        (" ", ""),
        ("'", "\""),
        ("(", "["),
        (")", "]"),
        (",]", "]"),
        (",}", "}"),
        ("True", "true"),
        ("False", "false"),
        ("L", ""),
    ];
    let python = String::from_utf8_lossy(&bytes).into_owned();
    let json = spellings.iter().fold(python, |text, (python, json)| text.replace(python, json));
    serde_json::from_str(&json)
        .map_err(|error| damaged(NAME, format!("its header is not NumPy's ({error})")))
}

impl Decoder for Npy<'_> {
    fn decode(&mut self, header: &Header, sink: Sink) -> Result<()> {
        let (sample, channels) = (header.layout.sample.bytes(), header.layout.channels());
        let page_bytes = (header.height * header.row_bytes()) as u64;
        self.reader.seek(SeekFrom::Start(self.start + self.page as u64 * page_bytes))?;
        let mut row = zeroed(header.row_bytes())?;
        let mut plane = zeroed(header.width * sample)?;
        for y in 0..header.height {
            if self.is_fortran && channels > 1 {
                // Each channel is a whole plane.
                for channel in 0..channels {
                    let at = self.start + ((channel * header.height + y) * plane.len()) as u64;
                    self.reader.seek(SeekFrom::Start(at))?;
                    self.reader.read_exact(&mut plane).map_err(read_error)?;
                    super::pixels::interleave(&plane, channel, channels, sample, &mut row);
                }
            } else {
                self.reader.read_exact(&mut row).map_err(read_error)?;
            }
            self.dtype.to_native(&mut row);
            sink(Line::whole(y), &row)?;
        }
        Ok(())
    }

    fn metadata(&mut self) -> Result<Metadata> {
        let stack_axes = if self.front.len() > 1 { self.front.clone() } else { Vec::new() };
        Ok(Metadata { stack_axes, ..Metadata::default() })
    }

    fn next_page(&mut self, last: &Header) -> Result<Header> {
        self.page += 1;
        Ok(last.clone())
    }
}

pub fn write(cut: &mut Cut, out: &mut dyn Write) -> Result<()> {
    let layout @ Layout { sample, full_scale, .. } = &cut.layout.clone();
    let letter =
        if *sample == Sample::U8 && *full_scale == Some(1.0) { 'b' } else { sample.letter() };
    let order = if cfg!(target_endian = "big") { '>' } else { '<' };
    let meant @ [pages, height, width, channels] =
        [cut.pages(), cut.part.height, cut.part.width, layout.channels()].map(|len| len as u64);
    let axis = |len: u64| (len > 1).then_some(len);
    let mut sides = std::mem::take(&mut cut.metadata.stack_axes);
    sides.extend(axis(pages).filter(|_| sides.is_empty()));
    sides.extend([height, width].into_iter().chain(axis(channels)));
    let shape = sides.iter().map(u64::to_string).collect::<Vec<_>>().join(", ");
    if let Some(taken) = axes(&sides).filter(|&taken| taken != meant) {
        let kind = if taken[0] == 1 { "one image" } else { "a stack" };
        cut.notes.push(Note::new(format!(
            "an array of shape ({shape}) reads back as {kind} of {} × {}; a .tif crop keeps the axes",
            taken[2], taken[1]
        )));
    }
    let dtype = format!("{order}{letter}{}", sample.bytes());
    let text = format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': ({shape}), }}");
    // The array starts at a multiple of 64 bytes.
    let len = (text.len() + 11).next_multiple_of(64) - 11;
    out.write_all(&[&b"\x93NUMPY\x01\x00"[..], &(len as u16 + 1).to_le_bytes()].concat())?;
    writeln!(out, "{text:len$}")?;
    cut.for_each_page(|cut| {
        if (cut.layout.sample, cut.layout.channels()) != (*sample, layout.channels()) {
            return Err(cut.does_not_fit("One array"));
        }
        cut.metadata.stack_axes.clear();
        cut.rows(&mut |row| Ok(out.write_all(row)?))
    })
}
