//! Conversions of rows that several formats share.

use crate::formats::mask::rule::{Layout, Sample};

/// Each byte's eight bits, highest first.
static BITS: [[u8; 8]; 256] = {
    let (mut table, mut i) = ([[0; 8]; 256], 0);
    while i < 256 * 8 {
        table[i / 8][i % 8] = (i / 8) as u8 >> (7 - i % 8) & 1;
        i += 1;
    }
    table
};

/// Fills `samples` from bytes that hold 8, 4 or 2 of them each, highest first.
pub fn unpack(packed: &[u8], bits: usize, samples: &mut [u8]) {
    fn spread<const N: usize>(packed: &[u8], samples: &mut [u8], split: impl Fn(u8) -> [u8; N]) {
        let (whole, rest) = samples.as_chunks_mut();
        whole.iter_mut().zip(packed).for_each(|(samples, &byte)| *samples = split(byte));
        if !rest.is_empty() {
            rest.copy_from_slice(&split(packed[whole.len()])[..rest.len()]);
        }
    }
    match bits {
        1 => spread(packed, samples, |byte| BITS[usize::from(byte)]),
        2 => spread(packed, samples, |byte| [byte >> 6, byte >> 4 & 3, byte >> 2 & 3, byte & 3]),
        _ => spread(packed, samples, |byte| [byte >> 4, byte & 15]),
    }
}

/// The reverse of [`unpack`]. Wider samples are copied.
pub fn pack(samples: &[u8], bits: usize) -> Vec<u8> {
    if bits >= 8 {
        return samples.into();
    }
    let byte = |samples: &[u8]| {
        samples.iter().zip(1..).fold(0, |byte, (sample, nth)| byte | sample << (8 - nth * bits))
    };
    samples.chunks(8 / bits).map(byte).collect()
}

/// Changes samples between the machine's byte order and a file's, in either direction.
pub fn reorder(row: &mut [u8], sample: Sample, big_endian: bool) {
    if big_endian == cfg!(target_endian = "big") {
        return;
    }
    match sample.bytes() {
        1 => {}
        2 => row
            .as_chunks_mut()
            .0
            .iter_mut()
            .for_each(|pair| *pair = u16::from_le_bytes(*pair).to_be_bytes()),
        bytes => row.chunks_exact_mut(bytes).for_each(<[u8]>::reverse),
    }
}

/// A row as a screen shows it.
pub fn to_rgba(layout: &Layout, row: &[u8]) -> Vec<[u8; 4]> {
    if !layout.palette.is_empty() {
        return row.iter().map(|&index| layout.entry(index)).collect();
    }
    let mut values = Vec::new();
    layout.sample.widen(row, &mut values);
    let scale = 255.0 / layout.full_scale.unwrap_or(1.0);
    let level = |value: f64| (value * scale + 0.5) as u8;
    let convert = |pixel: &[f64]| {
        let rgb = [0, 1, 2].map(|channel| pixel[channel.min(layout.colours - 1)]);
        let alpha = if layout.alpha { level(pixel[layout.colours]) } else { 255 };
        let [red, green, blue] = rgb.map(level);
        [red, green, blue, if layout.colour_key == Some(rgb) { 0 } else { alpha }]
    };
    values.chunks_exact(layout.channels()).map(convert).collect()
}
