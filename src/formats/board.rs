//! Cascade boards as rows of characters.

use std::io::{self, Write};

use super::text::{Text, quote};
use crate::Result;
use crate::cascade::Board;

/// Reads Mooyo Mooyo's input: `N K`, then N rows of digits.
pub fn read_mooyo(text: &Text) -> Result<Board> {
    let mut lines = text.lines();
    let header = lines.next().ok_or_else(|| text.missing("a line with N and K"))?;
    let mut words = header.split_whitespace();
    let n = text.number(words.next(), "N")?;
    let k_word = words.next().ok_or_else(|| text.error(header, "expected N and K on this line"))?;
    let k = text.number(Some(k_word), "K")?;
    text.expect_end(words.next(), "N and K")?;

    let mut rows = lines.skip_while(|line| line.is_empty()).peekable();
    let width = rows.peek().map_or(1, |row| row.chars().count());
    let height = usize::try_from(n).unwrap_or(usize::MAX);
    Board::check_size(width, height).map_err(|error| text.locate(header, error))?;
    let mut cells = Vec::new();
    for y in 1..=height {
        let row = rows.next().ok_or_else(|| text.missing(&format!("row {y} of {n}")))?;
        if let Some((at, found)) = row.match_indices(|c: char| !c.is_ascii_digit()).next() {
            return Err(text.error(&row[at..], format!("expected a digit; found {}", quote(found))));
        }
        if row.len() != width {
            let cause = format!("this row has {} cells, but the first has {width}", row.len());
            return Err(text.error(row, cause));
        }
        cells.extend(row.bytes().map(|digit| digit - b'0'));
    }
    text.expect_end(rows.find(|line| !line.is_empty()), &format!("the {n} rows announced"))?;
    Board::from_bytes(width, height, usize::try_from(k).unwrap_or(usize::MAX), &cells)
        .map_err(|error| text.locate(k_word, error))
}

/// Writes a board of up to nine colours as rows of digits.
pub fn write_digits(out: &mut dyn Write, board: &Board) -> io::Result<()> {
    let mut cells = board.to_bytes();
    cells.iter_mut().for_each(|cell| *cell += b'0');
    cells.chunks(board.width()).try_for_each(|row| {
        out.write_all(row)?;
        out.write_all(b"\n")
    })
}
