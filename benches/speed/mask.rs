//! Largest boxes, from a byte array, packing included.

use std::hint::black_box;

use gridwright::mask::Mask;

use crate::plain;
use crate::race::{RUNS, best_of, report};

/// Calls `is_free` with coordinates that run from -1 to 1.
fn shape(width: usize, height: usize, is_free: impl Fn(f64, f64) -> bool) -> Vec<u8> {
    let centred = |i: usize, len: usize| (2 * i + 1) as f64 / len as f64 - 1.0;
    (0..width * height)
        .map(|i| u8::from(is_free(centred(i % width, width), centred(i / width, height))))
        .collect()
}

fn blob(side: usize) -> Vec<u8> {
    shape(side, side, |x, y| {
        let angle = y.atan2(x);
        x.hypot(y) < 0.8 + 0.1 * (3.0 * angle).sin() + 0.05 * (7.0 * angle + 1.0).cos()
    })
}

pub fn noise(side: usize, blocked: f64) -> Vec<u8> {
    let mut rng = fastrand::Rng::with_seed(1);
    (0..side * side).map(|_| u8::from(rng.f64() >= blocked)).collect()
}

pub fn square() {
    const SIDE: usize = 8192;
    for (name, cells) in [
        ("all ones", vec![1; SIDE * SIDE]),
        ("blob", blob(SIDE)),
        ("1% noise", noise(SIDE, 0.01)),
        ("50% noise", noise(SIDE, 0.5)),
    ] {
        let (mut got, mut expected) = (None, 0);
        let [ours, textbook, read] = best_of(
            RUNS,
            [
                &mut || got = Mask::from_bytes(SIDE, SIDE, &cells).unwrap().largest_square(),
                &mut || expected = plain::mask::square_side(SIDE, black_box(&cells)),
                &mut || _ = black_box(black_box(&cells).iter().fold(0, |all, cell| all | cell)),
            ],
        );
        assert_eq!(got.unwrap().width, expected);
        report(&format!("{name}: textbook"), ours, textbook);
        report(&format!("{name}: a plain read"), ours, read);
    }
}
