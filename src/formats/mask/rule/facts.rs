//! Reduces each pixel to a byte of facts, from which every rule can be decided.

use super::test::Test;
use super::{Layout, Sample};
use crate::simd::dispatch;

/// Passes the value test.
pub const PASSES: u8 = 1;
pub const OPAQUE: u8 = 2;
pub const TRANSPARENT: u8 = 4;
/// NaN, or no-data.
pub const MISSING: u8 = 8;

pub struct Examiner {
    test: Test,
    layout: Layout,
    /// The facts about each palette entry.
    entries: Option<[u8; 256]>,
    values: Vec<f64>,
    second_look: Vec<u8>,
}

impl Examiner {
    pub fn new(test: Test, layout: &Layout) -> Self {
        let entries = (!layout.palette.is_empty()).then(|| {
            let colours: Vec<_> = (0..=255).flat_map(|index| layout.entry(index)).collect();
            let (rgba, mut facts) = (Layout::image(Sample::U8, 4), [0; 256]);
            scan(&test, &rgba, Sample::U8, &colours, &mut Vec::new(), &mut facts);
            if let Some(index) = (0..=255u8).find(|&index| layout.no_data == Some(index.into())) {
                facts[usize::from(index)] |= MISSING;
            }
            facts
        });
        Self { test, layout: layout.clone(), entries, values: Vec::new(), second_look: Vec::new() }
    }

    /// Replaces `facts` with those of the pixels in `row`.
    pub fn examine(&mut self, sample: Sample, row: &[u8], facts: &mut Vec<u8>) {
        let Self { test, layout, entries, values, second_look } = self;
        facts.resize(row.len() / (layout.channels() * sample.bytes()), 0);
        if let Some(entries) = entries {
            facts.iter_mut().zip(row).for_each(|(fact, &i)| *fact = entries[usize::from(i)]);
            return;
        }
        scan(test, layout, sample, row, values, facts);
        let no_data = layout.no_data.filter(|value| !value.is_nan());
        let no_data = no_data.map(|value| [sample.round(value); 3]);
        for (colour, meaning) in [(layout.colour_key, TRANSPARENT), (no_data, MISSING)] {
            let Some(colour) = colour else { continue };
            second_look.resize(facts.len(), 0);
            scan(&Test::other_than(colour), layout, sample, row, values, second_look);
            for (fact, differs) in facts.iter_mut().zip(&*second_look) {
                *fact = if differs & PASSES == 0 { *fact & !OPAQUE | meaning } else { *fact };
            }
        }
    }
}

fn scan(
    test: &Test,
    layout: &Layout,
    sample: Sample,
    row: &[u8],
    values: &mut Vec<f64>,
    facts: &mut [u8],
) {
    if let (Test::Outside(ranges), Sample::U8 | Sample::U16, 0) = (test, sample, layout.spare) {
        return scan_unsigned(*ranges, layout, sample, row, facts);
    }
    // In pieces, so that the widened samples stay in the cache.
    const PIECE: usize = 1024;
    let pieces = row.chunks(PIECE * layout.channels() * sample.bytes());
    for (row, facts) in pieces.zip(facts.chunks_mut(PIECE)) {
        sample.widen(row, values);
        for (fact, pixel) in facts.iter_mut().zip(values.chunks_exact(layout.channels())) {
            *fact = facts_of(test, layout, pixel);
        }
    }
}

/// The definition, for any type and any test.
#[inline]
fn facts_of(test: &Test, layout: &Layout, pixel: &[f64]) -> u8 {
    let rgb = [0, 1, 2].map(|channel| pixel[channel.min(layout.colours - 1)]);
    let passes = match test {
        Test::Outside(ranges) => is_outside(rgb, ranges),
        Test::Listed { values, among } => {
            values.contains(&rgb[0].max(rgb[1]).max(rgb[2])) == *among
        }
    };
    let opaque = layout.full_scale.unwrap_or(1.0);
    let alpha = if layout.alpha { pixel[layout.colours] } else { opaque };
    let missing = rgb.iter().any(|level| level.is_nan());
    pack(passes, alpha >= opaque, alpha <= 0.0) | (u8::from(missing) * MISSING)
}

/// [`facts_of`] for the usual images, in loops that vectorise.
fn scan_unsigned(
    ranges: [[f64; 2]; 3],
    layout: &Layout,
    sample: Sample,
    row: &[u8],
    facts: &mut [u8],
) {
    macro_rules! scan {
        ($type:ty, $channels:literal) => {{
            let ranges = ranges.map(|[low, high]| match (low.ceil(), high.floor()) {
                (low, high) if high < 0.0 || low > <$type>::MAX.into() => [1, 0],
                (low, high) => [low as $type, high as $type],
            });
            let opaque = layout.full_scale.unwrap_or(1.0) as $type;
            let pixels = row.as_chunks().0.as_chunks::<$channels>().0;
            dispatch!(_ => for (fact, pixel) in facts.iter_mut().zip(pixels) {
                let at = |channel: usize| <$type>::from_ne_bytes(pixel[channel]);
                let rgb = if $channels < 3 { [at(0); 3] } else { [at(0), at(1), at(2)] };
                let alpha = (matches!($channels, 2 | 4)).then_some(at($channels - 1));
                *fact = pack(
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
            let mut facts = vec![0; rng.usize(1..200)];
            let row: Vec<u8> = (0..facts.len() * layout.pixel_bytes())
                .map(|_| [0, 0, 1, 254, 255, 255][rng.usize(..6)])
                .collect();
            scan_unsigned(ranges, &layout, sample, &row, &mut facts);
            let mut values = Vec::new();
            sample.widen(&row, &mut values);
            for (fact, pixel) in facts.iter().zip(values.chunks(layout.channels())) {
                let expected = facts_of(&Test::Outside(ranges), &layout, pixel);
                assert_eq!(*fact, expected, "{pixel:?} beside {ranges:?}");
            }
        }
    }
}
