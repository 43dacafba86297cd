//! The flags of `square` and `rect`.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use clap::builder::NonEmptyStringValueParser;

use crate::mask::{Amount, Cells, Channel, Colour, Mask, Query, Reader};

const FREE: &str = "Which cells are free";
const BOXES: &str = "Which boxes";
const OUTPUT: &str = "Output";

#[derive(clap::Args)]
pub struct SquareArgs {
    #[command(flatten)]
    pub shared: Args,
}

#[derive(clap::Args)]
#[command(after_help = "Crop a panorama: gridwright rect pano.jpg --crop out.jpg")]
pub struct RectArgs {
    #[command(flatten)]
    pub shared: Args,
    /// Only boxes of this shape, such as 16:9
    #[arg(long, value_name = "W:H", value_parser = aspect, help_heading = BOXES)]
    pub aspect: Option<(u32, u32)>,
}

#[derive(clap::Args)]
pub struct Args {
    /// PNG, TIFF, JPEG, WebP, Netpbm, .npy or a text grid [default: standard input]
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Lift the size limit
    #[arg(long, value_name = "N", default_value_t = NonZeroU64::new(Mask::MAX_CELLS).unwrap())]
    #[arg(value_parser = crate::cli::positive::<NonZeroU64>)]
    pub max_cells: NonZeroU64,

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
    /// Block only the padding that reaches the frame, black or --background [default: in a JPEG or lossy WebP photo]
    #[arg(long, help_heading = FREE)]
    edges: bool,
    /// In a TIFF with no-data, a pixel is missing when any band is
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
    pub top: NonZeroUsize,
    /// Only boxes at least this wide and high
    #[arg(long, value_name = "WxH", value_parser = size, help_heading = BOXES)]
    min_size: Option<(usize, usize)>,
    /// Stay N cells from every blocked cell
    #[arg(long, value_name = "N", default_value = "0", help_heading = BOXES)]
    margin: usize,
    /// Make x, y, width and height multiples of N, such as 2 or 16 for video
    #[arg(long, value_name = "N", default_value = "1", help_heading = BOXES)]
    #[arg(value_parser = crate::cli::positive::<NonZeroUsize>)]
    multiple: NonZeroUsize,
    /// Only boxes that hold this cell
    #[arg(long, value_name = "X,Y", value_parser = cell, help_heading = BOXES)]
    around: Option<(usize, usize)>,
    /// Of the largest boxes, the one nearest the centre
    #[arg(long, alias = "centre", help_heading = BOXES)]
    center: bool,

    /// Print one JSON object an answer
    #[arg(long, help_heading = OUTPUT)]
    pub json: bool,
    /// Print only WxH+X+Y, a box a line, as ImageMagick's -crop takes it
    #[arg(long, conflicts_with = "json", help_heading = OUTPUT)]
    pub geometry: bool,
    /// Draw the input with its boxes: a .png or .svg file, or - for the terminal
    #[arg(long, value_name = "OUT", help_heading = OUTPUT)]
    pub draw: Option<PathBuf>,
    /// Cut each image to its first box: a file, or DIR/ to keep the names
    #[arg(long, value_name = "OUT", help_heading = OUTPUT)]
    pub crop: Option<PathBuf>,
    /// The quality of a JPEG crop, 1 to 100 [default: the input's own, or 95]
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
    pub fn reader(&self) -> Reader {
        let mut reader = Reader::new()
            .all_bands(self.all_bands)
            .channel(self.channel)
            .invert(self.invert)
            .fill_holes(self.fill_holes)
            .common(self.common)
            .max_cells(self.max_cells.get());
        if let Some(level) = self.threshold {
            reader = reader.threshold(level);
        }
        if let Some(Colour(rgb)) = self.background {
            reader = reader.background(rgb, self.tolerance.unwrap_or(Amount::Units(0.0)));
        }
        if let Some(list) = &self.free {
            reader = reader.free(list);
        }
        if let Some(list) = &self.blocked {
            reader = reader.blocked(list);
        }
        if let Some(header) = self.header {
            reader = reader.header(header == YesNo::Yes);
        }
        if let Some(cells) = self.cells {
            reader = reader.cells(cells);
        }
        if self.edges { reader.edges(true) } else { reader }
    }

    /// Adds what the flags ask of a box to its shape.
    pub fn query(&self, shape: Query) -> Query {
        let query = shape.margin(self.margin).multiple(self.multiple).center(self.center);
        let query = self.min_size.map_or(query, |(width, height)| query.min_size(width, height));
        self.around.map_or(query, |(x, y)| query.around(x, y))
    }
}

fn pair<T: std::str::FromStr>(text: &str, marks: &[char]) -> Option<(T, T)> {
    let (first, second) = text.split_once(marks)?;
    first.trim().parse().ok().zip(second.trim().parse().ok())
}

fn aspect(text: &str) -> Result<(u32, u32), &'static str> {
    let ratio = pair(text, &[':']).filter(|&(width, height)| width > 0 && height > 0);
    ratio.ok_or("expected two whole numbers above 0, such as 16:9 or 239:100")
}

fn size(text: &str) -> Result<(usize, usize), &'static str> {
    pair(text, &['x', 'X', '×']).ok_or("expected a width and a height, such as 640x480")
}

fn cell(text: &str) -> Result<(usize, usize), &'static str> {
    pair(text, &[',']).ok_or("expected a column and a row, counted from 0, such as 320,240")
}
