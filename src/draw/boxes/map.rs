//! Polygons and their rectangles on one map, as SVG. North, or y, is up.

use std::io::Write;

use super::{BLOCKED, FREE, hex, mark};
use crate::Result;
use crate::base::memory::afford;
use crate::engines::polygon::plane::{Point, Ring, extent};

/// The longer side of the map and its border, in pixels.
const SIDE: f64 = 800.0;
const BORDER: f64 = 16.0;

/// One feature.
pub struct Plot<'a> {
    pub parts: &'a [Vec<Ring>],
    /// `None` for a feature that was refused.
    pub rectangles: Option<Vec<[Point; 4]>>,
    pub title: String,
}

pub fn map(plots: &[Plot], is_lonlat: bool, out: &mut dyn Write) -> Result<()> {
    let is_drawn = |point: &&Point| point.iter().all(|number| number.abs() <= 1e50);
    let points = plots.iter().flat_map(|plot| plot.parts).flatten().flatten().filter(is_drawn);
    let mut points = points.copied().peekable();
    let [x, y] = if points.peek().is_some() { extent(points) } else { extent([[0.0; 2]]) };
    let squeeze = if is_lonlat { y.middle().to_radians().cos().abs() } else { 1.0 };
    let zoom = SIDE / (x.len() * squeeze).max(y.len()).max(1e-100);
    let place = |point: Point| {
        [(point[0] - x.min) * squeeze, y.max - point[1]].map(|it| it * zoom + BORDER)
    };
    let outline = |ring: &[Point]| {
        // A tenth of a pixel can't be seen, but one parcel among thousands can be zoomed in on.
        let mut points: Vec<_> = ring
            .iter()
            .filter(is_drawn)
            .map(|&point| place(point))
            .map(|[x, y]| format!("{x:.2},{y:.2}"))
            .collect();
        points.dedup();
        if points.is_empty() { String::new() } else { format!("M{}z", points.join(" ")) }
    };

    let [width, height] = place([x.max, y.min]).map(|end| (end + BORDER).ceil());
    write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" "#)?;
    writeln!(out, r#"viewBox="0 0 {width} {height}" stroke-linejoin="round">"#)?;
    writeln!(out, r#"<rect width="{width}" height="{height}" fill="white"/>"#)?;
    let stroke = (1.5 / (plots.len() as f64).powf(0.25)).max(0.05);
    for plot in plots {
        afford(plot.parts.iter().flatten().map(|ring| 128 * ring.len()).sum())?;
        let path: String = plot.parts.iter().flatten().map(|ring| outline(ring)).collect();
        let fill =
            plot.rectangles.as_ref().map_or(r#"fill="none" stroke-dasharray="4 3""#.into(), |_| {
                format!(r#"fill="{}""#, hex(FREE))
            });
        write!(out, r#"<g stroke-width="{stroke:.2}"><title>{}</title>"#, escaped(&plot.title))?;
        write!(out, r#"<path d="{path}" {fill} fill-rule="evenodd" stroke="{}"/>"#, hex(BLOCKED))?;
        for (nth, corners) in plot.rectangles.iter().flatten().enumerate() {
            let colour = hex(mark(nth));
            let path = outline(corners);
            write!(
                out,
                r#"<path d="{path}" fill="{colour}" fill-opacity="0.25" stroke="{colour}"/>"#
            )?;
        }
        writeln!(out, "</g>")?;
    }
    Ok(writeln!(out, "</svg>")?)
}

/// XML has no place for control characters or for the last two of a plane.
fn escaped(text: &str) -> String {
    let text = text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
