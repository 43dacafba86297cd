//! Reduces each pixel to a byte of flags, from which every rule can be decided.

use super::predicate::Predicate;
use crate::base::simd::dispatch;
use crate::image::layout::{Layout, Sample};

/// Passes the test of its value.
pub const PASSES: u8 = 1;
pub const OPAQUE: u8 = 2;
pub const TRANSPARENT: u8 = 4;
/// NaN, or no-data.
pub const MISSING: u8 = 8;

/// Samples are widened this many pixels at a time, so that they stay in the cache.
pub const PIECE: usize = 1024;

pub struct Scanner {
    predicate: Predicate,
    layout: Layout,
    /// The flags of each palette entry.
    entries: Option<[u8; 256]>,
    values: Vec<f64>,
    /// The flags from a comparison with the transparent colour.
    unlike: Vec<u8>,
}

impl Scanner {
    pub fn new(predicate: Predicate, layout: &Layout) -> Self {
        let entries = (!layout.palette.is_empty()).then(|| {
            let rgba = Layout::image(Sample::U8, 4);
            std::array::from_fn(|index| {
                flags_of(&predicate, &rgba, &layout.entry(index as u8).map(f64::from))
            })
        });
        Self { predicate, layout: layout.clone(), entries, values: Vec::new(), unlike: Vec::new() }
    }

    /// Replaces `flags` with those of the pixels in `row`.
    pub fn scan(&mut self, sample: Sample, row: &[u8], flags: &mut Vec<u8>) {
        let Self { predicate, layout, entries, values, unlike } = self;
        let pixel_bytes = layout.channels() * sample.bytes();
        flags.resize(row.len() / pixel_bytes, 0);
        if let Some(entries) = entries {
            flags.iter_mut().zip(row).for_each(|(flag, &i)| *flag = entries[usize::from(i)]);
            return;
        }
        if let (Predicate::Outside(ranges), Sample::U8 | Sample::U16) = (&*predicate, sample)
            && layout.spare() == 0
        {
            scan_unsigned(*ranges, layout, sample, row, flags);
            if let Some(colour) = layout.colour_key {
                unlike.resize(flags.len(), 0);
                scan_unsigned(colour.map(|level| [level; 2]), layout, sample, row, unlike);
                for (flag, unlike) in flags.iter_mut().zip(&*unlike) {
                    *flag =
                        if unlike & PASSES == 0 { (*flag & !OPAQUE) | TRANSPARENT } else { *flag };
                }
            }
            return;
        }
        for (row, flags) in row.chunks(PIECE * pixel_bytes).zip(flags.chunks_mut(PIECE)) {
            sample.widen(row, values);
            if let Predicate::Outside(ranges) = &*predicate
                && layout.channels() == 1
                && layout.colour_key.is_none()
            {
                dispatch!(_ => for (flag, &value) in flags.iter_mut().zip(&*values) {
                    let missing = u8::from(value.is_nan()) * MISSING;
                    *flag = pack(is_outside([value; 3], ranges), true, false) | missing;
                });
                continue;
            }
            for (flag, pixel) in flags.iter_mut().zip(values.chunks_exact(layout.channels())) {
                *flag = flags_of(predicate, layout, pixel);
            }
        }
    }
}

/// The definition, for any type and any predicate.
#[inline]
fn flags_of(predicate: &Predicate, layout: &Layout, pixel: &[f64]) -> u8 {
    let rgb = [0, 1, 2].map(|channel| pixel[channel.min(layout.colours - 1)]);
    let passes = match predicate {
        Predicate::Outside(ranges) => is_outside(rgb, ranges),
        Predicate::Listed { values, among } => {
            values.contains(&rgb[0].max(rgb[1]).max(rgb[2])) == *among
        }
    };
    let is_key = layout.colour_key == Some(rgb);
    let opaque = !is_key && layout.alpha.is_none_or(|at| pixel[at] >= layout.opaque());
    let transparent = is_key || layout.alpha.is_some_and(|at| pixel[at] <= 0.0);
    let missing = rgb.iter().any(|level| level.is_nan());
    pack(passes, opaque, transparent) | (u8::from(missing) * MISSING)
}

/// [`flags_of`] for the usual images, in loops that vectorise.
fn scan_unsigned(
    ranges: [[f64; 2]; 3],
    layout: &Layout,
    sample: Sample,
    row: &[u8],
    flags: &mut [u8],
) {
    macro_rules! scan {
        ($type:ty, $channels:literal) => {{
            let ranges = ranges.map(|[low, high]| match (low.ceil(), high.floor()) {
                (low, high) if high < 0.0 || low > <$type>::MAX.into() || low.is_nan() => [1, 0],
                (low, high) => [low as $type, high as $type],
            });
            let opaque = layout.opaque() as $type;
            let pixels = row.as_chunks().0.as_chunks::<$channels>().0;
            dispatch!(_ => for (flag, pixel) in flags.iter_mut().zip(pixels) {
                let at = |channel: usize| <$type>::from_ne_bytes(pixel[channel]);
                let rgb = if $channels < 3 { [at(0); 3] } else { [at(0), at(1), at(2)] };
                let alpha = (matches!($channels, 2 | 4)).then_some(at($channels - 1));
                *flag = pack(
                    is_outside(rgb, &ranges),
                    alpha.is_none_or(|alpha| alpha >= opaque),
                    alpha == Some(0),
                );
            })
        }};
    }
    match (sample, layout.channels()) {
        (Sample::U8, 1) => scan!(u8, 1),
        (Sample::U8, 2) => scan!(u8, 2),
        (Sample::U8, 3) => scan!(u8, 3),
        (Sample::U8, _) => scan!(u8, 4),
        (_, 1) => scan!(u16, 1),
        (_, 2) => scan!(u16, 2),
        (_, 3) => scan!(u16, 3),
        (_, _) => scan!(u16, 4),
    }
}

#[inline(always)]
fn is_outside<T: PartialOrd + Copy>(rgb: [T; 3], ranges: &[[T; 2]; 3]) -> bool {
    let outside = |i: usize| (rgb[i] < ranges[i][0]) | (rgb[i] > ranges[i][1]);
    outside(0) | outside(1) | outside(2)
}

#[inline(always)]
fn pack(passes: bool, opaque: bool, transparent: bool) -> u8 {
    (u8::from(passes) * PASSES)
        | (u8::from(opaque) * OPAQUE)
        | (u8::from(transparent) * TRANSPARENT)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_vector_loops_agree_with_the_definition() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let sample = [Sample::U8, Sample::U16][rng.usize(..2)];
            let layout = Layout::image(sample, rng.usize(1..=4));
            let bounds = [-1.0, 0.0, 0.5, 1.0, 254.5, 255.0, 256.0, 65535.0, 7e4];
            let ranges = [(); 3].map(|()| [(); 2].map(|()| bounds[rng.usize(..bounds.len())]));
            let mut flags = vec![0; rng.usize(1..200)];
            let row: Vec<u8> = (0..flags.len() * layout.pixel_bytes())
                .map(|_| [0, 0, 1, 254, 255, 255][rng.usize(..6)])
                .collect();
            scan_unsigned(ranges, &layout, sample, &row, &mut flags);
            let mut values = Vec::new();
            sample.widen(&row, &mut values);
            for (flag, pixel) in flags.iter().zip(values.chunks(layout.channels())) {
                let expected = flags_of(&Predicate::Outside(ranges), &layout, pixel);
                assert_eq!(*flag, expected, "{pixel:?} beside {ranges:?}");
            }
        }
    }
}
