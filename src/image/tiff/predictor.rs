//! The differences that a TIFF stores in place of samples.

use crate::image::pixels::{interleave, reorder};

/// Undoes the horizontal predictor: each sample was stored less the one a pixel before it.
pub fn add_up(row: &mut [u8], sample_bytes: usize, pixel_bytes: usize) {
    macro_rules! add_up {
        ($type:ty) => {{
            let samples = row.as_chunks_mut().0;
            let back = pixel_bytes / sample_bytes;
            for i in back..samples.len() {
                let [before, step] = [samples[i - back], samples[i]].map(<$type>::from_ne_bytes);
                samples[i] = before.wrapping_add(step).to_ne_bytes();
            }
        }};
    }
    match sample_bytes {
        1 => add_up!(u8),
        2 => add_up!(u16),
        4 => add_up!(u32),
        _ => add_up!(u64),
    }
}

/// The reverse of [`add_up`].
pub fn take_differences(row: &mut [u8], sample_bytes: usize, pixel_bytes: usize) {
    let before = row.to_vec();
    macro_rules! subtract {
        ($type:ty) => {{
            let samples = row[pixel_bytes..].as_chunks_mut().0.iter_mut();
            for (sample, &before) in samples.zip(before.as_chunks().0) {
                let [this, before] = [*sample, before].map(<$type>::from_ne_bytes);
                *sample = this.wrapping_sub(before).to_ne_bytes();
            }
        }};
    }
    match sample_bytes {
        1 => subtract!(u8),
        2 => subtract!(u16),
        4 => subtract!(u32),
        _ => subtract!(u64),
    }
}

/// The reverse of [`gather_floats`], from samples in the machine's byte order.
pub fn scatter_floats(row: &mut [u8], sample_bytes: usize, pixel_bytes: usize) {
    let mut samples = row.to_vec();
    reorder(&mut samples, sample_bytes, true);
    for (nth, bytes) in row.chunks_mut(samples.len() / sample_bytes).enumerate() {
        bytes.iter_mut().zip(samples.chunks(sample_bytes)).for_each(|(byte, it)| *byte = it[nth]);
    }
    take_differences(row, 1, pixel_bytes / sample_bytes);
}

/// Undoes the floating-point predictor, and leaves each sample with its high byte first.
///
/// A row was stored as the first byte of every sample, then the second, and so on, and each of
/// those bytes less the one a pixel before it.
pub fn gather_floats(row: &mut [u8], sample_bytes: usize, pixel_bytes: usize) {
    add_up(row, 1, pixel_bytes / sample_bytes);
    let stored = row.to_vec();
    for (nth, bytes) in stored.chunks(row.len() / sample_bytes).enumerate() {
        interleave(bytes, nth, sample_bytes, 1, row);
    }
}
