//! Polygons with no tree, no intervals and no sweep. Rings leave out their closing point.

pub type Point = [f64; 2];
pub type Ring = Vec<Point>;

fn edges(rings: &[Ring]) -> impl Iterator<Item = (Point, Point)> {
    rings.iter().flat_map(|ring| ring.iter().copied().zip(ring.iter().copied().cycle().skip(1)))
}

fn turn(a: Point, b: Point, point: Point) -> f64 {
    (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])
}

/// How often the rings go round the point, counterclockwise.
fn winding(rings: &[Ring], point: Point) -> i32 {
    let crossing = edges(rings).filter(|(a, b)| (a[1] > point[1]) != (b[1] > point[1]));
    let to_the_right = crossing.filter(|&(a, b)| (turn(a, b, point) > 0.0) == (b[1] > a[1]));
    to_the_right.map(|(a, b)| if b[1] > a[1] { 1 } else { -1 }).sum()
}

pub fn turned(rings: &[Ring], degrees: f64, shift: Point) -> Vec<Ring> {
    let (sin, cos) = degrees.to_radians().sin_cos();
    let moved = |&[x, y]: &Point| [x * cos - y * sin + shift[0], x * sin + y * cos + shift[1]];
    rings.iter().map(|ring| ring.iter().map(moved).collect()).collect()
}

/// Whether the centre is inside, and clipping to the rectangle leaves nothing of any edge.
pub fn holds(rings: &[Ring], corners: [Point; 4]) -> bool {
    let enters = |(a, b): (Point, Point)| {
        let (mut from, mut to) = (0f64, 1f64);
        for (start, end) in edges(&[corners.into()]) {
            let (first, last) = (turn(start, end, a), turn(start, end, b));
            match (first > 0.0, last > 0.0) {
                (false, false) => return false,
                (false, true) => from = from.max(first / (first - last)),
                (true, false) => to = to.min(first / (first - last)),
                (true, true) => {}
            }
        }
        from + 1e-9 < to
    };
    let centre = [0, 1].map(|axis| (corners[0][axis] + corners[2][axis]) / 2.0);
    winding(rings, centre) % 2 != 0 && !edges(rings).any(enters)
}

/// The largest upright rectangle whose top and bottom lie on a grid of this many steps.
pub fn upright_area(rings: &[Ring], steps: u32, ratio: Option<f64>) -> f64 {
    let heights = || rings.iter().flatten().map(|point| point[1]);
    let (low, high) = (heights().fold(f64::MAX, f64::min), heights().fold(f64::MIN, f64::max));
    let level = |step| low + (high - low) * f64::from(step) / f64::from(steps);
    let mut best = 0f64;
    for (bottom, top) in (1..=steps).flat_map(|top| (0..top).map(move |it| (level(it), level(top))))
    {
        let mut blocked: Vec<_> = edges(rings)
            .filter(|(a, b)| a[1].max(b[1]) > bottom && a[1].min(b[1]) < top)
            .map(|(a, b)| {
                let x_near = |end: Point| match end[1].clamp(bottom, top) {
                    y if y == end[1] => end[0],
                    y => a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0]),
                };
                (x_near(a).min(x_near(b)), x_near(a).max(x_near(b)))
            })
            .collect();
        blocked.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut left = f64::MIN;
        for (right, end) in blocked {
            let (width, height) = (right - left, top - bottom);
            let area = ratio.map_or(width * height, |it| width.min(height * it).powi(2) / it);
            let middle = [(left + right) / 2.0, (bottom + top) / 2.0];
            if width > 0.0 && area > best && winding(rings, middle) % 2 != 0 {
                best = area;
            }
            left = left.max(end);
        }
    }
    best
}

/// For small whole coordinates from 0 to `side`: no edges cross or overlap, and with the holes
/// taken out, every point is in at most one part, once.
pub fn is_valid(parts: &[Vec<Ring>], side: u32) -> bool {
    let all = parts.concat();
    let sides: Vec<_> = edges(&all).filter(|(a, b)| a != b).collect();
    let clash = |(a, b): (Point, Point), (c, d): (Point, Point)| {
        let order = |p: Point, q: Point| if p < q { (p, q) } else { (q, p) };
        let is_in_line = turn(a, b, c) == 0.0 && turn(a, b, d) == 0.0;
        is_in_line && order(a, b).0 < order(c, d).1 && order(c, d).0 < order(a, b).1
            || turn(a, b, c) * turn(a, b, d) < 0.0 && turn(c, d, a) * turn(c, d, b) < 0.0
    };
    let area = |ring: &Ring| {
        edges(std::slice::from_ref(ring)).map(|(a, b)| turn([0.0; 2], a, b)).sum::<f64>()
    };
    if all.iter().any(|ring| area(ring) == 0.0)
        || (0..sides.len()).any(|i| (0..i).any(|j| clash(sides[i], sides[j])))
    {
        return false;
    }
    let samples = 12 * side;
    (0..samples * samples).all(|sample| {
        let point = [f64::from(sample % samples) + 0.4771, f64::from(sample / samples) + 0.3011];
        let within = |ring: &Ring| {
            winding(std::slice::from_ref(ring), point.map(|it| it / 12.0))
                * area(ring).signum() as i32
        };
        let cover =
            |rings: &Vec<Ring>| within(&rings[0]) - rings[1..].iter().map(within).sum::<i32>();
        parts.iter().all(|rings| cover(rings) >= 0) && parts.iter().map(cover).sum::<i32>() <= 1
    })
}
