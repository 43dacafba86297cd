//! Every option of the job, as plain data.

use std::fmt::Display;
use std::num::{NonZeroU64, NonZeroUsize};
use std::str::FromStr;
use std::time::Duration;

use serde::de::{Deserialize, Deserializer, Error};

use super::free::{Amount, Channel, Colour};
use super::options::Cells;

/// Which cells are free, and which boxes are wanted. The fields are the flags of `gridwright rect`.
///
/// The default asks for the largest upright rectangle, and lets the input choose its rule. Of
/// `threshold`, `background`, `free` and `blocked`, at most one may be set.
#[derive(Clone, Debug, Default, PartialEq, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// Free means above this level.
    #[serde(deserialize_with = "parsed")]
    pub threshold: Option<Amount>,
    /// Free means that some channel is further than `tolerance` from this colour.
    #[serde(deserialize_with = "parsed")]
    pub background: Option<Colour>,
    /// For `background`. The default is 0.
    #[serde(deserialize_with = "parsed")]
    pub tolerance: Option<Amount>,
    /// Exactly these are free: characters (`".G"`) in a grid of characters or bare digits, else
    /// numbers (`"3,7"`).
    pub free: Option<String>,
    /// Exactly these are blocked, listed as for `free`.
    pub blocked: Option<String>,
    /// Whether to block only the padding that reaches the frame, which is black or `background`.
    /// By default a photo is read so, and its padding may have any flat colour.
    pub edges: Option<bool>,
    /// Whether a pixel is missing when any band is no-data, even away from that band's collar.
    pub all_bands: bool,
    /// What decides in an image.
    #[serde(deserialize_with = "parsed")]
    pub channel: Option<Channel>,
    /// Swaps free and blocked. NaN and no-data stay blocked.
    pub invert: bool,
    /// Frees the blocked regions that do not reach the frame.
    pub fill_holes: bool,
    /// Takes the inputs, and the pages of each, as a stack in which a cell must be free in all.
    /// Rasters with a place on the map are matched by it.
    pub common: bool,
    /// Settles whether the first line of a text grid is a header.
    pub header: Option<bool>,
    /// Settles what the cells of a text grid are.
    #[serde(deserialize_with = "parsed")]
    pub cells: Option<Cells>,
    /// The size limit, in place of [`Mask::MAX_CELLS`](crate::mask::Mask::MAX_CELLS).
    pub max_cells: Option<NonZeroU64>,

    /// Only boxes of this shape, as a width and a height. `[1.0, 1.0]` asks for squares.
    pub aspect: Option<[f64; 2]>,
    /// Up to so many boxes, each the largest that overlaps none before it. The default is 1.
    pub top: Option<usize>,
    /// Only boxes at least this wide and this high.
    pub min_size: Option<[f64; 2]>,
    /// Keeps so many free cells between a box and every blocked cell.
    pub margin: usize,
    /// Makes x, y, width and height multiples of this.
    pub multiple: Option<NonZeroUsize>,
    /// Only boxes that hold the cell at this x and y.
    pub around: Option<[usize; 2]>,
    /// Gives a tie to the box whose centre is nearest the mask's.
    pub center: bool,

    /// Asks for the best box at any angle.
    pub any_angle: bool,
    /// Lays the width at this angle, in degrees from the x axis towards the y axis.
    pub angle: Option<f64>,
    /// Ends a search once the area is proved within this share of the optimum. The default is 0.001.
    pub gap: Option<f64>,
    /// Makes do with the best so far after this long, for each polygon or turned box. The default
    /// is 10 seconds.
    #[serde(deserialize_with = "seconds")]
    pub time_limit: Option<Duration>,
    /// Whether a polygon's coordinates are longitude and latitude. By default its file tells.
    pub lonlat: Option<bool>,
    /// The most polygons to search at a time. The default is one a core.
    pub threads: Option<NonZeroUsize>,
}

impl Request {
    /// Whether a mask's boxes are [inscribed](super::Answer::inscribed), and not whole cells.
    pub fn is_turned(&self) -> bool {
        self.any_angle || self.angle.is_some()
    }
}

/// A value in the words that the command takes, such as `"10%"` or `"white"`.
fn parsed<'de, D: Deserializer<'de>, T>(from: D) -> Result<Option<T>, D::Error>
where
    T: FromStr<Err: Display>,
{
    let words = Option::<String>::deserialize(from)?;
    words.map(|words| words.parse().map_err(D::Error::custom)).transpose()
}

fn seconds<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Duration>, D::Error> {
    let refusal = |_| D::Error::custom("expected 0 or more seconds");
    let seconds = Option::<f64>::deserialize(from)?;
    seconds.map(|seconds| Duration::try_from_secs_f64(seconds).map_err(refusal)).transpose()
}
