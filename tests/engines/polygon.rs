//! The search for rectangles in polygons.

use std::f64::consts::TAU;

use fastrand::Rng;
use gridwright::mask::{self, Mask};
use gridwright::polygon::{Polygon, Query, Rectangle};

use crate::all_cells;
use crate::plain::polygon::{self as plain, Ring};

/// The largest rectangle, after the checks that every answer must pass.
#[track_caller]
fn largest(rings: &[Ring], query: Query) -> Rectangle {
    let found = Polygon::new(rings.into()).unwrap().largest(query).unwrap();
    assert!(plain::holds(rings, found.corners), "{found:?} in {rings:?}");
    assert!(found.area <= found.bound && found.bound <= 1.001 * found.area, "{found:?}");
    check_shape(&found);
    found
}

/// The corners are those of the centre, the sizes and the angle.
#[track_caller]
fn check_shape(found: &Rectangle) {
    let (x, y) = (found.width / 2.0, found.height / 2.0);
    let upright = vec![[-x, -y], [x, -y], [x, y], [-x, y]];
    let expected = plain::turned(&[upright], found.angle, found.center).concat();
    let mut pairs = expected.as_flattened().iter().zip(found.corners.as_flattened());
    assert!(pairs.all(|(a, b)| (a - b).abs() < 1e-6 * (x + y)), "{found:?}");
    assert!(-90.0 < found.angle && found.angle <= 90.0, "{found:?}");
}

fn round(vertices: u32, [x, y]: [f64; 2], mut radius: impl FnMut() -> f64) -> Ring {
    let point = |nth| {
        let (sin, cos) = (TAU * f64::from(nth) / f64::from(vertices)).sin_cos();
        let radius = radius();
        [x + radius * cos, y + radius * sin]
    };
    (0..vertices).map(point).collect()
}

/// A jagged or smooth star, perhaps with holes, perhaps drawn out thin.
fn random_shape(random: &mut Rng) -> Vec<Ring> {
    let vertices = [5, 8, 20, 150][random.usize(..4)];
    let roughness = [0.02, 1.0, 6.0][random.usize(..3)];
    let mut rings = vec![round(vertices, [0.0; 2], || 4.0 + roughness * random.f64())];
    for centre in [[-1.2, -1.0], [1.2, -1.0], [0.0, 1.2]].into_iter().take(random.usize(..4)) {
        rings.push(round(random.u32(3..7), centre, || 0.01 + random.f64().powi(3)));
    }
    let stretch = [1.0, 1.0, 3.0, 20.0][random.usize(..4)];
    rings.iter_mut().flatten().for_each(|point| point[0] *= stretch);
    plain::turned(&rings, 360.0 * random.f64(), [0.0; 2])
}

fn shape_of(ratio: Option<f64>) -> Query {
    ratio.map_or(Query::rectangle(), |ratio| Query::aspect(ratio, 1.0).unwrap())
}

#[test]
fn shapes_with_known_answers() {
    let strip = vec![[0.0, 0.0], [4000.0, 3000.0], [3997.0, 3004.0], [-3.0, 4.0]];
    let triangle = vec![[0.0, 0.0], [7.0, 0.0], [2.0, 5.0]];
    let needle = vec![[0.0, 0.0], [4000.0, 3000.0], [1197.0, 904.0]];
    let corner = vec![[0.0, 0.0], [90.0, 0.0], [90.0, 2.0], [2.0, 2.0], [2.0, 70.0], [0.0, 70.0]];
    let corner = plain::turned(&[corner], 30.0, [0.0; 2]).concat();
    let any = Query::rectangle().any_angle();
    let cases = [
        (&strip, any, 25_000.0),
        // Across a strip of breadth d at θ, w sin θ + h cos θ = d.
        (&strip, Query::rectangle(), 25.0 / (4.0 * 0.6 * 0.8)),
        (&strip, Query::square(), (5.0f64 / 1.4).powi(2)),
        (&triangle, Query::rectangle(), 17.5 / 2.0),
        (&triangle, Query::square(), (35.0f64 / 12.0).powi(2)),
        (&needle, any, 12_500.0 / 2.0),
        (&corner, any, 180.0),
        (&corner, Query::rectangle().angle(120.0).unwrap(), 180.0),
        (&corner, Query::aspect(20.0, 1.0).unwrap().any_angle(), 80.0),
        (&round(64, [5e5, 4e6], || 1.0), any, 2.0),
    ];
    for (ring, query, optimum) in cases {
        let found = largest(std::slice::from_ref(ring), query);
        assert!(found.area <= optimum * (1.0 + 1e-9), "{found:?}, not {optimum}");
        assert!(found.bound >= optimum * (1.0 - 1e-9), "{found:?}, not {optimum}");
    }
}

