//! Finds the padding around a picture, by shifts, ANDs, counts and flood fills.
//!
//! Padding is flat, has one colour, and reaches the frame. A shadow may be as dark, but it is seldom
//! flat at the very same level, its outline wanders, and it fades where padding ends in a step.
//! Lossy compression blurs that step: it leaves ringing in the padding, within a block of the picture.
//!
//! In every mask here, the free cells are the set that the mask is named for. Masks are dropped
//! early, so that no more than eight are held at a time.

use crate::Result;
use crate::base::pace::Pace;
use crate::engines::mask::Mask;

/// Padding holds a square of this radius, or a run as long on the frame.
const FLAT_RADIUS: usize = 2;
/// Ringing lies within a compression block of what causes it. A line round the frame is thinner.
const BLOCK: usize = 8;
/// From the flat part to the picture: through the ringing, and into the tips of wedges.
const GROWTH: usize = 40;

/// The pixels within three distances of one colour. Each set holds the one before.
pub struct Levels {
    pub exact: Mask,
    /// What rounding, or faint ringing, could have made of the colour.
    pub near: Mask,
    /// What the strongest ringing could have made of it. The rest is *bright*.
    pub dim: Mask,
    /// How far the picture bleeds into the padding, in pixels.
    pub bleed: usize,
}

/// The padding among cells that have no noise.
pub fn exact(background: &Mask, pace: &mut Pace) -> Result<Mask> {
    let mut padding = cores(background, pace)?.joined_to_frame(true, 1, pace)?;
    padding.grow(GROWTH, Some(background), pace)?;
    Ok(padding)
}

impl Levels {
    /// The padding of a colour that the user has named, unless it has no noise.
    pub fn noisy_padding(&self, is_blurred: bool, pace: &mut Pace) -> Result<Option<Mask>> {
        let found = self.reaching_frame(pace)?;
        // Only bright pixels ring. Without any, the faint ones are labels.
        let is_all_dim = self.dim.count_free() == self.dim.cells();
        if is_all_dim || !is_blurred && self.is_clean(&found, pace)? {
            return Ok(None);
        }
        self.grown_through_ringing(found, pace).map(Some)
    }

    /// Black is believed if it is smooth, or else large and sharp. Gaps between the photos count too.
    pub fn black_padding(&self, pace: &mut Pace) -> Result<Option<Mask>> {
        if !is_near_frame(&self.near) {
            return Ok(None);
        }
        let flat = self.flat(pace)?;
        let cores = cores(&flat, pace)?;
        let found = cores.joined_to_frame(true, BLOCK, pace)?;
        if found.count_free() == 0 {
            return Ok(None);
        }
        let mut seeds = flat.eroded((flat.width().min(flat.height()) / 64).max(4), pace)?;
        drop(flat);
        seeds.combine(&found, |seed, found| seed & !found);
        let holes = (seeds.count_free() > 0).then(|| cores.joined_to(&seeds, pace)).transpose()?;
        drop((cores, seeds));

        let mut padding = self.grown(found, pace)?;
        let is_large = 100 * padding.count_free() >= padding.cells();
        let is_believed = is_smooth(&padding) && self.ends(&padding, pace)?
            || is_large && self.is_sharp(&padding, pace)?;
        if !is_believed {
            return Ok(None);
        }
        if let Some(holes) = holes.map(|holes| self.grown(holes, pace)).transpose()?
            && self.is_sharp(&holes, pace)?
        {
            padding.combine(&holes, |padding, holes| padding | holes);
        }
        Ok(Some(padding))
    }

    /// A sky or a wall can be flat and smooth too, but it does not go round the picture.
    pub fn other_padding(&self, pace: &mut Pace) -> Result<Option<Mask>> {
        let padding = match self.lossless_padding(pace)? {
            Some(padding) => padding,
            None => self.grown(self.reaching_frame(pace)?, pace)?,
        };
        let (right, bottom) = (padding.width() - 1, padding.height() - 1);
        let corners = [(0, 0), (right, 0), (0, bottom), (right, bottom)];
        let (held, length) = (on_frame(&padding), frame(&padding).count() as u64);
        let goes_round = 4 * held >= 3 * length
            || corners.iter().all(|&(x, y)| padding.is_free(x, y))
                && self.is_sharp(&padding, pace)?;
        // A sky of the same colour makes the outline of a border ragged.
        Ok((held == length || goes_round && is_smooth(&padding)).then_some(padding))
    }

    /// Padding of just the colour, if it is smooth and meets bright pixels with no ringing.
    /// Faint ones beside it are then the picture's, such as a pale sky.
    fn lossless_padding(&self, pace: &mut Pace) -> Result<Option<Mask>> {
        let mut padding = cores(&self.exact, pace)?.joined_to_frame(true, BLOCK, pace)?;
        padding.grow(FLAT_RADIUS, Some(&self.exact), pace)?;
        let (mut rim, length) = rim_within(&self.dim, &padding, pace)?;
        if 3 * rim.count_free() >= 2 * length {
            return Ok(None);
        }
        rim.combine(&self.near, |rim, near| rim & near);
        rim.combine(&self.dim.eroded(BLOCK, pace)?, |faint, calm| faint & !calm);
        if 16 * rim.count_free() > length {
            return Ok(None);
        }
        padding.grow(GROWTH, Some(&self.exact), pace)?;
        Ok(is_smooth(&padding).then_some(padding))
    }

