//! Counts the ways to put queens on the last two rows, without playing them.
//!
//! Eight boards are transposed into a byte for each diagonal, so one AND gives the boards on which
//! a square is free. Another gives those on which two squares are, and a popcount counts them.
//!
//! Each block of 16 bytes serves eight boards and eight jobs. For a job with the rows y and z, and
//! two columns a and b, its two bytes are (a, y) & (b, z) and (a, z) & (b, y).

use std::ops::Range;

use fearless_simd::{prelude::*, u16x8, u32x8};

use super::columns::Layer;
use super::level::diagonals;
use crate::base::simd::bits::Bits;

/// The rows that the jobs may have left between them: a byte of a block for each.
const MOST_ROWS: u32 = 16;

/// The jobs that are counted at a time, eight to a vector.
const MOST_JOBS: usize = 24;

/// The squares of this many steps fit the first cache. A byte, which gains at most 8 a step, holds
/// their sum.
const STEPS: usize = 12;

/// The boards at hand, a step of two vectors at a time.
pub struct Squares<S: Simd, const OCTETS: usize> {
    /// Those on which each diagonal is taken: the sums, and the differences.
    taken: [[[S::u8s; 2]; 2]; STEPS],
    /// For each column, those on which its squares are free: by the first row of each job, and by
    /// the second.
    free: [[[[S::u8s; OCTETS]; STEPS]; 16]; 2],
}

impl<S: Simd, const OCTETS: usize> Squares<S, OCTETS> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let none = S::u8s::splat(simd, 0);
        Self { taken: [[[none; _]; _]; _], free: [[[[none; _]; _]; _]; _] }
    }
}

/// A set of rows, and where its counts go.
pub struct Job<'a> {
    pub rows: u64,
    pub counts: &'a mut [u32],
}

/// Two more columns for a set, and the rank of the set with them.
#[derive(Clone, Copy)]
struct Pair {
    columns: [u8; 2],
    rank: u16,
}

/// Eight jobs.
struct Octet {
    /// Each one's two rows, as places in a block: one after the other, and the other way round.
    places: [[u8; 16]; 2],
    /// How far apart those rows are.
    gaps: [u16; 8],
}

pub struct LastRows {
    /// By the rank of the set that they add to: all their columns, and where the pairs are.
    additions: Vec<(u32, Range<usize>)>,
    /// In one list, so that they are read straight through.
    pairs: Vec<Pair>,
    sets: usize,
    /// For each column, where the two diagonals of each row are in a transposed board.
    diagonals: [[[u8; 16]; 2]; 32],
    octets: Vec<Octet>,
    /// By the rank of the columns, and then by octet.
    counts: Vec<[u32; 8]>,
}

impl LastRows {
    pub fn new(layers: &[Layer]) -> Option<Self> {
        let [earlier @ .., next, last] = layers else { return None };
        let mut by_set = vec![Vec::new(); earlier.last().map_or(1, |layer| layer.sets().len())];
        for (rank, ways) in (0..).zip(last.sets()) {
            for b in ways {
                for a in next.set(b.from).iter().filter(|a| a.column < b.column) {
                    by_set[usize::from(a.from)].push(Pair { columns: [a.column, b.column], rank });
                }
            }
        }
        let (mut additions, mut pairs) = (Vec::new(), Vec::new());
        for more in by_set {
            let columns = more.iter().flat_map(|it| it.columns).fold(0, |all, it| all | 1 << it);
            additions.push((columns, pairs.len()..pairs.len() + more.len()));
            pairs.extend(more);
        }
        Some(Self {
            additions,
            pairs,
            sets: last.sets().len(),
            diagonals: [[[0; _]; _]; _],
            octets: Vec::new(),
            counts: Vec::new(),
        })
    }

    /// Gets ready for the first few of `jobs`, which have two rows beside those `played`, and
    /// returns how many it takes.
    pub fn start(&mut self, jobs: &[Job], played: u64) -> usize {
        let (mut rows, mut len) = (0, 0);
        for left in jobs.iter().take(MOST_JOBS).map(|job| job.rows ^ played) {
            if (rows | left).count_ones() > MOST_ROWS {
                break;
            }
            (rows, len) = (rows | left, len + 1);
        }
        let place = |row: u32| (rows & ((1 << row) - 1)).count_ones() as u8;
        for row in rows.ones() {
            for (column, places) in (0..).zip(&mut self.diagonals) {
                for (places, bit) in places.iter_mut().zip(diagonals(column, row)) {
                    places[usize::from(place(row))] = transposed(bit as u8);
                }
            }
        }
        self.octets.clear();
        for jobs in jobs[..len].chunks(8) {
            let mut octet = Octet { places: [[0; _]; _], gaps: [0; _] };
            for (i, rows) in jobs.iter().map(|job| job.rows ^ played).enumerate() {
                let [y, z] = [rows.trailing_zeros(), rows.ilog2()];
                [octet.places[0][2 * i], octet.places[0][2 * i + 1]] = [y, z].map(place);
                [octet.places[1][2 * i], octet.places[1][2 * i + 1]] = [z, y].map(place);
                octet.gaps[i] = (z - y) as u16;
            }
            self.octets.push(octet);
        }
        self.counts.clear();
        self.counts.resize(self.sets * self.octets.len(), [0; 8]);
        len
    }