#[test]
fn a_plain_search_passes_no_bound() {
    let mut random = Rng::with_seed(1);
    for _ in 0..150 {
        let rings = random_shape(&mut random);
        let ratio = [None, None, Some(1.0), Some(0.4)][random.usize(..4)];
        let angle = 720.0 * random.f64() - 360.0;
        let found = largest(&rings, shape_of(ratio).angle(angle).unwrap());
        let plain = plain::upright_area(&plain::turned(&rings, -angle, [0.0; 2]), 60, ratio);
        assert!(plain <= found.bound, "{plain} passes {found:?} in {rings:?}");
        assert!(((found.angle - angle) / 180.0 + 1e-9).rem_euclid(1.0) < 2e-9, "{found:?}");
        assert!(ratio.is_none_or(|ratio| (found.width / found.height - ratio).abs() < 1e-9));
    }
}

#[test]
fn no_turned_copy_passes_the_bound_of_another() {
    let mut random = Rng::with_seed(2);
    for _ in 0..60 {
        let rings = random_shape(&mut random);
        let ratio = [None, None, Some(1.0), Some(3.0)][random.usize(..4)];
        let query = shape_of(ratio).any_angle();
        let mut copies = vec![largest(&rings, query.gap(1e-5).unwrap())];
        for shift in [[0.0, 0.0], [5e5, -4e6]] {
            copies.push(largest(&plain::turned(&rings, 360.0 * random.f64(), shift), query));
        }
        let bound = copies.iter().map(|copy| copy.bound).fold(f64::MAX, f64::min);
        assert!(ratio.is_some() || copies.iter().all(|copy| copy.width >= copy.height));
        copies.push(largest(
            &rings,
            shape_of(ratio).angle(copies[0].angle).unwrap().gap(1e-6).unwrap(),
        ));
        assert!(
            copies.iter().all(|copy| copy.area <= bound * (1.0 + 1e-7)),
            "{copies:#?} in {rings:?}"
        );
    }
}

#[test]
fn bent_corridors_end_within_the_gap() {
    #[rustfmt::skip]
    let stalling = [
        [62, 4], [61, 2], [59, 3], [18, 85], [19, 88], [21, 87], [33, 64], [19, 96], [20, 98], [22, 98],
        [72, 59], [72, 57], [69, 56], [26, 90],
    ];
    let ring: Ring = stalling.iter().map(|point| point.map(f64::from)).collect();
    for degrees in 0..90 {
        let rings = plain::turned(std::slice::from_ref(&ring), degrees.into(), [0.0; 2]);
        assert!((338.0..338.7).contains(&largest(&rings, Query::rectangle().any_angle()).area));
    }
}

/// A hair off upright, so that the bit engine has no say.
#[track_caller]
fn check_mask(width: usize, cells: &[u8]) {
    let mask = Mask::from_bytes(width, cells.len() / width, cells).unwrap();
    let outline = Polygon::from_mask(&mask, 0).unwrap();
    for (exact, query) in
        [(mask::Query::rectangle(), Query::rectangle()), (mask::Query::square(), Query::square())]
    {
        let area = mask.largest(exact).map(|rect| rect.area() as f64);
        let found = outline.largest(query.angle(1e-9).unwrap());
        assert_eq!(found.map(|found| found.area.round()), area, "{width}: {cells:?}");
        assert!(found.map(|found| found.bound + 1e-6) >= area, "{width}: {cells:?}");
        for angle in [0.0, -90.0] {
            let same = outline.largest(query.angle(angle).unwrap()).inspect(check_shape);
            assert_eq!(same.map(|found| found.area), area);
        }
    }
}

#[test]
fn masks_agree_with_the_bit_engine() {
    all_cells(12, 2).for_each(|cells| check_mask(4, &cells));
    let mut random = Rng::with_seed(3);
    for width in [1, 9, 63, 64, 65, 128, 130] {
        for blocked in [10, 30, 50, 80] {
            let cells: Vec<_> =
                (0..width * 7).map(|_| u8::from(random.u8(..100) >= blocked)).collect();
            check_mask(width, &cells);
        }
    }
}

