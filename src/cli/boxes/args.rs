//! The flags of `square` and `rect`.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::NonEmptyStringValueParser;

use crate::boxes::{Amount, Cells, Channel, Colour, InputKind, Notation, Request};
use crate::{Error, Result};

const FREE: &str = "Which cells are free";
const BOXES: &str = "Which boxes";
const TURNED: &str = "Polygons and turned boxes";
const OUTPUT: &str = "Output";

#[derive(clap::Args)]
pub struct SquareArgs {
    #[command(flatten)]
    pub shared: Args,
}

#[derive(clap::Args)]
#[command(after_help = "\
Crop a panorama:  gridwright rect pano.jpg --crop out.jpg
Place a building: gridwright rect lots.geojson --any-angle --to geojson")]
pub struct RectArgs {
    #[command(flatten)]
    pub shared: Args,
    /// Only boxes of this shape, such as 16:9 or 2.35:1
    #[arg(long, value_name = "W:H", value_parser = aspect, help_heading = BOXES)]
    pub aspect: Option<[f64; 2]>,
}

#[derive(clap::Args)]
pub struct Args {
    /// PNG, TIFF, JPEG, WebP, Netpbm, .npy, a text grid, GeoJSON or WKT [default: standard input]
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Lift the size limit [default: 4294967296]
    #[arg(long, value_name = "N", value_parser = crate::cli::positive::<NonZeroU64>)]
    max_cells: Option<NonZeroU64>,

    /// Above T in the file's own units, or above P% of an image's full scale
    #[arg(long, value_name = "T|P%", group = "value", help_heading = FREE)]
    #[arg(allow_hyphen_values = true)]
    threshold: Option<Amount>,
    /// Unlike this colour: black, white or #rrggbb
    #[arg(long, value_name = "COLOUR", group = "value", help_heading = FREE)]
    background: Option<Colour>,
    /// How far from the background some channel must be [default: 0]
    #[arg(long, value_name = "T|P%", requires = "background", help_heading = FREE)]
    #[arg(conflicts_with_all = ["threshold", "free", "blocked"])]
    tolerance: Option<Amount>,
    /// Exactly these: characters (.G) in a grid of characters or digits, else numbers (3,7)
    #[arg(long, value_name = "LIST", group = "value", help_heading = FREE)]
    #[arg(allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    free: Option<String>,
    /// All but these
    #[arg(long, value_name = "LIST", group = "value", help_heading = FREE)]
    #[arg(allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    blocked: Option<String>,
    /// Block only the padding that reaches the frame, black or --background, in a mask too
    #[arg(long, help_heading = FREE)]
    edges: bool,
    /// A pixel is missing when any band is no-data, even inside the picture
    #[arg(long, help_heading = FREE)]
    all_bands: bool,
    /// What decides in an image
    #[arg(long, value_name = "auto|alpha|value", default_value = "auto", help_heading = FREE)]
    channel: Channel,
    /// Swap free and blocked; NaN and no-data stay blocked
    #[arg(long, help_heading = FREE)]
    invert: bool,
    /// Free the blocked regions that don't touch the border, such as no-data specks
    #[arg(long, help_heading = FREE)]
    fill_holes: bool,
    /// Take the files, and their pages, as one stack: free means free in all
    #[arg(long, help_heading = FREE)]
    pub common: bool,
    /// Whether the first line of a text grid is a header
    #[arg(long, ignore_case = true, help_heading = FREE)]
    header: Option<YesNo>,
    /// What the cells of a text grid are
    #[arg(long, value_name = "chars|numbers", help_heading = FREE)]
    cells: Option<Cells>,

    /// Up to K boxes, each the largest that overlaps none before it
    #[arg(long, value_name = "K", default_value = "1", help_heading = BOXES)]
    #[arg(value_parser = crate::cli::positive::<NonZeroUsize>)]
    top: NonZeroUsize,
    /// Only boxes at least this wide and high
    #[arg(long, value_name = "WxH", value_parser = size, help_heading = BOXES)]
    min_size: Option<[f64; 2]>,
    /// Stay N cells from every blocked cell
    #[arg(long, value_name = "N", default_value = "0", help_heading = BOXES)]
    margin: usize,
    /// Make x, y, width and height multiples of N, such as 2 or 16 for video
    #[arg(long, value_name = "N", default_value = "1", help_heading = BOXES)]
    #[arg(value_parser = crate::cli::positive::<NonZeroUsize>)]
    multiple: NonZeroUsize,
    /// Only boxes that hold this cell
    #[arg(long, value_name = "X,Y", value_parser = cell, help_heading = BOXES)]
    around: Option<[usize; 2]>,
    /// Of the largest boxes, the one nearest the centre
    #[arg(long, alias = "centre", help_heading = BOXES)]
    center: bool,

    /// The best box at any angle
    #[arg(long, group = "turned", help_heading = TURNED)]
    any_angle: bool,
    /// The best box whose width lies at this angle, from the x axis towards the y axis
    #[arg(long, value_name = "DEGREES", group = "turned", help_heading = TURNED)]
    #[arg(allow_negative_numbers = true)]
    angle: Option<f64>,
    /// Stop once the area is proved this near the optimum [default: 0.1%]
    #[arg(long, value_name = "P%", value_parser = share, help_heading = TURNED)]
    gap: Option<f64>,
    /// Make do with the best so far after this long, for each polygon or mask [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = crate::cli::seconds, help_heading = TURNED)]
    time_limit: Option<Duration>,
    /// A polygon's coordinates are x and y on a plane
    #[arg(long, conflicts_with = "lonlat", help_heading = TURNED)]
    planar: bool,
    /// They are longitude and latitude, so sizes are in metres [default: in GeoJSON with no crs, within ±180 and ±90]
    #[arg(long, help_heading = TURNED)]
    lonlat: bool,

