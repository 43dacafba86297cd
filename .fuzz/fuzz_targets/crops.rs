//! A crop can be read again, and has the size of its box. Pass `-close_fd_mask=3` for quiet.

#![no_main]

use gridwright::mask::Reader;

const NAMES: [&str; 6] = ["out.png", "out.tif", "out.pnm", "out.jpg", "out.webp", "out.npy"];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let reader = Reader::new().max_cells(1 << 16).common(true);
    let Ok(reading) = reader.read(std::io::Cursor::new(data.to_vec())) else { return };
    let Some(part) = reading.mask.largest_rectangle() else { return };

    let folder = tempfile::tempdir().unwrap();
    let input = folder.path().join("in");
    let output = folder.path().join(NAMES[data.len() % NAMES.len()]);
    std::fs::write(&input, data).unwrap();
    let words = ["gridwright", "rect", "--common", "--crop"].map(Into::into);
    if gridwright::cli::run(words.into_iter().chain([output.clone().into(), input.into()])) != 0 {
        return;
    }
    let crop = std::fs::read(&output).unwrap();
    if crop.starts_with(b"\x93NUMPY") {
        // A shape does not name its axes, so a narrow stack reads back as an image.
        let sides = format!("{}, {}", part.height, part.width);
        assert!(String::from_utf8_lossy(&crop[..128]).contains(&sides));
    } else {
        let mask = reader.open(output).unwrap().mask;
        assert_eq!((mask.width(), mask.height()), (part.width, part.height));
    }
});
