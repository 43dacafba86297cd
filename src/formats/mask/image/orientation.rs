//! From the order in which pixels are stored to the one that a viewer shows.

use crate::Result;
use crate::mask::Mask;

/// The flips come after the transpose.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Orientation {
    transpose: bool,
    flip_x: bool,
    flip_y: bool,
}

impl Orientation {
    pub const TRANSPOSED: Self = Self { transpose: true, flip_x: false, flip_y: false };

    /// From the value of the Orientation tag, which EXIF and TIFF share.
    pub fn from_tag(value: u32) -> Self {
        Self {
            transpose: matches!(value, 5..=8),
            flip_x: matches!(value, 2 | 3 | 6 | 7),
            flip_y: matches!(value, 3 | 4 | 7 | 8),
        }
    }

    /// Viewers ignore EXIF that they cannot read, and so does this.
    pub fn from_exif(exif: &[u8]) -> Self {
        let read = exif::Reader::new().continue_on_error(true).read_raw(exif.into());
        let exif = read.or_else(|error| error.distill_partial_result(drop)).ok();
        let field = exif
            .as_ref()
            .and_then(|exif| exif.get_field(exif::Tag::Orientation, exif::In::PRIMARY));
        Self::from_tag(field.and_then(|field| field.value.get_uint(0)).unwrap_or(1))
    }

    pub fn turn_size(self, width: usize, height: usize) -> (usize, usize) {
        if self.transpose { (height, width) } else { (width, height) }
    }

    pub fn turn_point(self, x: usize, y: usize, upright_size: (usize, usize)) -> (usize, usize) {
        let ((x, y), (width, height)) = (self.turn_size(x, y), upright_size);
        (if self.flip_x { width - 1 - x } else { x }, if self.flip_y { height - 1 - y } else { y })
    }

    pub fn turn_mask(self, mask: Mask) -> Result<Mask> {
        if self == Self::default() {
            return Ok(mask);
        }
        mask.reoriented(self.transpose, self.flip_x, self.flip_y)
    }
}
