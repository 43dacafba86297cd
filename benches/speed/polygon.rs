//! Rectangles in polygons, from vertices or a packed mask, with the check of the rings included.

use std::f64::consts::TAU;
use std::path::Path;
use std::time::Instant;

use gridwright::mask::Mask;
use gridwright::polygon::{Polygon, Query};
use serde_json::json;

use crate::plain::polygon::{Ring, turned};
use crate::race::{RUNS, best_of};
use crate::{mask, plain};

/// An island whose radius wanders on every scale, as a coast does.
fn coast(vertices: usize, random: &mut fastrand::Rng) -> Ring {
    let mut radii = vec![0.0; 3];
    let mut roughness = 0.9;
    while radii.len() < vertices {
        let pairs = radii.iter().zip(radii.iter().cycle().skip(1));
        radii = pairs
            .flat_map(|(&a, &b)| [a, (a + b) / 2.0 + roughness * (random.f64() - 0.5)])
            .collect();
        roughness *= 0.6;
    }
    let point = |nth: usize| {
        let radius = 300.0 * f64::exp(radii[nth * radii.len() / vertices]);
        let (sin, cos) = (TAU * nth as f64 / vertices as f64).sin_cos();
        [radius * cos, radius * sin]
    };
    (0..vertices).map(point).collect()
}

/// A lot of four or six corners, a little out of true.
fn parcel(random: &mut fastrand::Rng) -> Ring {
    let width = 200.0 + 600.0 * random.f64();
    let height = 200.0 + 200.0 * random.f64();
    let [x, y] = [width, height].map(|side| side * (0.3 + 0.5 * random.f64()));
    let far =
        if random.bool() { vec![[width, height]] } else { vec![[width, y], [x, y], [x, height]] };
    let corners = [[0.0, 0.0], [width, 0.0]].into_iter().chain(far).chain([[0.0, height]]);
    let corners = corners.map(|corner| corner.map(|it| it + 40.0 * random.f64())).collect();
    turned(&[corners], 360.0 * random.f64(), [0.0; 2]).concat()
}

/// Fifty of each kind. They have no holes, which few other tools take.
fn workloads() -> [(&'static str, Vec<Ring>); 3] {
    let random = &mut fastrand::Rng::with_seed(1);
    [
        ("parcels", (0..50).map(|_| parcel(random)).collect()),
        ("coasts of 100", (0..50).map(|_| coast(100, random)).collect()),
        ("coasts of 1,000", (0..50).map(|_| coast(1000, random)).collect()),
    ]
}

fn area(rings: &[Ring], query: Query) -> f64 {
    Polygon::new(rings.into()).unwrap().largest(query).unwrap().area
}

fn time<T>(runs: usize, mut work: impl FnMut() -> T) -> f64 {
    best_of(runs, [&mut || drop(std::hint::black_box(work()))])[0]
}

/// Writes each polygon with our time and rectangle, for `benches/polygon_peers.py`.
pub fn save_answers(path: &Path) {
    let mut answers = Vec::new();
    for (angle, query) in [("any", Query::rectangle().any_angle()), ("upright", Query::rectangle())]
    {
        for (name, rings) in workloads() {
            for ring in rings {
                let largest = || Polygon::new(vec![ring.clone()]).unwrap().largest(query).unwrap();
                let ours = json!({"ms": 1e3 * time(5, largest), "corners": largest().corners});
                answers.push(json!({"kind": name, "angle": angle, "ring": ring, "ours": ours}));
            }
        }
    }
    std::fs::write(path, json!(answers).to_string()).unwrap();
}

pub fn all() {
    let b = time(1, || plain::queens::count(16));
    let show = |name: &str, seconds: f64| {
        println!("  {name:<40} {:>9.3} ms  {:>9.5} B", seconds * 1e3, seconds / b);
    };
    let any = Query::rectangle().any_angle();
    let random = &mut fastrand::Rng::with_seed(2);
    for _ in 0..3 {
        let coast = [coast(100_000, random)];
        show("a coast of 100,000 vertices", time(5, || area(&coast, any)));
    }
    for (name, width, cells) in mask::workloads()
        .into_iter()
        .filter(|(name, ..)| !name.contains("noise") && *name != "ring")
    {
        let mask = Mask::from_bytes(width, cells.len() / width, &cells).unwrap();
        show(name, time(RUNS, || Polygon::from_mask(&mask, 0).unwrap().largest(any)));
    }
    hard_cases(random);
}

/// The gap that is left after ten seconds, or the time to 0.1%.
fn hard_cases(random: &mut fastrand::Rng) {
    let circle = |radius: f64| {
        (0..1000)
            .map(|nth| turned(&[vec![[radius, 0.0]]], 0.36 * f64::from(nth), [0.0; 2])[0][0])
            .collect()
    };
    let square = |x: f64, y: f64, side: f64| {
        vec![[x, y], [x + side, y], [x + side, y + side], [x, y + side]]
    };
    let mut specks = |side: u32| {
        let mut place = |cell: u32| f64::from(cell) + 0.01 + 0.9 * random.f64();
        let holes =
            (0..side * side).map(|cell| square(place(cell % side), place(cell / side), 0.05));
        [square(0.0, 0.0, side.into())].into_iter().chain(holes).collect()
    };
    let cases: [(_, Vec<Ring>); 5] = [
        ("a ring, 20% of its radius thick", vec![circle(1.0), circle(0.8)]),
        ("a ring, 1% of its radius thick", vec![circle(1.0), circle(0.99)]),
        ("100 specks", specks(10)),
        ("1,024 specks", specks(32)),
        ("10,000 specks", specks(100)),
    ];
    for (name, rings) in cases {
        let start = Instant::now();
        let is_late = || start.elapsed().as_secs() >= 10;
        let found =
            Polygon::new(rings).unwrap().largest_until(Query::rectangle().any_angle(), 1, is_late);
        let best = found.unwrap().rectangles[0];
        let seconds = start.elapsed().as_secs_f64();
        println!(
            "  {name:<40} {seconds:>9.3} s   gap {:.2}%",
            100.0 * (best.bound / best.area - 1.0)
        );
    }
}