    fn reaching_frame(&self, pace: &mut Pace) -> Result<Mask> {
        let cores = cores(&self.flat(pace)?, pace)?;
        cores.joined_to_frame(true, BLOCK, pace)
    }

    /// The pixels of just the colour, and those that ringing has moved a little.
    fn flat(&self, pace: &mut Pace) -> Result<Mask> {
        let mut calm = self.dim.eroded(BLOCK, pace)?;
        let calm_on_frame = |set: &Mask| {
            frame(set).filter(|&(x, y)| set.is_free(x, y) && calm.is_free(x, y)).count()
        };
        // Rounding moves all the calm padding alike. If it has moved, `exact` says nothing.
        if 3 * calm_on_frame(&self.exact) < calm_on_frame(&self.near) {
            calm.combine(&self.near, |_, near| near);
        } else {
            calm.combine(&self.near, |calm, near| !calm & near);
            calm.combine(&self.exact, |ringing, exact| ringing | exact);
        }
        Ok(calm)
    }

    /// Whether few faint pixels lie beside these cores.
    fn is_clean(&self, found: &Mask, pace: &mut Pace) -> Result<bool> {
        let mut faint = found.try_clone()?;
        faint.grow(2 * FLAT_RADIUS, None, pace)?;
        faint.combine(&self.near, |beside, near| beside & near);
        faint.combine(&self.exact, |near, exact| near & !exact);
        Ok(4 * faint.count_free() < found.outline())
    }

    /// Grows cores up to the picture. A clean edge is found exactly.
    fn grown(&self, mut found: Mask, pace: &mut Pace) -> Result<Mask> {
        if self.is_clean(&found, pace)? {
            found.combine(&self.exact, |found, exact| found & exact);
            found.grow(GROWTH, Some(&self.exact), pace)?;
            return Ok(found);
        }
        self.grown_through_ringing(found, pace)
    }

    fn grown_through_ringing(&self, mut found: Mask, pace: &mut Pace) -> Result<Mask> {
        // Ringing swings both ways, so unlike a dim picture it is riddled with `near` pixels.
        let mut riddled = self.near.try_clone()?;
        riddled.grow(1, None, pace)?;
        riddled.combine(&self.dim, |beside_near, dim| beside_near & dim);
        found.grow(GROWTH, Some(&riddled), pace)?;
        found.grow(self.bleed, None, pace)?;
        Ok(found)
    }

    /// Whether two thirds of its rim are bright. Padding ends in a step, unless it is feathered.
    fn is_sharp(&self, set: &Mask, pace: &mut Pace) -> Result<bool> {
        is_mostly_beyond(&self.dim, set, pace)
    }

    /// Whether the colour ends at its rim. In a noisy night sky, only the growth has.
    fn ends(&self, set: &Mask, pace: &mut Pace) -> Result<bool> {
        is_mostly_beyond(&self.exact, set, pace)
    }
}

/// Whether two thirds of the rim of `set` lie outside `level`.
fn is_mostly_beyond(level: &Mask, set: &Mask, pace: &mut Pace) -> Result<bool> {
    let (rim, length) = rim_within(level, set, pace)?;
    Ok(3 * rim.count_free() <= length)
}

/// The cells beside `set` that lie in `level`, and how many lie beside it in all.
fn rim_within(level: &Mask, set: &Mask, pace: &mut Pace) -> Result<(Mask, u64)> {
    let mut rim = set.try_clone()?;
    rim.grow(1, None, pace)?;
    rim.combine(set, |grown, set| grown & !set);
    let length = rim.count_free();
    rim.combine(level, |rim, level| rim & level);
    Ok((rim, length))
}

/// Padding's outline is about as long as the frame that it holds. A shadow's or a skyline's wanders.
fn is_smooth(set: &Mask) -> bool {
    let held = on_frame(set);
    held > 0 && 3 * set.outline() <= 4 * held
}

/// The middles of the squares in `set`, and of its runs along the frame.
fn cores(set: &Mask, pace: &mut Pace) -> Result<Mask> {
    let mut cores = set.eroded(FLAT_RADIUS, pace)?;
    let (width, height) = (set.width(), set.height());
    let around = |at: usize, len| at.saturating_sub(FLAT_RADIUS)..(at + FLAT_RADIUS + 1).min(len);
    for (x, y) in frame(set) {
        let is_in_row = (y == 0 || y == height - 1) && around(x, width).all(|x| set.is_free(x, y));
        if is_in_row || (x == 0 || x == width - 1) && around(y, height).all(|y| set.is_free(x, y)) {
            cores.set_free(x, y);
        }
    }
    Ok(cores)
}

/// Whether some cell lies within a block of the frame.
fn is_near_frame(set: &Mask) -> bool {
    let (width, height) = (set.width(), set.height());
    let ends = |len: usize| (0..len.min(BLOCK)).flat_map(move |at| [at, len - 1 - at]);
    ends(height).any(|y| (0..width).any(|x| set.is_free(x, y)))
        || (0..height).any(|y| ends(width).any(|x| set.is_free(x, y)))
}

fn on_frame(set: &Mask) -> u64 {
    frame(set).filter(|&(x, y)| set.is_free(x, y)).count() as u64
}

/// The cells of each side in turn.
fn frame(mask: &Mask) -> impl Iterator<Item = (usize, usize)> + use<> {
    let (width, height) = (mask.width(), mask.height());
    let rows = (0..width).flat_map(move |x| [(x, 0), (x, height - 1)]);
    rows.chain((0..height).flat_map(move |y| [(0, y), (width - 1, y)]))
}
