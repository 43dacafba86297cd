//! Takes out the popped cells and closes the gaps, a word at a time.

use fearless_simd::Simd;

use super::planes::{Planes, Window};
use crate::simd::extract;

/// A changed cell can decide the fate of a group of four this far away.
const REACH: usize = 3;

/// On a board this narrow and under 128 rows, finding what moved costs more than it saves.
const SMALL_WIDTH: usize = 16;

/// Drops the columns in `windows`, clears `popping`, and returns how many cells popped.
/// The windows are replaced by ones around the cells that moved.
#[inline(always)]
pub fn fall<S: Simd>(
    simd: S,
    planes: &mut Planes,
    popping: &mut [u64],
    windows: &mut Vec<Window>,
    floating: bool,
) -> usize {
    let shape = planes.shape;
    if shape.stride <= 2 && shape.width <= SMALL_WIDTH {
        return match shape.stride {
            1 => fall_small::<S, 1>(simd, planes, popping),
            _ => fall_small::<S, 2>(simd, planes, popping),
        };
    }
    let len = shape.len();
    let (old, mut cleared) = (windows.len(), 0);
    for i in 0..old {
        let Window { columns, words } = windows[i].clone();
        for x in columns {
            let floor = shape.floor(x);
            let Some(first) = words.clone().find(|j| floating || popping[floor + j] != 0) else {
                continue;
            };
            let (mut end, mut filled) = (first, (floor + first) * 64);
            while end < shape.stride {
                let at = floor + end;
                let occupied = planes.occupied(at);
                if occupied == 0 && !floating {
                    break;
                }
                let popped = std::mem::take(&mut popping[at]);
                let keep = occupied & !popped;
                for p in 0..planes.count {
                    let plane = &mut planes.words[p * len..][..len];
                    let bits = extract(simd, std::mem::take(&mut plane[at]), keep);
                    plane[filled / 64] |= bits << (filled % 64);
                    plane[filled / 64 + 1] |= bits >> 1 >> (63 - filled % 64);
                }
                filled += keep.count_ones() as usize;
                cleared += popped.count_ones() as usize;
                end += 1;
            }
            let moved = Window {
                columns: x.saturating_sub(REACH)..(x + REACH + 1).min(shape.width),
                words: first.saturating_sub(1)..(end + 1).min(shape.stride),
            };
            match windows[old..].last_mut() {
                Some(last) if last.columns.contains(&moved.columns.start) => last.cover(&moved),
                _ => windows.push(moved),
            }
        }
    }
    windows.drain(..old);
    cleared
}

/// Drops every column without a branch. The board's one window stays whole.
#[inline(always)]
fn fall_small<S: Simd, const STRIDE: usize>(
    simd: S,
    planes: &mut Planes,
    popping: &mut [u64],
) -> usize {
    let shape = planes.shape;
    let board = shape.floor(0)..shape.floor(shape.width);
    // Empty cells go too, in case some float.
    let mut keep = [0; 2 * SMALL_WIDTH];
    for plane in planes.each() {
        keep.iter_mut().zip(&plane[board.clone()]).for_each(|(keep, word)| *keep |= word);
    }
    let mut cleared = 0;
    for (keep, popped) in keep.iter_mut().zip(&mut popping[board.clone()]) {
        cleared += popped.count_ones() as usize;
        *keep &= !std::mem::take(popped);
    }
    for p in 0..planes.count {
        let plane = &mut planes.words[p * shape.len()..][board.clone()];
        let columns = plane.as_chunks_mut::<STRIDE>().0;
        for (column, keep) in columns.iter_mut().zip(keep.as_chunks::<STRIDE>().0) {
            let low = extract(simd, column[0], keep[0]);
            if let ([bottom, top], [keep_low, keep_high]) = (&mut column[..], &keep[..]) {
                let high = u128::from(extract(simd, *top, *keep_high)) << keep_low.count_ones();
                (*bottom, *top) = (low | high as u64, (high >> 64) as u64);
            } else {
                column[0] = low;
            }
        }
    }
    cleared
}
