//! The units of work in a count with rings and stars: the scheme `rings-1`.
//!
//! As in `colours-1`, the sets p, q, r and s name the lines whose queens stand on black, and the
//! counts of the two colours multiply. Here the lines are joined in a *ring*, which a *cut* opens
//! into a board. A colour's count does not change when its lines are shifted, so as the cut moves
//! on, only the colour whose line wraps round needs a new count:
//!
//! ```text
//! ring     B B w B w w B w B B w B …
//! cut 0    B B w B w w B w
//! cut 1      B w B w w B w B         white's lines are those of cut 0
//! cut 2        w B w w B w B B       and again
//! cut 3          B w w B w B B w     black's lines are those of cut 2
//! ```
//!
//! A unit takes its rows from two [`stars`], so that the searches of its terms mostly coincide.
//!
//! No sum overflows. A colour's count fits 32 bits, as [`level`] shows, and products are added up
//! in 128. All terms are positive, and their total is at most 24 · 28!, which is below 2¹⁰³.
//!
//! Stored counts refer to these units, so their values may never change. `docs/queens.md` states
//! them for other implementations.

mod columns;
mod last_rows;
mod level;
mod search;
mod stars;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::colours::SCALE;
use crate::Result;
use crate::base::memory::expect_spare;
use crate::base::pace::Pace;
use search::{Search, Table};
use stars::stars;

/// Past 28 a thread's tables are four times as large, and a search's 32 columns hold too few cuts.
pub const SIZES: RangeInclusive<u32> = 4..=28;

/// More than all the small lists of a unit take. It is checked whenever a large one has grown.
const SPARE_BYTES: usize = 16 << 20;

/// The sets of rows that are counted at a time. This keeps the two tables to about 150 MB.
const MOST_ROW_SETS: usize = 8192;

const EVEN_LINES: u128 = u128::MAX / 3;

pub struct Rings {
    n: u32,
    /// The cuts of the rows fall into `2^depth` parts.
    depth: u32,
    /// For each set of even lines, the least of its rotations and their reversals.
    necklaces: Vec<u16>,
    families: Vec<Family>,
    pub len: u64,
}

/// The units that share a q.
struct Family {
    q: u16,
    first_unit: u64,
    /// The stars of p and of r.
    stars: [Vec<Vec<u16>>; 2],
}

/// The rows, or the columns, that one cut shows.
struct Lines {
    /// Those of black and of white, with bit i for line i.
    colours: [u128; 2],
    /// How many boards they stand for: they may be read from both ends.
    boards: u32,
    /// How many images of their two sets equal q.
    ties: u32,
}

impl Rings {
    pub fn new(n: u32, depth: u32) -> Self {
        let mut rings = Self { n, depth, necklaces: Vec::new(), families: Vec::new(), len: 0 };
        let all = rings.all(0);
        let images = |set| (0..n).flat_map(move |cut| readings(n, set, cut));
        rings.necklaces = (0..=all).map(|set| images(set).fold(set, u16::min)).collect();
        let mut known = BTreeMap::new();
        // On a board of odd size, black has a queen in an even column.
        for q in (n % 2) as u16..=all {
            if rings.ties(q, q, 0).is_some() && rings.necklaces[usize::from(q)] == q {
                // White's even rows are the ones that its search shares.
                let white = Vec::from_iter(rings.sets(q, 0).map(|p| p ^ all));
                let mut ps = stars(&white, n.div_ceil(2), |set| rings.necklaces[usize::from(set)]);
                ps.iter_mut().flatten().for_each(|set| *set ^= all);
                let rs = known.entry(Vec::from_iter(rings.sets(q, 1)));
                let rs = rs.or_insert_with_key(|sets| stars(sets, n / 2, |set| set)).clone();
                let len = ((ps.len() * rs.len()) as u64) << depth;
                rings.families.push(Family { q, first_unit: rings.len, stars: [ps, rs] });
                rings.len += len;
            }
        }
        rings
    }

    pub fn value(&self, unit: u64, pace: &mut Pace) -> Result<u128> {
        let n = self.n;
        expect_spare(SPARE_BYTES)?;
        let family = self.families.partition_point(|family| family.first_unit <= unit) - 1;
        let Family { q, first_unit, stars: [ps, rs] } = &self.families[family];
        let (pair, part) = ((unit - first_unit) >> self.depth, unit % (1 << self.depth));
        let (ps, rs) = (&ps[pair as usize / rs.len()], &rs[pair as usize % rs.len()]);
        let mut rows = Vec::new();
        for &p in ps {
            let cuts = self.cuts(p, 0).filter(|cut| u64::from((cut.0 << self.depth) / n) == part);
            for cut in cuts {
                rows.extend(rs.iter().filter_map(|&r| self.lines(*q, [p, r], cut)));
            }
        }
        // Neighbouring cuts share counts, so they stay together.
        rows.sort_by_key(|row| row.colours[0] | row.colours[1]);
        let len = rows.len().div_ceil(rows.len() / MOST_ROW_SETS + 1).max(1);
        rows.chunks(len).map(|rows| self.sum(*q, rows, pace)).sum()
    }

