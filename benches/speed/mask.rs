//! Largest boxes, from a byte array, packing included.

use std::hint::black_box;

use gridwright::mask::{Mask, Query};

use crate::plain;
use crate::race::{RUNS, best_of, compare, report};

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

fn panorama(width: usize, height: usize) -> Vec<u8> {
    shape(width, height, |x, y| {
        let (top, bottom) = ((9.0 * x).sin().abs(), (8.0 * x + 1.0).cos().abs());
        (-0.85 - 0.13 * top + 0.04 * x..0.86 + 0.12 * bottom).contains(&y)
            && x.abs() < 0.99 - 0.02 * y * y
    })
}

/// The worst case for the bound: slanted bands of many widths, whose best boxes nearly tie at
/// every row, with a chequerboard between them.
fn near_ties(side: usize) -> Vec<u8> {
    let mut cells = Vec::new();
    for y in 0..side {
        // Within a stretch of rows, each band drifts at its own rate. Its best box is half as wide.
        let (y, end) = (y % 500, cells.len() + side);
        for width in 8.. {
            let drift = |y| y * width * width / 2000;
            if cells.len() + drift(500) + 2 * width >= end {
                break;
            }
            let filler =
                |len| (0..len).map(move |x| u8::from((x + y) % 2 == 0 && x + 1 < len && x > 0));
            cells.extend(
                filler(drift(y)).chain(vec![1; 2 * width]).chain(filler(drift(500) - drift(y) + 1)),
            );
        }
        cells.resize(end, 0);
    }
    cells
}

/// Each workload's name, width and cells.
pub fn workloads() -> [(&'static str, usize, Vec<u8>); 5] {
    let ring = shape(4000, 4000, |x, y| (0.5..0.95).contains(&x.hypot(y)));
    let tilted = shape(4000, 4000, |x, y| {
        (0.87 * x + 0.5 * y).abs() < 0.8 && (0.87 * y - 0.5 * x).abs() < 0.5
    });
    [
        ("panorama", 3500, panorama(3500, 1200)),
        ("blob", 4000, blob(4000)),
        ("ring", 4000, ring),
        ("tilted box", 4000, tilted),
        ("5% noise", 4000, noise(4000, 0.05)),
    ]
}

/// For `benches/peers.py`.
pub fn save_workloads(folder: &std::path::Path) {
    for (name, width, cells) in workloads() {
        let header = format!("P5 {width} {} 255\n", cells.len() / width);
        std::fs::write(folder.join(format!("{name}.pgm")), [header.into_bytes(), cells].concat())
            .unwrap();
    }
}

fn area(width: usize, cells: &[u8], query: Query) -> u64 {
    let mask = Mask::from_bytes(width, cells.len() / width, black_box(cells)).unwrap();
    black_box(mask.largest(query).map_or(0, |found| found.area()))
}

pub fn rectangle() {
    let stripes =
        |period| (0..4000 * 4000).map(|i| u8::from((i % 4000 + i / 4000) % period != 0)).collect();
    let hard = [
        ("near ties", 4000, near_ties(4000)),
        ("stripes of 200", 4000, stripes(200)),
        ("stripes of 12", 4000, stripes(12)),
        ("chequerboard", 4000, stripes(2)),
        ("50% noise", 4000, noise(4000, 0.5)),
        ("10 wide, 5% noise", 10, noise(4000, 0.05)),
        ("10 wide, stripes", 10, stripes(11)),
        ("130 wide, stripes", 130, stripes(11)[..130 * 120_000].into()),
        ("130 wide, 20% noise", 130, noise(3900, 0.2)),
        ("1 wide, 5% noise", 1, noise(2000, 0.05)),
        ("4 high, 5% noise", 4_000_000, noise(4000, 0.05)),
    ];
    for (name, width, cells) in workloads().into_iter().chain(hard) {
        let ours = || area(width, &cells, Query::rectangle());
        compare(name, RUNS, ours, || plain::mask::rectangle_area(width, black_box(&cells)));
    }
}

/// Each option against our own rectangle with no option.
pub fn options() {
    for (name, width, cells) in workloads() {
        let best =
            Mask::from_bytes(width, cells.len() / width, &cells).unwrap().largest_rectangle();
        let (x, y) = best.map_or((0, 0), |it| (it.x + it.width / 2, it.y + it.height / 2));
        for (option, query) in [
            ("square", Query::square()),
            ("16:9", Query::aspect(16, 9).unwrap()),
            ("1:3", Query::aspect(1, 3).unwrap()),
            ("at least 10 × 10", Query::rectangle().min_size(10, 10)),
            ("at least 1 × 1100", Query::rectangle().min_size(1, 1100)),
            ("at least 3000 × 1", Query::rectangle().min_size(3000, 1)),
            ("margin 1", Query::rectangle().margin(1)),
            ("margin 100", Query::rectangle().margin(100)),
            ("multiple 2", Query::rectangle().multiple(2.try_into().unwrap())),
            ("multiple 3", Query::rectangle().multiple(3.try_into().unwrap())),
            ("multiple 16", Query::rectangle().multiple(16.try_into().unwrap())),
            ("around", Query::rectangle().around(x, y)),
            ("center", Query::rectangle().center(true)),
        ] {
            let [with, without] = best_of(
                RUNS,
                [&mut || _ = area(width, &cells, query), &mut || {
                    _ = area(width, &cells, Query::rectangle())
                }],
            );
            report(&format!("{name}, {option}"), with, without);
        }
    }
}

/// A thousand boxes against one.
pub fn top() {
    for (name, cells) in [("5% noise", noise(3000, 0.05)), ("blob", blob(3000))] {
        for (shape, query) in [("rectangles", Query::rectangle()), ("squares", Query::square())] {
            let find = |top| {
                let mask = Mask::from_bytes(3000, 3000, black_box(&cells)).unwrap();
                black_box(mask.boxes_until(query, top, || false).unwrap());
            };
            let [one, thousand] = best_of(5, [&mut || find(1), &mut || find(1000)]);
            report(&format!("{name}, {shape}"), one, thousand);
        }
    }
}

/// Against the same shape with ten times the cells. Both are too large for the cache.
pub fn growth() {
    let five_percent = |side| noise(side, 0.05);
    for (name, make) in [("blob", blob as fn(_) -> _), ("5% noise", five_percent)] {
        let (small, large) = (make(8000), make(25_298));
        for (shape, query) in [("rectangle", Query::rectangle()), ("square", Query::square())] {
            let [small, large] = best_of(
                5,
                [&mut || _ = area(8000, &small, query), &mut || _ = area(25_298, &large, query)],
            );
            report(&format!("{name}, {shape}"), small, large);
        }
    }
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
