//! Any text gives a mask or an error, and a table loses no line without counting it.

#![no_main]

use std::io::Cursor;

use gridwright_fuzz::formats::mask::rule::ValueRule;
use gridwright_fuzz::formats::mask::{Cells, Options, Source, read};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&flags, text)) = data.split_last() else { return };
    let pick = |shift: u8| usize::from(flags >> shift & 3);
    let mut options = Options { max_cells: 1 << 20, ..Options::default() };
    options.header = [None, Some(true), None, Some(false)][pick(0)];
    options.cells = [None, Some(Cells::Chars), None, Some(Cells::Numbers)][pick(2)];
    options.rule.value =
        [None, Some(" "), Some("1"), Some("é.")][pick(4)].map(|list| ValueRule::Free(list.into()));
    let mut source = Source::pipe(Cursor::new(text.to_vec()));
    let Ok(reading) = read(&mut source, &options, &mut |_| false) else { return };
    assert!(reading.mask.width() > 0 && reading.mask.height() > 0);

    let is_table = |byte: &u8| byte.is_ascii() && !b"[{P\r\0".contains(byte);
    if text.iter().all(is_table) {
        let lines = text.split(|&byte| byte == b'\n');
        let filled = lines.filter(|line| line.iter().any(u8::is_ascii_alphanumeric)).count();
        assert!(reading.mask.height() + reading.skipped_lines >= filled);
    }
});
