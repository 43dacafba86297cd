//! What an image holds besides its pixels, in a form that any format can take over.

use super::iptc::Iptc;
use super::tags::{Field, Tags, read_exif, write_exif};
use crate::Result;

pub const ORIENTATION: u16 = 274;
pub const XMP: u16 = 700;
pub const COLOUR_PROFILE: u16 = 34675;
const X_RESOLUTION: u16 = 282;
const Y_RESOLUTION: u16 = 283;
const RESOLUTION_UNIT: u16 = 296;

/// The most EXIF that a JPEG holds.
const SEGMENT_BYTES: usize = 65_527;
pub const MOVED_MAKER_NOTE: &str = "maker note's offsets (its bytes are kept)";

/// The tags of a first directory that tell of the picture, not of how its pixels are stored.
pub fn is_descriptive(tag: u16) -> bool {
    matches!(tag, 269..=272 | 285 | 305 | 306 | 315 | 316 | 18246 | 18249 | 33432 | 40091..=40095)
}

/// A writer takes out what it keeps. What is left is reported as lost.
#[derive(Default)]
pub struct Metadata {
    pub colour_profile: Option<Vec<u8>>,
    /// Descriptive tags, and the directories that hang from them.
    pub exif: Option<Tags>,
    pub xmp: Option<Vec<u8>>,
    pub iptc: Option<Iptc>,
    /// A JPEG's.
    pub comments: Vec<Vec<u8>>,
    pub resolution: Option<Resolution>,
    /// How a JPEG was compressed.
    pub quantisation: Option<Quantisation>,
    /// A JPEG stores inks, which are decoded to RGB.
    pub is_cmyk: bool,
    /// Chunks that another PNG can take over, each with its name for the user.
    pub png_chunks: Vec<([u8; 4], Vec<u8>, &'static str)>,
    /// The same for a TIFF.
    pub tiff_tags: Vec<(u16, Field, &'static str)>,
    /// A TIFF's alpha is already multiplied into its colours.
    pub premultiplied: bool,
    /// How a TIFF is compressed, by its number for that, and the size of its tiles.
    pub tiff_compression: Option<u64>,
    pub tiff_predictor: Option<u64>,
    pub tiff_tile: Option<(u64, u64)>,
    /// The lengths of the axes that count the pages of an array, if there are several.
    pub stack_axes: Vec<u64>,
    /// The names of what no crop keeps.
    pub others: Vec<&'static str>,
}

pub struct Quantisation {
    /// For luma and for chroma, a row at a time.
    pub tables: [[u16; 64]; 2],
    /// How many luma samples there are for one of chroma, across and down.
    pub sampling: (u8, u8),
}

/// Pixels in a unit, across and down, each as a fraction.
#[derive(Clone, Copy)]
pub struct Resolution {
    pub fractions: [[u32; 2]; 2],
    pub unit: Unit,
}

/// With TIFF's numbers.
#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    None = 1,
    Inch,
    Centimetre,
}

impl Resolution {
    pub fn of(tags: &Tags) -> Option<Self> {
        let fraction = |tag| match tags.numbers(tag)[..] {
            [whole] if whole >= 1.0 => Some([whole as u32, 1]),
            [above, below] if above >= 1.0 && below >= 1.0 => Some([above as u32, below as u32]),
            _ => None,
        };
        let unit = match tags.number(RESOLUTION_UNIT) {
            Some(1) => Unit::None,
            Some(3) => Unit::Centimetre,
            _ => Unit::Inch,
        };
        Some(Self { fractions: [fraction(X_RESOLUTION)?, fraction(Y_RESOLUTION)?], unit })
    }

    pub fn write_to(self, tags: &mut Tags) {
        tags.set(X_RESOLUTION, Field::rational(self.fractions[0]));
        tags.set(Y_RESOLUTION, Field::rational(self.fractions[1]));
        tags.set(RESOLUTION_UNIT, Field::shorts(&[self.unit as u16]));
    }

    pub fn values(self) -> [f64; 2] {
        self.fractions.map(|[above, below]| f64::from(above) / f64::from(below))
    }
}

/// Viewers ignore EXIF that they cannot read, and so does this.
pub fn orientation_in(exif: &[u8]) -> Option<u64> {
    read_exif(exif).ok()?.number(ORIENTATION)
}

impl Metadata {
    pub fn set_exif(&mut self, block: &[u8]) {
        let Ok(mut tags) = read_exif(block) else { return self.others.push("damaged EXIF") };
        self.resolution = self.resolution.or(Resolution::of(&tags));
        // These describe pixels that the crop stores in its own way, or point at the old file.
        tags.fields.retain(|tag, _| !matches!(tag, 254..=266 | 273 | 277..=279 | 284 | 317 | 320..=339 | 513 | 514));
        for (tag, block) in [(XMP, &mut self.xmp), (COLOUR_PROFILE, &mut self.colour_profile)] {
            *block = block.take().or(tags.fields.remove(&tag).map(|field| field.bytes));
        }
        self.set_iptc(Iptc::take_from(&mut tags));
        self.exif = Some(tags);
    }

    pub fn set_iptc(&mut self, iptc: Iptc) {
        self.others.extend(iptc.has_lost_some.then_some("Photoshop's data"));
        if !iptc.is_empty() {
            self.iptc = Some(iptc);
        }
    }

    pub fn take_exif_block(&mut self) -> Result<Option<Vec<u8>>> {
        let Some(tags) = self.exif.take() else { return Ok(None) };
        if let Some(place) = tags.maker_note_place()
            && place.offset < SEGMENT_BYTES as u64
        {
            let block = write_exif(tags.clone(), Some(place))?;
            if block.len() <= SEGMENT_BYTES {
                return Ok(Some(block));
            }
        }
        self.others.extend(tags.maker_note_place().map(|_| MOVED_MAKER_NOTE));
        write_exif(tags, None).map(Some)
    }

    /// The names of all that is still here.
    pub fn into_names(self) -> Vec<&'static str> {
        let mut names = self.others;
        names.extend(self.png_chunks.iter().map(|chunk| chunk.2));
        names.extend(self.tiff_tags.iter().map(|tag| tag.2));
        names.extend(self.colour_profile.map(|_| "colour profile"));
        names.extend(self.exif.map(|_| "EXIF"));
        names.extend(self.xmp.map(|_| "XMP"));
        names.extend(self.stack_axes.first().map(|_| "the array's shape"));
        names.extend(self.iptc.map(|_| "IPTC"));
        names.extend(self.comments.first().map(|_| "comment"));
        names.extend(
            self.resolution
                .filter(|it| it.unit != Unit::None || it.values() != [1.0; 2])
                .map(|_| "resolution"),
        );
        names.extend(self.premultiplied.then_some("mark that alpha is premultiplied"));
        names
    }
}
