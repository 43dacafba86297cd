//! The ways to cut a count into units of work, and the order in which units are taken.

use std::fmt;
use std::ops::{Range, RangeInclusive};
use std::str::FromStr;
use std::sync::OnceLock;

use super::colours::{Colours, SCALE};
use super::frames::Frames;
use super::rings::{self, Rings};
use super::{MAX_COUNT_N, product, symmetric};
use crate::base::pace::Pace;
use crate::engines::queens::batch;
use crate::{Error, Result};

/// 2⁶⁴ divided by the golden ratio, whose multiples spread the most evenly round a circle.
const GOLDEN: u128 = 0x9e37_79b9_7f4a_7c15;

/// About the steps of a [`Pace`] that it takes to set up a unit.
const UNIT_STEPS: usize = 64;

/// How a [`Count`](super::Count) is cut into units of work. Only counts of one scheme merge.
///
/// It displays as its name in a stored record, and parses from that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scheme {
    /// `frames-1`: every solution is visited, once for its class of queens on the border.
    Frames1,
    /// `colours-1`: the queens on black and on white squares are counted apart, and multiplied.
    Colours1,
    /// `rings-1`: as `colours-1`, with the work shared between shifted boards. N is from 4 to 28.
    Rings1,
}

impl Scheme {
    const ALL: [Self; 3] = [Self::Frames1, Self::Colours1, Self::Rings1];

    /// By N alone, so that the shards of a count merge whatever machines they ran on.
    pub(crate) fn default_for(n: u32) -> Self {
        match n {
            ..16 => Self::Frames1,
            24..=28 => Self::Rings1,
            _ => Self::Colours1,
        }
    }

    pub(super) fn sizes(self) -> RangeInclusive<u32> {
        if self == Self::Rings1 { rings::SIZES } else { 1..=MAX_COUNT_N }
    }

    /// What the values of all units add up to, for each solution.
    pub(super) fn scale(self) -> u128 {
        match self {
            Self::Frames1 => 1,
            Self::Colours1 | Self::Rings1 => SCALE.into(),
        }
    }
}

impl fmt::Display for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Frames1 => "frames-1",
            Self::Colours1 => "colours-1",
            Self::Rings1 => "rings-1",
        })
    }
}

impl FromStr for Scheme {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let found = Self::ALL.into_iter().find(|it| it.to_string() == name);
        found.ok_or_else(|| Error::invalid("expected frames-1, colours-1 or rings-1"))
    }
}

enum SchemeUnits {
    Frames(Frames),
    Colours(Colours),
    Rings(Rings),
}

/// The units of one scheme for one board.
pub struct Units {
    n: u32,
    kind: SchemeUnits,
    /// The `d` of a stored record.
    pub depth: u32,
    pub len: u64,
    /// Position p stands for unit `p × step mod len`, so any range of positions is a fair sample.
    step: u64,
}

/// The memory that a thread keeps between units. Not to be used again after an error.
#[derive(Default)]
pub struct Scratch {
    frames: batch::BatchCounter,
    colours: product::Multiplier,
}

impl Units {
    /// `n` is among the scheme's sizes.
    pub fn of(scheme: Scheme, n: u32) -> &'static Self {
        type Cache = [OnceLock<Units>; MAX_COUNT_N as usize];
        static ALL: [Cache; Scheme::ALL.len()] = [const { [const { OnceLock::new() }; _] }; _];
        // These keep a unit to seconds.
        let depth = match scheme {
            Scheme::Frames1 => n.saturating_sub(18) * 2 / 3,
            Scheme::Colours1 => n.saturating_sub(19),
            Scheme::Rings1 => 2 * u32::from(n >= 27),
        };
        ALL[scheme as usize][n as usize - 1].get_or_init(|| Self::new(scheme, n, depth))
    }

    fn new(scheme: Scheme, n: u32, depth: u32) -> Self {
        let kind = match scheme {
            Scheme::Frames1 => SchemeUnits::Frames(Frames::new(n, depth)),
            Scheme::Colours1 => SchemeUnits::Colours(Colours::new(n, depth)),
            Scheme::Rings1 => SchemeUnits::Rings(Rings::new(n, depth)),
        };
        let len = match &kind {
            SchemeUnits::Frames(frames) => frames.len(),
            SchemeUnits::Colours(colours) => colours.len(),
            SchemeUnits::Rings(rings) => rings.len,
        };
        let mut step = ((u128::from(len) * GOLDEN) >> 64) as u64;
        while gcd(step, len) != 1 {
            step += 1;
        }
        Self { n, kind, depth, len, step }
    }

    /// The positions that a worker takes at a time. Only whole chunks are saved, so on a large
    /// board, where most units are empty, a chunk seldom holds two that are not.
    pub fn chunk_len(&self) -> usize {
        match &self.kind {
            SchemeUnits::Frames(_) if self.n < 18 => 32,
            SchemeUnits::Frames(_) => 4 + self.depth as usize,
            SchemeUnits::Colours(_) => 1 + 2 * self.depth as usize,
            SchemeUnits::Rings(_) => 1,
        }
    }

    /// The sum of the units at these positions. Over all positions it is [`Scheme::scale`] times
    /// the solutions, or with `unique` eight times that for each of their classes.
    pub fn sum(
        &self,
        positions: Range<u64>,
        unique: bool,
        scratch: &mut Scratch,
        pace: &mut Pace,
    ) -> Result<u128> {
        let mut sum = 0;
        for position in positions {
            pace.work(UNIT_STEPS)?;
            let unit = (u128::from(position) * u128::from(self.step) % u128::from(self.len)) as u64;
            sum += match &self.kind {
                SchemeUnits::Frames(frames) => {
                    frames.value(unit, unique, &mut scratch.frames, pace)
                }
                SchemeUnits::Colours(colours) => colours.value(unit, &mut scratch.colours, pace),
                SchemeUnits::Rings(rings) => rings.value(unit, pace),
            }?;
            // Only `frames-1` visits solutions, and sees their symmetries itself.
            if unique && !matches!(self.kind, SchemeUnits::Frames(_)) {
                sum +=
                    u128::from(SCALE) * u128::from(symmetric::share(self.n, unit, self.len, pace)?);
            }
        }
        Ok(sum)
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Only boards too large for a test have a depth of their own.
    #[test]
    fn deep_units_add_up_to_the_published_counts() {
        let published =
            [(1, 1, 1), (4, 2, 1), (5, 10, 2), (8, 92, 12), (11, 2680, 341), (12, 14_200, 1787)];
        for scheme in Scheme::ALL {
            for (n, all, classes) in
                published.into_iter().filter(|it| scheme.sizes().contains(&it.0))
            {
                // A frame may leave only N - 4 rows open.
                for depth in 0..=(n.max(4) - 4).min(3) {
                    let units = Units::new(scheme, n, depth);
                    let pace = &mut Pace::never_stopping();
                    let mut sum =
                        |unique| units.sum(0..units.len, unique, &mut Scratch::default(), pace);
                    let expected = [all, 8 * classes].map(|count| Ok(count * scheme.scale()));
                    assert_eq!([sum(false), sum(true)], expected, "{scheme}, N = {n}, d = {depth}");
                }
            }
        }
    }
}