    /// The weighted solutions that have one of these `rows`, and columns from the ring of q.
    fn sum(&self, q: u16, rows: &[Lines], pace: &mut Pace) -> Result<u128> {
        let n = self.n;
        // Any start gives the same sum. This one splits no table of the colour with more queens.
        let heavier = if 2 * q.count_ones() > n.div_ceil(2) { q } else { !q };
        let mut ss = Vec::from_iter(self.sets(q, 1));
        ss.sort_by_key(|&s| self.ties(q, s, 1));
        let columns: Vec<(u32, Vec<Lines>)> = self
            .cuts(q, 2 * heavier.trailing_zeros() + 1)
            .map(|cut| (cut.0, ss.iter().filter_map(|&s| self.lines(q, [q, s], cut)).collect()))
            .collect();

        // Units differ in which levels are large, so memory that was kept between them would add up.
        let (mut search, mut tables) = <(Search, [Table; 2])>::default();
        let mut served = [0..0, 0..0];
        let mut sum = 0;
        for (at, (cut, sets)) in columns.iter().enumerate() {
            for colour in [0, 1] {
                if served[colour].contains(&at) {
                    continue;
                }
                // A table serves until an even column of its colour wraps round, or 32 are in use.
                let even = |sets: &[Lines]| sets[0].colours[colour] & EVEN_LINES;
                let alike = columns[at..]
                    .iter()
                    .take_while(|later| even(&later.1) == even(sets) && later.0 - cut + n <= 32);
                served[colour] = at..at + alike.clone().count();
                let wanted = alike.flat_map(|later| &later.1).map(|set| set.colours[colour]);
                let odd = Vec::from_iter(wanted.map(|set| ((set & !EVEN_LINES) >> cut) as u32));
                // Black's even columns meet even rows, and white's meet odd ones.
                let rows = rows.iter().map(|set| (set.colours[colour] as u64) << colour);
                let even = (even(sets) >> cut) as u32;
                search.fill(&mut tables[colour], &Vec::from_iter(rows), even, &odd, pace)?;
            }
            let mut starts = [0, 1].map(|colour| (at - served[colour].start) * ss.len());
            for sets in sets.chunk_by(|a, b| a.ties == b.ties) {
                let [black, white] = [0, 1].map(|i| &tables[i].ranks[starts[i]..][..sets.len()]);
                starts = starts.map(|start| start + sets.len());
                for (i, row) in rows.iter().enumerate() {
                    pace.work(sets.len())?;
                    let counts = [0, 1].map(|colour| tables[colour].counts(i));
                    let count = |colour: usize, rank: &u16| counts[colour][usize::from(*rank)];
                    let product = |(b, w)| u64::from(count(0, b)) * u64::from(count(1, w));
                    let dot: u128 = black.iter().zip(white).map(product).map(u128::from).sum();
                    let images = if n.is_multiple_of(2) { 8 } else { 2 };
                    // Ties are at most 4, or else all come in pairs, so this is whole.
                    let weight = SCALE * images / (row.ties + sets[0].ties);
                    sum += dot * u128::from(weight * row.boards * sets[0].boards);
                }
            }
        }
        Ok(sum)
    }

    /// Every even line, or every odd one.
    fn all(&self, parity: u32) -> u16 {
        (1 << ((self.n + 1 - parity) / 2)) - 1
    }

    /// The sets of even, or of odd, lines that go with q.
    fn sets(&self, q: u16, parity: u32) -> impl Iterator<Item = u16> {
        let size = q.count_ones() - parity * self.n % 2;
        (0..=self.all(parity))
            .filter(move |&set| set.count_ones() == size && self.ties(q, set, parity).is_some())
    }

    /// A symmetry of the board brings an image of p, q, r or s into the place of q. Of the copies
    /// of a term, only those with the least necklace there are counted, for all of them.
    ///
    /// This gives how many images of `set` have the necklace q, unless one has less.
    fn ties(&self, q: u16, set: u16, parity: u32) -> Option<u32> {
        let images = if self.n.is_multiple_of(2) { 2 } else { 1 - parity as usize };
        let images = [set, set ^ self.all(0)].into_iter().take(images);
        let mut necklaces = images.map(|image| self.necklaces[usize::from(image)]);
        necklaces.try_fold(0, |ties, it| (it >= q).then_some(ties + u32::from(it == q)))
    }

    /// The cuts from `start` on that show a new image of these even lines, and how many each shows.
    fn cuts(&self, even: u16, start: u32) -> impl Iterator<Item = (u32, u32)> {
        let mut seen = Vec::new();
        (start..start + self.n + 1).filter_map(move |cut| {
            let before = seen.len();
            for image in readings(self.n, even, cut) {
                if !seen.contains(&image) {
                    seen.push(image);
                }
            }
            (seen.len() > before).then_some((cut, (seen.len() - before) as u32))
        })
    }

    /// What a cut shows of the ring of these even and odd lines, if they go with q.
    fn lines(&self, q: u16, sets: [u16; 2], (cut, boards): (u32, u32)) -> Option<Lines> {
        let mut colours = [0; 2];
        for line in cut..cut + self.n {
            let is_black =
                sets[line as usize % 2] >> (line / 2 % ((self.n + 1 - line % 2) / 2)) & 1;
            colours[usize::from(1 - is_black)] |= 1 << line;
        }
        Some(Lines { colours, boards, ties: self.ties(q, sets[0], 0)? + self.ties(q, sets[1], 1)? })
    }
}

/// The even lines that a cut shows, as read from each end that is an even line.
fn readings(n: u32, even: u16, cut: u32) -> impl Iterator<Item = u16> {
    let len = n.div_ceil(2);
    let turned = (u32::from(even) << len | u32::from(even)) >> (cut.div_ceil(2) % len);
    let forwards = (turned % (1 << len)) as u16;
    let ends = [(cut, forwards), (cut + n - 1, forwards.reverse_bits() >> (16 - len))];
    ends.into_iter().filter(|(end, _)| end.is_multiple_of(2)).map(|(_, reading)| reading)
}
