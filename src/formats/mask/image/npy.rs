//! NumPy's `.npy`.

use std::io::{BufReader, Read, Write};

use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};

use super::crop::Cut;
use super::pixels::reorder;
use super::{Decoder, Header, Opened, Orientation, Sink, damaged, read_error, unsupported, zeroed};
use crate::formats::mask::Source;
use crate::formats::mask::rule::{Kind, Layout, Line, Sample, check_size};
use crate::{Error, Result};

const NAME: &str = ".npy file";
/// NumPy's own limit.
const HEADER_BYTES: usize = 10_000;

struct Npy<'a> {
    reader: BufReader<&'a mut Source>,
    big_endian: bool,
    is_bool: bool,
}

pub fn open(source: &mut Source, max_cells: u64) -> Opened<'_> {
    let start = header_bytes(source)?;
    let array = NpyHeader::from_reader(&start[..]).map_err(|error| damaged(NAME, error))?;
    let of_numbers = || unsupported(format!("an array of {}", array.dtype().descr()));
    let DType::Plain(dtype) = array.dtype() else { return Err(of_numbers()) };
    let is_bool = dtype.type_char() == TypeChar::Bool;
    let letter = if is_bool { 'u' } else { dtype.type_char().to_str().parse().unwrap_or_default() };
    let sample = Sample::new(letter, dtype.size_field() as usize).ok_or_else(of_numbers)?;
    let &[height, width] = array.shape() else {
        let shape = array.shape();
        return Err(Error::invalid(format!("a mask is 2-D, but this array's shape is {shape:?}")));
    };
    let mut layout = Layout::plain(Kind::Numbers, sample);
    layout.full_scale = (letter == 'u').then(|| if is_bool { 1.0 } else { sample.full_scale() });
    let header = if array.order() == Order::Fortran {
        check_size(width as usize, height as usize, max_cells)?;
        Header {
            orientation: Orientation::TRANSPOSED,
            ..Header::new(height, width, layout, max_cells)?
        }
    } else {
        Header::new(width, height, layout, max_cells)?
    };
    let len = (start.len() + header.height * header.row_bytes()) as u64;
    header.require(source, len)?;
    if source.holds(len + 1)? {
        return Err(damaged(NAME, "it holds more than the one array that its header describes"));
    }
    let (reader, big_endian) = (BufReader::new(source), dtype.endianness() == Endianness::Big);
    Ok((header, Box::new(Npy { reader, big_endian, is_bool })))
}

/// Everything before the array, once it is safe for the parser, which trusts what it reads.
fn header_bytes(source: &mut Source) -> Result<Vec<u8>> {
    let mut bytes = vec![0; 12];
    source.read_exact(&mut bytes).map_err(read_error)?;
    let text_at = if bytes[6] == 1 { 10 } else { 12 };
    let len = bytes[8..text_at].iter().rfold(0, |len, &byte| len << 8 | usize::from(byte));
    if !(12..=HEADER_BYTES).contains(&len) {
        return Err(damaged(NAME, format!("its header claims {len} bytes")));
    }
    bytes.resize(text_at + len, 0);
    source.read_exact(&mut bytes[12..]).map_err(read_error)?;
    let text = String::from_utf8_lossy(&bytes[text_at..]);
    // The parser's time doubles with each level of brackets.
    if text.matches(['(', '[', '{']).count() > 2 {
        return Err(unsupported("an array of records"));
    }
    let numbers = text.split(|c: char| !c.is_ascii_digit()).filter_map(|n| n.parse::<f64>().ok());
    if numbers.map(|number| number.max(1.0)).product::<f64>() >= (1u64 << 63) as f64 {
        return Err(Error::too_large("this array's shape is far past the limit"));
    }
    Ok(bytes)
}

impl Decoder for Npy<'_> {
    fn decode(&mut self, header: &Header, sink: Sink) -> Result<()> {
        let mut row = zeroed(header.row_bytes())?;
        (0..header.height).try_for_each(|y| {
            self.reader.read_exact(&mut row).map_err(read_error)?;
            reorder(&mut row, header.layout.sample, self.big_endian);
            if self.is_bool {
                row.iter_mut().for_each(|cell| *cell = u8::from(*cell != 0));
            }
            sink(Line::whole(y), &row)
        })
    }
}

pub fn write(cut: &mut Cut, out: &mut dyn Write) -> Result<()> {
    let Layout { sample, full_scale, .. } = cut.layout;
    let letter =
        if sample == Sample::U8 && full_scale == Some(1.0) { 'b' } else { sample.letter() };
    let order = if cfg!(target_endian = "big") { '>' } else { '<' };
    let channels = Some(cut.layout.channels()).filter(|&channels| channels > 1);
    let shape = [cut.part.height, cut.part.width].into_iter().chain(channels);
    let shape = shape.map(|side| side.to_string()).collect::<Vec<_>>().join(", ");
    let dtype = format!("{order}{letter}{}", sample.bytes());
    let text = format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': ({shape}), }}");
    // The array starts at byte 128.
    out.write_all(b"\x93NUMPY\x01\x00\x76\x00")?;
    writeln!(out, "{text:117}")?;
    cut.rows(&mut |row| Ok(out.write_all(row)?))
}
