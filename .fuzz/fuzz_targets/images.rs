//! Any file gives a mask or an error.

#![no_main]

use gridwright::mask::Reader;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let reader = Reader::new().max_cells(1 << 16).common(true).all_bands(data.len() % 2 == 1);
    let mut stack = if data.len().is_multiple_of(3) { reader.edges(true) } else { reader }.stack();
    if stack.add_bytes(data, |_| false).is_ok() {
        let mask = stack.finish(|| false).unwrap().mask;
        assert!(mask.width() > 0 && mask.height() > 0);
    }
});