    /// Counts for the first `len` boards, which use the columns of this `rank`. Dead boards follow.
    #[inline(always)]
    pub fn count<S: Simd, const OCTETS: usize>(
        &mut self,
        simd: S,
        Squares { taken, free: [first, second] }: &mut Squares<S, OCTETS>,
        rank: usize,
        [sums, differences]: [&[u32]; 2],
        len: usize,
    ) {
        let (columns, pairs) = &self.additions[rank];
        let pairs = &self.pairs[pairs.clone()];
        let octets = &self.octets[..OCTETS];
        let counts = self.counts.as_chunks_mut::<OCTETS>().0;
        let step = 2 * S::u32s::LEN;
        for start in (0..len).step_by(STEPS * step) {
            let steps = (len - start).div_ceil(step).min(STEPS);
            for (taken, at) in taken[..steps].iter_mut().zip((start..).step_by(step)) {
                *taken = [transpose(simd, &sums[at..]), transpose(simd, &differences[at..])];
            }
            for column in columns.ones().map(|column| column as usize) {
                let [a, b] = &self.diagonals[column];
                let (a, b) = (blocks(simd, a), blocks(simd, b));
                for (i, taken) in taken[..steps].iter().enumerate() {
                    let free = !(look_up::<S>(taken[0], a) | look_up::<S>(taken[1], b));
                    for (octet, Octet { places: [y, z], .. }) in octets.iter().enumerate() {
                        first[column / 2][i][octet] =
                            free.swizzle_dyn_within_blocks(blocks(simd, y));
                        second[column / 2][i][octet] =
                            free.swizzle_dyn_within_blocks(blocks(simd, z));
                    }
                }
            }
            for &Pair { columns: [a, b], rank } in pairs {
                let mut bytes = [S::u8s::splat(simd, 0); OCTETS];
                let a_free = &first[usize::from(a / 2) % 16][..steps];
                for (a, b) in a_free.iter().zip(&second[usize::from(b / 2) % 16]) {
                    for i in 0..OCTETS {
                        bytes[i] += (a[i] & b[i]).count_ones();
                    }
                }
                for (i, counts) in counts[usize::from(rank)].iter_mut().enumerate() {
                    // Two queens as many rows as columns apart attack each other.
                    let attack = u16x8::simd_from(simd, octets[i].gaps).simd_eq(u16::from(b - a));
                    let both = add_up(simd, bytes[i]);
                    let (low, high) = attack.select(u16x8::splat(simd, 0), both).widen();
                    *counts = (u32x8::simd_from(simd, *counts) + low.combine(high)).into();
                }
            }
        }
    }

    pub fn finish(&self, jobs: &mut [Job]) {
        for (i, job) in jobs.iter_mut().enumerate() {
            let counts = self.counts.as_flattened().chunks_exact(8 * self.octets.len());
            job.counts.iter_mut().zip(counts).for_each(|(to, from)| *to = from[i]);
        }
    }
}

#[inline(always)]
fn blocks<S: Simd>(simd: S, bytes: &[u8; 16]) -> S::u8s {
    S::u8s::block_splat((*bytes).simd_into(simd))
}

/// In each block, the bytes at these `places` among the 32 of that block of `low` and `high`.
#[inline(always)]
fn look_up<S: Simd>([low, high]: [S::u8s; 2], places: S::u8s) -> S::u8s {
    let within = places & 15;
    let is_low = places.simd_eq(within);
    is_low.select(low.swizzle_dyn_within_blocks(within), high.swizzle_dyn_within_blocks(within))
}

/// For each job, the sum of its two bytes of all blocks.
#[inline(always)]
fn add_up<S: Simd>(simd: S, bytes: S::u8s) -> u16x8<S> {
    let mut sums = u16x8::splat(simd, 0);
    for block in bytes.pairwise_widening_add().as_slice().chunks_exact(8) {
        sums += u16x8::from_slice(simd, block);
    }
    sums
}

/// Turns the words of two vectors of boards into a byte for each diagonal and eight boards. Each of
/// three rounds trades a bit of a board's index for a bit of a diagonal's.
#[inline(always)]
fn transpose<S: Simd>(simd: S, words: &[u32]) -> [S::u8s; 2] {
    let trade = |(a, b): (S::u32s, S::u32s), shift: u32, mask: u8| {
        let moved = ((a >> shift) ^ b) & u32::from_ne_bytes([mask; 4]);
        (a ^ (moved << shift), b ^ moved)
    };
    let (a, b) = words[..2 * S::u32s::LEN].split_at(S::u32s::LEN);
    let (a, b) = trade((S::u32s::from_slice(simd, a), S::u32s::from_slice(simd, b)), 1, 0x55);
    let (a, b) = trade(a.interleave(b), 2, 0x33);
    let (a, b) = trade(a.interleave(b), 4, 0x0f);
    [a.bitcast(), b.bitcast()]
}

/// Where [`transpose`] puts a diagonal: in which of its two blocks, and at which byte.
fn transposed(bit: u8) -> u8 {
    16 * (bit >> 2 & 1) + 8 * (bit & 1) + 4 * (bit >> 1 & 1) + bit / 8
}
