use fastrand::Rng;
use gridwright::ErrorKind;
use gridwright::mask::{Mask, MaskBuilder};

use crate::{EDGES, all_cells, plain};

fn check(width: usize, cells: &[u8]) {
    let mask = Mask::from_bytes(width, cells.len() / width, cells).unwrap();
    let side = mask.largest_square().map_or(0, |square| square.width);
    assert_eq!(side, plain::mask::square_side(width, cells), "width {width}, {cells:?}");
}

#[test]
fn every_tiny_mask() {
    for (width, height) in [(1, 8), (8, 1), (3, 5), (4, 4)] {
        all_cells(width * height, 2).for_each(|cells| check(width, &cells));
    }
}

#[test]
fn random_masks_across_word_edges() {
    let mut rng = Rng::with_seed(1);
    for width in EDGES {
        for blocked in [0.0, 0.0003, 0.01, 0.1, 0.5] {
            let len = width * rng.usize(1..200);
            let cells: Vec<_> =
                (0..len).map(|_| rng.u8(1..) * u8::from(rng.f64() >= blocked)).collect();
            check(width, &cells);
        }
    }
}

#[test]
fn a_square_taller_than_65535() {
    let (side, row) = (65_600, vec![1; 65_600]);
    let mut builder = MaskBuilder::new(side).max_cells(u64::MAX);
    (0..side).for_each(|_| builder.push_row(&row).unwrap());
    assert_eq!(builder.finish().largest_square().unwrap().area(), 65_600 * 65_600);
}

#[test]
fn bad_sizes_are_refused() {
    let kind = |width, height| Mask::from_bytes(width, height, &[1]).unwrap_err().kind();
    assert_eq!(kind(2, 1), ErrorKind::Invalid);
    assert_eq!([kind(1, 1 << 30), kind(usize::MAX, usize::MAX)], [ErrorKind::TooLarge; 2]);
}
