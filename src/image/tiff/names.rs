//! The numbers of tags, and of their values.

pub use crate::image::metadata::{COLOUR_PROFILE, XMP};

pub const SUBFILE_TYPE: u16 = 254;
pub const WIDTH: u16 = 256;
pub const HEIGHT: u16 = 257;
pub const BITS: u16 = 258;
pub const COMPRESSION: u16 = 259;
pub const PHOTOMETRIC: u16 = 262;
pub const FILL_ORDER: u16 = 266;
pub const DESCRIPTION: u16 = 270;
pub const CAMERA_MAKE: u16 = 271;
pub const STRIP_OFFSETS: u16 = 273;
pub const SAMPLES: u16 = 277;
pub const STRIP_ROWS: u16 = 278;
pub const STRIP_LENGTHS: u16 = 279;
pub const PLANAR: u16 = 284;
pub const PREDICTOR: u16 = 317;
pub const COLOUR_MAP: u16 = 320;
pub const TILE_WIDTH: u16 = 322;
pub const TILE_HEIGHT: u16 = 323;
pub const TILE_OFFSETS: u16 = 324;
pub const TILE_LENGTHS: u16 = 325;
pub const SUB_DIRECTORIES: u16 = 330;
pub const EXTRA_SAMPLES: u16 = 338;
pub const SAMPLE_FORMAT: u16 = 339;
pub const JPEG_TABLES: u16 = 347;
pub const IMAGE_DEPTH: u16 = 32997;
pub const TILE_DEPTH: u16 = 32998;
/// MetaMorph's, with a value for each plane.
pub const PLANE_DATES: u16 = 33629;

// Bits of the subfile type.
pub const REDUCED: u64 = 1;
pub const MASK: u64 = 4;

// Colour models.
pub const WHITE_IS_ZERO: u64 = 0;
pub const BLACK_IS_ZERO: u64 = 1;
pub const RGB: u64 = 2;
pub const PALETTE: u64 = 3;
pub const TRANSPARENCY_MASK: u64 = 4;
pub const Y_CB_CR: u64 = 6;

// Compression methods.
pub const UNCOMPRESSED: u64 = 1;
pub const GROUP_4: u64 = 4;
pub const LZW: u64 = 5;
pub const JPEG: u64 = 7;
pub const DEFLATE: u64 = 8;
pub const PACKBITS: u64 = 32773;
pub const OLD_DEFLATE: u64 = 32946;
pub const ZSTANDARD: u64 = 50000;

// Predictors.
pub const HORIZONTAL_PREDICTOR: u64 = 2;
pub const FLOAT_PREDICTOR: u64 = 3;

// Extra samples.
pub const PREMULTIPLIED_ALPHA: u16 = 1;
pub const STRAIGHT_ALPHA: u16 = 2;

/// In the order of their sample formats, from 1.
pub const SAMPLE_LETTERS: [char; 3] = ['u', 'i', 'f'];
