//! Pictures of an answer.

use std::io::Write;

use super::answer::{Answer, FreeCells, Space};
use super::input::{Input, InputKind};
use crate::base::memory::afford;
use crate::base::pace::Progress;
use crate::draw::boxes::{self as draw, Plot, Quad, Scene};
use crate::image::{Format, Image};
use crate::notation::polygon::Features;
use crate::{Error, Result};

/// A form of picture. Needs the `draw` feature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Picture {
    /// In the units of a mask's cells, or one map of all the polygons.
    Svg,
    /// A mask, at an image's own size.
    Png,
    /// A mask, in at most 80 columns of characters.
    Text,
    /// As `Text`, with a terminal's colours.
    ColouredText,
}

impl Answer {
    /// Draws the boxes on `photo`, which is the image that was searched or any of its size. Without
    /// one, or if it is a grid or too dark to see, they are drawn on the free and blocked cells.
    ///
    /// `progress` is as for [`find_until`](super::find_until).
    ///
    /// # Errors
    /// The photo has another size, polygons are to be other than SVG, or writing fails.
    pub fn draw(
        &self,
        photo: Option<&Input>,
        picture: Picture,
        out: &mut dyn Write,
        mut progress: impl FnMut(f64) -> bool,
    ) -> Result<()> {
        match &self.space {
            Space::Cells(cells) => {
                let quads: Vec<_> =
                    self.corners().into_iter().flatten().flatten().map(Quad).collect();
                on_cells(cells, photo, &quads, picture, out, &mut progress).map(drop)
            }
            Space::Polygons(_) if picture != Picture::Svg => {
                Err(Error::invalid("polygons are drawn only as .svg"))
            }
            Space::Polygons(features) => {
                afford(512 * features.all.len())?;
                draw::map(&plots(self, features), features.is_lonlat(), out)
            }
        }
    }
}

/// Returns whether the photo was shown.
fn on_cells(
    cells: &FreeCells,
    photo: Option<&Input>,
    boxes: &[Quad],
    picture: Picture,
    out: &mut dyn Write,
    progress: Progress,
) -> Result<bool> {
    let is_photo =
        |input: &&Input| matches!(input.kind(), InputKind::Image(it) if it != Format::Npy);
    let photo = photo.filter(is_photo);
    let mut draw = |scene: Scene| match picture {
        Picture::Svg => draw::svg(scene, out),
        Picture::Png => draw::png(scene, photo.is_none(), out),
        Picture::Text => draw::terminal(scene, false, out),
        Picture::ColouredText => draw::terminal(scene, true, out),
    };
    let mask = &cells.mask;
    let white_of = |image: Image, corner| {
        let covers_the_mask = corner == [0, 0] && image.header.upright_size() == cells.size();
        if covers_the_mask { draw::white(image) } else { Ok(None) }
    };
    if let Some(input) = photo
        && let Some(white) = cells.with_image(input, &mut |_| progress(0.0), white_of)?
    {
        let on_photo = |image: Image, _| draw(Scene { mask, photo: Some((image, white)), boxes });
        return cells.with_image(input, progress, on_photo).map(|()| true);
    }
    draw(Scene { mask, photo: None, boxes }).map(|()| false)
}

fn plots<'a>(answer: &Answer, features: &'a Features) -> Vec<Plot<'a>> {
    let plots = answer.corners().into_iter().enumerate().map(|(index, boxes)| Plot {
        parts: features.all[index].parts.as_deref().unwrap_or_default(),
        rectangles: boxes.ok(),
        title: features.title(index),
    });
    plots.collect()
}

/// A map of its own for each of the first so many features, with its title.
pub fn close_ups(answer: &Answer, most: usize) -> Result<Vec<(String, String)>> {
    let Space::Polygons(features) = &answer.space else { return Ok(Vec::new()) };
    let close_up = |plot: Plot| {
        let mut svg = Vec::new();
        draw::map(std::slice::from_ref(&plot), features.is_lonlat(), &mut svg)?;
        Ok((plot.title, String::from_utf8_lossy(&svg).into()))
    };
    plots(answer, features).into_iter().take(most).map(close_up).collect()
}

/// What would lie under the boxes, as SVG, for a page that draws them itself. It is `None` for
/// polygons, and for a photo that would not be shown.
pub fn backdrop(answer: &Answer, photo: Option<&Input>) -> Result<Option<String>> {
    let Some(cells) = answer.cells() else { return Ok(None) };
    let mut svg = Vec::new();
    let is_shown = on_cells(cells, photo, &[], Picture::Svg, &mut svg, &mut |_| false)?;
    Ok((is_shown == photo.is_some()).then(|| String::from_utf8_lossy(&svg).into()))
}