#[test]
fn a_turned_box_in_a_mask_touches_no_blocked_cell_and_beats_the_upright_one() {
    let mut random = Rng::with_seed(4);
    for side in [5usize, 12, 24].repeat(6) {
        let lean = random.f64() * 2.0;
        let is_free = |cell: usize| {
            let across = (cell % side) as f64 - lean * (cell / side) as f64;
            u8::from(across.abs() < 4.0 && random.u8(..12) > 0 || cell == 0)
        };
        let mask = Mask::from_bytes(side, side, &(0..side * side).map(is_free).collect::<Vec<_>>())
            .unwrap();
        let outline = Polygon::from_mask(&mask, 0).unwrap();
        let found = outline.largest(Query::rectangle().any_angle()).inspect(check_shape).unwrap();
        assert!(found.area >= mask.largest_rectangle().unwrap().area() as f64);
        let square = |x: f64, y: f64, side: f64| {
            vec![[x, y], [x + side, y], [x + side, y + side], [x, y + side]]
        };
        let blocked = (0..side * side).filter(|cell| !mask.is_free(cell % side, cell / side));
        let mut rings: Vec<_> =
            blocked.map(|cell| square((cell % side) as f64, (cell / side) as f64, 1.0)).collect();
        rings.push(square(0.0, 0.0, side as f64));
        assert!(plain::holds(&rings, found.corners), "{found:?}");
        let plain = plain::upright_area(&plain::turned(&rings, -found.angle, [0.0; 2]), 20, None);
        assert!(plain <= found.bound, "{plain} passes {found:?}");
    }
}

#[test]
fn a_least_size_is_met_even_exactly() {
    let corner = vec![[0.0, 0.0], [9.0, 0.0], [9.0, 2.0], [3.0, 2.0], [3.0, 5.0], [0.0, 5.0]];
    let polygon = Polygon::new(vec![corner]).unwrap();
    let size = |query: Query, width, height| {
        polygon.largest(query.min_size(width, height).unwrap()).map(|it| (it.width, it.height))
    };
    assert_eq!(size(Query::rectangle(), 9.0, 0.0), Some((9.0, 2.0)));
    assert_eq!(size(Query::rectangle(), 3.0, 5.0), Some((3.0, 5.0)));
    assert_eq!(size(Query::rectangle(), 0.0, 2.1), Some((3.0, 5.0)));
    assert_eq!(size(Query::rectangle(), 5.0, 3.0), None);
    assert!(size(Query::rectangle().any_angle(), 5.0, 2.9).is_some_and(|(width, _)| width >= 5.0));
    assert_eq!(size(Query::square().any_angle(), 4.0, 0.0), None);
    for (base, rise, width, height) in
        [(4.0, 4.0, 3.0, 1.0), (8.0, 6.0, 6.0, 1.5), (90.0, 3.0, 15.0, 2.5)]
    {
        let triangle = vec![[0.0, 0.0], [base, 0.0], [0.0, rise]];
        let found = largest(&[triangle], Query::rectangle().min_size(width, height).unwrap());
        assert_eq!((found.width, found.height), (width, height));
    }
}

#[test]
fn a_stopped_search_gives_a_rectangle_and_a_true_bound() {
    let rings = [round(720, [0.0; 2], || 1.0), round(720, [0.0; 2], || 0.95)];
    let polygon = Polygon::new(rings.to_vec()).unwrap();
    let upright = polygon.largest(Query::rectangle()).unwrap();
    let found = polygon.largest_until(Query::rectangle().any_angle(), 3, || true).unwrap();
    let [best] = found.rectangles[..] else { panic!("{found:?}") };
    assert!(!found.is_complete && plain::holds(&rings, best.corners));
    assert!(best.bound >= upright.area && best.bound > 1.001 * best.area, "{best:?}");
}

#[test]
fn upright_boxes_in_a_mask_stop_after_the_first() {
    let outline = Polygon::from_mask(&Mask::from_bytes(4, 1, &[1, 0, 1, 1]).unwrap(), 0).unwrap();
    for (stop, count) in [(false, 2), (true, 1)] {
        let found = outline.largest_until(Query::rectangle(), 9, || stop).unwrap();
        assert_eq!((found.rectangles.len(), found.is_complete), (count, !stop));
    }
}

#[test]
fn each_part_is_measured_where_it_lies_on_the_globe() {
    let lot =
        |y: f64, width: f64| vec![vec![[0.0, y], [width, y], [width, y + 1e-3], [0.0, y + 1e-3]]];
    let lots =
        Polygon::from_parts(vec![lot(70.0, 2e-3), lot(0.0, 1e-3)]).unwrap().lonlat().unwrap();
    let found = lots.largest_until(Query::rectangle(), 2, || false).unwrap();
    // A degree is 111,320 m by 110,574 m at the equator, and 38,187 m by 111,562 m at 70°.
    let sizes = found.rectangles.iter().flat_map(|it| [it.width, it.height]);
    let rounded: Vec<_> = sizes.map(|metres| (metres * 100.0).round() / 100.0).collect();
    assert_eq!(rounded, [111.32, 110.57, 76.37, 111.56]);
    assert!(found.notes.is_empty());
    assert!(Polygon::new(lot(90.0, 1.0)).unwrap().lonlat().is_err());
}
