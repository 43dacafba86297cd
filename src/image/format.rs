//! Tells a file's format from its first bytes.

use crate::{Error, Result};

/// An image format that is read and written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say all")]
pub enum Format {
    Png,
    Tiff,
    Jpeg,
    WebP,
    Netpbm,
    Npy,
}

const IMAGE: &str = "convert it, as with `magick IN out.png`, or pass its array from Python";
const RASTER: &str =
    "convert it, as with `gdal_translate IN out.tif`, or pass its array from Python";
const VIDEO: &str = "pipe its frames in as one stack, from `ffmpeg -i IN -r 1 -pix_fmt rgb24 -c:v png -f image2pipe -`";
const VECTOR: &str = "convert its polygons, as with `ogr2ogr out.geojson IN`";
const ARCHIVE: &str = "unpack it, or pass its array from Python";

/// Formats that are not read: the bytes at an offset, a name, and a way on. The first match holds.
const OTHERS: &[(usize, &[u8], &str, &str)] = &[
    (0, b"GIF87a", "a GIF", IMAGE),
    (0, b"GIF89a", "a GIF", IMAGE),
    (4, b"ftypavi", "an AVIF image", IMAGE),
    (4, b"ftyphe", "a HEIC image", IMAGE),
    (4, b"ftypmif1", "a HEIC or AVIF image", IMAGE),
    (4, b"ftypmsf1", "a HEIC or AVIF image", IMAGE),
    (0, b"\0\0\0\x0cjP  ", "a JPEG 2000 image", RASTER),
    (0, b"\xff\x4f\xff\x51", "a JPEG 2000 image", RASTER),
    (0, b"\0\0\0\x0cJXL ", "a JPEG XL image", IMAGE),
    (0, b"\xff\x0a", "a JPEG XL image", IMAGE),
    (
        0,
        b"SIMPLE  =",
        "a FITS file",
        "pass its array from Python, as from `astropy.io.fits.getdata`",
    ),
    (0, b"Lerc2 ", "a LERC raster", RASTER),
    (0, b"CntZImage ", "a LERC raster", RASTER),
    (0, b"\x89HDF", "an HDF5 or NetCDF file", RASTER),
    (0, b"CDF\x01", "a NetCDF file", RASTER),
    (0, b"CDF\x02", "a NetCDF file", RASTER),
    (0, b"v/1\x01", "an OpenEXR image", IMAGE),
    (0, b"8BPS\0", "a Photoshop file", IMAGE),
    (128, b"DICM\x02", "a DICOM file", IMAGE),
    (0, b"%PDF-", "a PDF", IMAGE),
    (4, b"ftyp", "a video (MP4 or QuickTime)", VIDEO),
    (0, b"\x1a\x45\xdf\xa3", "a video (Matroska or WebM)", VIDEO),
    (8, b"AVI LIST", "a video (AVI)", VIDEO),
    (0, b"\0\0\x01\xba", "a video (MPEG)", VIDEO),
    (0, b"YUV4MPEG2 ", "a video (Y4M)", VIDEO),
    (0, b"FLV\x01", "a video (FLV)", VIDEO),
    (0, b"\0\0\x27\x0a\0\0\0\0", "a shapefile", VECTOR),
    (0, b"SQLite format 3\0", "a GeoPackage or SQLite database", VECTOR),
    (0, b"fgb\x03fgb", "a FlatGeobuf file", VECTOR),
    (0, b"PAR1\x15", "a Parquet file", VECTOR),
    (0, b"<?xml ", "XML, such as KML, GML or SVG", VECTOR),
    (0, b"PK\x03\x04", "a zip archive, such as .npz or .xlsx", ARCHIVE),
    (0, b"\x1f\x8b", "compressed with gzip", ARCHIVE),
];

impl Format {
    /// Of a file that starts with these bytes. `None` stands for text.
    pub(crate) fn of(start: &[u8]) -> Result<Option<Self>> {
        let is_here = |at, magic| start.get(at..).is_some_and(|rest| rest.starts_with(magic));
        let opens_a_line = |key| start.split(|&it| it == b'\n').any(|line| line.starts_with(key));
        let other = |name: &str, way_on: &str| {
            Err(Error::invalid(format!("this is {name}, which is not read; {way_on}")))
        };
        Ok(Some(match start[..] {
            [0x89, b'P', b'N', b'G', ..] => Self::Png,
            [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Self::Tiff,
            [0xff, 0xd8, 0xff, ..] => Self::Jpeg,
            [b'R', b'I', b'F', b'F', ..] if is_here(8, b"WEBP") => Self::WebP,
            [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => Self::Npy,
            // A byte-order mark declares text, whatever follows.
            [0xef, 0xbb, 0xbf, ..] => return Ok(None),
            // P1 P2 P3 may name the columns of a table.
            [b'P', b'1'..=b'7', _, b'P', ..] => return Ok(None),
            [b'P', b'1'..=b'7', b' ' | b'\t'..=b'\r' | b'#', ..] => Self::Netpbm,
            [b'P', b'F' | b'f', b'\n', b'1'..=b'9', ..] => return other("a PFM image", IMAGE),
            [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..] => return other("a BMP image", IMAGE),
            _ if [&b"image:"[..], b"resolution:", b"origin:"].into_iter().all(opens_a_line) => {
                return other("the YAML of a ROS map", "give the image that it names");
            }
            _ => {
                let found = OTHERS.iter().find(|other| is_here(other.0, other.1));
                return found.map_or(Ok(None), |(.., name, way_on)| other(name, way_on));
            }
        }))
    }

    /// The format that a file name's ending such as `jpg` stands for, in any case.
    pub fn from_extension(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "png" => Some(Self::Png),
            "tif" | "tiff" => Some(Self::Tiff),
            "jpg" | "jpeg" => Some(Self::Jpeg),
            "webp" => Some(Self::WebP),
            "pbm" | "pgm" | "ppm" | "pam" | "pnm" => Some(Self::Netpbm),
            "npy" => Some(Self::Npy),
            _ => None,
        }
    }
}
