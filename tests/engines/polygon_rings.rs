//! Which rings make a polygon.

use gridwright::ErrorKind;
use gridwright::polygon::{Polygon, Query};

use crate::all_cells;
use crate::plain::polygon::{self as plain, Ring};

fn ring(points: &[(i32, i32)]) -> Ring {
    points.iter().map(|&(x, y)| [x.into(), y.into()]).collect()
}

fn square(x: i32, y: i32, side: i32) -> Ring {
    ring(&[(x, y), (x + side, y), (x + side, y + side), (x, y + side)])
}

#[test]
fn every_tiny_ring_is_judged_as_the_plain_version_judges_it() {
    for cells in (1..=5).flat_map(|len| all_cells(len, 9)) {
        let parts =
            vec![vec![cells.iter().map(|cell| [cell % 3, cell / 3].map(f64::from)).collect()]];
        assert_eq!(
            Polygon::from_parts(parts.clone()).is_ok(),
            plain::is_valid(&parts, 2),
            "{parts:?}"
        );
    }
}

#[test]
fn rings_that_touch_are_judged_alike_and_searched() {
    let mut random = fastrand::Rng::with_seed(14);
    let mut valid = 0;
    for _ in 0..60_000 {
        let mut parts = vec![vec![if random.bool() { square(0, 0, 4) } else { vec![] }]];
        for _ in 0..random.usize(1..=3) {
            let len = if random.u8(..8) == 0 { 6 } else { 3 };
            let next = (0..len).map(|_| [(); 2].map(|()| random.u8(..=4).into())).collect();
            match parts.last_mut().unwrap() {
                rings if rings[0].is_empty() => rings[0] = next,
                rings if random.bool() => rings.push(next),
                _ => parts.push(vec![next]),
            }
        }
        let polygon = Polygon::from_parts(parts.clone());
        assert_eq!(polygon.is_ok(), plain::is_valid(&parts, 4), "{parts:?}: {polygon:?}");
        let rings = parts.concat();
        if let Some(polygon) = polygon.ok().filter(|_| rings.len() > 1) {
            valid += 1;
            let found = polygon.largest(Query::rectangle()).unwrap();
            assert!(plain::holds(&rings, found.corners), "{parts:?}");
            assert!(plain::upright_area(&rings, 12, None) <= found.bound, "{parts:?}");
        }
    }
    assert!(valid > 1000, "{valid}");
}

#[test]
fn one_bent_tooth_of_a_long_comb_is_found() {
    let mut random = fastrand::Rng::with_seed(5);
    for bent in [None, Some(0), Some(63), Some(64), Some(300), Some(498)] {
        let mut comb = ring(&[(0, 2000), (0, 0)]);
        for y in (0..2000).step_by(4) {
            let (tip, root) = (random.i32(20..900), random.i32(2..9));
            let lift = if bent == Some(y / 4) { 900 } else { 0 };
            comb.extend(ring(&[(tip, y + lift), (root, y + 3)]));
        }
        assert_eq!(Polygon::new(vec![comb]).is_ok(), bent.is_none(), "{bent:?}");
    }
}

#[test]
fn faults_name_the_ring_and_the_place() {
    let bow_tie = ring(&[(0, 0), (2, 2), (2, 0), (0, 2)]);
    let at_a_vertex = ring(&[(0, 0), (1, 1), (2, 2), (2, 0), (1, 1), (0, 2)]);
    let spike = ring(&[(0, 0), (2, 0), (5, 0), (2, 0), (2, 2)]);
    let faults = [
        (vec![vec![bow_tie]], "the outer ring crosses itself at (1, 1)"),
        (vec![vec![at_a_vertex]], "the outer ring crosses itself at (1, 1)"),
        (vec![vec![spike]], "the outer ring runs along itself at (2, 0)"),
        (vec![vec![ring(&[(1, 2), (1, 2)])]], "the outer ring is a point, at (1, 2)"),
        (vec![vec![ring(&[(0, 0), (1, 1), (3, 3)])]], "the outer ring is a line, at (0, 0)"),
        (vec![vec![square(0, 0, 4), vec![]]], "hole 0 has no vertices"),
        (vec![vec![square(0, 0, 4), square(3, 1, 2)]], "hole 0 crosses the outer ring at (4, 1)"),
        (vec![vec![square(0, 0, 4), square(5, 1, 2)]], "hole 0 lies outside its outer ring"),
        (vec![vec![square(0, 0, 9), square(1, 1, 5), square(2, 2, 1)]], "hole 1 lies outside"),
        (vec![vec![square(0, 0, 4)], vec![square(1, 1, 1)]], "of part 1 overlaps another part"),
        (vec![vec![square(0, 0, 4)], vec![square(4, 0, 4)]], "runs along the outer ring of part 0"),
        (
            vec![vec![vec![[0.0, 0.0], [f64::NAN, 0.0]]]],
            "vertex 1 of the outer ring is not a finite",
        ),
        (vec![vec![vec![[0.0, -1e51]]]], "vertex 0 of the outer ring is past the limit"),
    ];
    for (parts, words) in faults {
        let error = Polygon::from_parts(parts).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
    let too_many = Polygon::new(vec![vec![[0.0; 2]; 4_000_001]]);
    assert_eq!(too_many.unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn winding_repeats_and_closing_change_nothing() {
    let clean = ring(&[(0, 0), (5, 0), (5, 3), (0, 3)]);
    let untidy = ring(&[(0, 3), (0, 3), (5, 3), (5, 1), (5, 0), (0, 0), (0, 3), (0, 3)]);
    for ring in [clean, untidy] {
        let found = Polygon::new(vec![ring]).unwrap().largest(Query::rectangle()).unwrap();
        assert_eq!(found.corners, [[0.0, 0.0], [5.0, 0.0], [5.0, 3.0], [0.0, 3.0]]);
    }
    assert_eq!(Polygon::new(vec![]).unwrap().largest(Query::rectangle()), None);
}
