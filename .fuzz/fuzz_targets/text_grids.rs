//! Any text gives a mask or an error, and a table loses no line without counting it.

#![no_main]

use gridwright::mask::{Cells, Reader};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&flags, text)) = data.split_last() else { return };
    let pick = |shift: u8| usize::from(flags >> shift & 3);
    let header = [None, Some(true), None, Some(false)][pick(0)];
    let cells = [None, Some(Cells::Chars), None, Some(Cells::Numbers)][pick(2)];
    let free = [None, Some(" "), Some("1"), Some("é.")][pick(4)];
    let reader = header.into_iter().fold(Reader::new().max_cells(1 << 20), Reader::header);
    let reader = cells.into_iter().fold(reader, Reader::cells);
    let reader = free.into_iter().fold(reader, Reader::free);
    let Ok(reading) = reader.read(std::io::Cursor::new(text.to_vec())) else { return };
    assert!(reading.mask.width() > 0 && reading.mask.height() > 0);

    let is_table = |byte: &u8| byte.is_ascii() && !b"[{P\r\0".contains(byte);
    if text.iter().all(is_table) {
        let lines = text.split(|&byte| byte == b'\n');
        let filled = lines.filter(|line| line.iter().any(u8::is_ascii_alphanumeric)).count();
        assert!(reading.mask.height() + reading.skipped_lines >= filled);
    }
});
