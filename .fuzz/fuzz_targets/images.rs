//! Any file gives a mask or an error, and a lossless crop has the size of its box.

#![no_main]

use std::io::Cursor;

use gridwright_fuzz::formats::mask::image::{Format, Image, crop};
use gridwright_fuzz::formats::mask::{Options, Source, read};

const FORMATS: [Format; 3] = [Format::Png, Format::Tiff, Format::Netpbm];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let options = Options { max_cells: 1 << 16, stack: true, ..Options::default() };
    let mut source = Source::pipe(Cursor::new(data.to_vec()));
    let Ok(Some(_)) = Format::of(&mut source) else { return };
    let Ok(reading) = read(&mut source, &options, &mut |_| false) else { return };
    let Some(part) = reading.mask.largest_rectangle() else { return };

    let mut image = Image::open(&mut source, options.max_cells).unwrap();
    let mut cropped = Cursor::new(Vec::new());
    if crop(&mut image, part, FORMATS[data.len() % 3], &mut cropped).is_ok() {
        cropped.set_position(0);
        let mask = read(&mut Source::pipe(cropped), &options, &mut |_| false).unwrap().mask;
        assert_eq!((mask.width(), mask.height()), (part.width, part.height));
    }
});