    /// Print one JSON object an answer
    #[arg(long, help_heading = OUTPUT)]
    pub json: bool,
    /// Print only WxH+X+Y, a box a line, as ImageMagick's -crop takes it
    #[arg(long, conflicts_with = "json", help_heading = OUTPUT)]
    pub geometry: bool,
    /// Print only the boxes, in this form
    #[arg(long, value_name = "geojson|wkt", conflicts_with_all = ["json", "geometry"], help_heading = OUTPUT)]
    pub to: Option<Notation>,
    /// Draw the input with its boxes: a .png or .svg file, or - for the terminal
    #[arg(long, value_name = "OUT", help_heading = OUTPUT)]
    pub draw: Option<PathBuf>,
    /// Cut each image to its first box, levelled if that is turned: a file, or DIR/ to keep the names
    #[arg(long, value_name = "OUT", help_heading = OUTPUT)]
    pub crop: Option<PathBuf>,
    /// Let --crop and --draw replace a file that is not an earlier drawing
    #[arg(long, help_heading = OUTPUT)]
    pub overwrite: bool,
    /// Encode a JPEG crop at this quality, 1 to 100 [default: copy a JPEG's blocks, or 95]
    #[arg(long, value_name = "Q", requires = "crop", help_heading = OUTPUT)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=100))]
    pub quality: Option<u8>,
    /// Find the box in FILE, and draw on or crop the inputs
    #[arg(long, value_name = "FILE", help_heading = OUTPUT)]
    pub mask: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum YesNo {
    Yes,
    No,
}

impl Args {
    pub fn request(&self, aspect: Option<[f64; 2]>) -> Request {
        Request {
            threshold: self.threshold,
            background: self.background,
            tolerance: self.tolerance,
            free: self.free.clone(),
            blocked: self.blocked.clone(),
            edges: self.edges.then_some(true),
            all_bands: self.all_bands,
            channel: Some(self.channel),
            invert: self.invert,
            fill_holes: self.fill_holes,
            common: self.common,
            header: self.header.map(|answer| answer == YesNo::Yes),
            cells: self.cells,
            max_cells: self.max_cells,
            aspect,
            top: Some(self.top.get()),
            min_size: self.min_size,
            margin: self.margin,
            multiple: Some(self.multiple),
            around: self.around,
            center: self.center,
            any_angle: self.any_angle,
            angle: self.angle,
            gap: self.gap,
            time_limit: self.time_limit,
            lonlat: (self.lonlat || self.planar).then_some(self.lonlat),
            threads: crate::cli::THREADS.get().copied(),
        }
    }

    /// Refuses an output that the answer for this kind of input will not have, before any work.
    pub fn check_outputs(&self, kind: InputKind) -> Result<()> {
        let (geometry, crop) = (("geometry", self.geometry), ("crop", self.crop.is_some()));
        if kind == InputKind::Polygons {
            refuse(&[geometry, crop, ("mask", self.mask.is_some())], "is for masks, not polygons")?;
            let is_svg =
                |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("svg"));
            refuse(&[("draw", !self.draw.iter().all(is_svg))], "writes polygons as .svg")
        } else if self.any_angle || self.angle.is_some() {
            refuse(&[geometry], "is for upright boxes")
        } else {
            Ok(())
        }
    }
}

fn refuse(flags: &[(&str, bool)], why: &str) -> Result<()> {
    let given = flags.iter().find(|(_, is_given)| *is_given);
    given.map_or(Ok(()), |(flag, _)| Err(Error::invalid(format!("--{flag} {why}"))))
}

fn pair<T: std::str::FromStr>(text: &str, marks: &[char]) -> Option<[T; 2]> {
    let (first, second) = text.split_once(marks)?;
    Some([first.trim().parse().ok()?, second.trim().parse().ok()?])
}

fn aspect(text: &str) -> Result<[f64; 2], &'static str> {
    let ratio = pair(text, &[':']).filter(|sides| sides.iter().all(|&side| side > 0.0));
    ratio.ok_or("expected two numbers above 0, such as 16:9 or 2.35:1")
}

fn size(text: &str) -> Result<[f64; 2], &'static str> {
    let is_size = |side: &f64| (0.0..f64::INFINITY).contains(side);
    let size = pair(text, &['x', 'X', '×']).filter(|sides| sides.iter().all(is_size));
    size.ok_or("expected a width and a height, such as 640x480")
}

/// The sign is needed, since 0.01 could be 1% or 0.01%.
fn share(text: &str) -> Result<f64, &'static str> {
    let percent = text.strip_suffix('%').and_then(|number| number.trim().parse::<f64>().ok());
    percent
        .map(|percent| percent / 100.0)
        .ok_or("expected a percentage with its sign, such as 0.5%")
}

fn cell(text: &str) -> Result<[usize; 2], &'static str> {
    pair(text, &[',']).ok_or("expected a column and a row, counted from 0, such as 320,240")
}
