//! Images and arrays, decoded a row at a time.

mod crop;
mod cut;
mod decoder;
mod dtype;
mod errors;
mod format;
pub mod geo;
mod iptc;
mod jpeg;
pub mod layout;
mod level;
mod metadata;
mod netpbm;
mod npy;
mod orientation;
mod pages;
mod pixels;
mod png;
mod preview;
mod reframe;
pub mod source;
mod tags;
mod tiff;
mod webp;
pub mod xml;
mod xmp;

pub use crop::crop;
pub use cut::Region;
pub use decoder::Options;
pub use dtype::Dtype;
pub use errors::{cut_off, read_error};
pub use format::Format;
pub use level::Level;
pub use pages::{Image, check_same_size};
pub use tiff::mask_file;

use self::source::{Source, Stoppable, Watch};
use crate::Result;
use crate::base::pace::Progress;

/// Reads the first page's header, and hands the image to `work`.
pub fn open<T>(
    source: &mut dyn Source,
    format: Format,
    options: Options,
    progress: Progress,
    work: impl FnOnce(Image) -> Result<T>,
) -> Result<T> {
    source.rewind()?;
    let watch = Watch::new(progress);
    let progress = &|share| watch.tell(share);
    let source = &mut Stoppable { source, stop: &|| watch.ask() };
    let opened = match format {
        Format::Png => png::open(source, options),
        Format::Tiff => tiff::open(source, options),
        Format::Jpeg => jpeg::open(source, options),
        Format::WebP => webp::open(source, options),
        Format::Netpbm => netpbm::open(source, options.max_cells),
        Format::Npy => npy::open(source, options.max_cells),
    };
    let done =
        opened.and_then(|(header, decoder)| work(Image::new(format, header, decoder, progress)));
    // A decoder may word the source's refusal as damage.
    watch.check().and(done)
}
