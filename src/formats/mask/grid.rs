//! Grids of 0 and 1: JSON rows, or a table as pasted from the problem's statement.

use crate::formats::text::{Text, quote};
use crate::mask::{Mask, MaskBuilder};
use crate::{Error, Result};

pub fn read(text: &Text) -> Result<Mask> {
    let mut rows = Rows { text, builder: None, cells: Vec::new() };
    match text.as_str().trim_start().strip_prefix('[') {
        Some(rest) => read_json(text, rest, &mut rows)?,
        None => read_table(text, &mut rows)?,
    }
    rows.builder.map(MaskBuilder::finish).ok_or_else(|| text.missing("rows of 0 and 1"))
}

struct Rows<'a> {
    text: &'a Text,
    builder: Option<MaskBuilder>,
    /// The row being read.
    cells: Vec<u8>,
}

impl Rows<'_> {
    fn end_row(&mut self, row: &str) -> Result<()> {
        let builder = self.builder.get_or_insert_with(|| MaskBuilder::new(self.cells.len()));
        builder.push_row(&self.cells).map_err(|error| self.text.locate(row, error))?;
        self.cells.clear();
        Ok(())
    }
}

fn unexpected(text: &Text, rest: &str, wanted: &str) -> Error {
    match rest.lines().next() {
        Some(found) => text.error(rest, format!("expected {wanted}; found {}", quote(found))),
        None => text.missing(wanted),
    }
}

/// Reads what follows the outer `[`.
fn read_json(text: &Text, mut rest: &str, rows: &mut Rows) -> Result<()> {
    loop {
        let row = rest.trim_start();
        rest = row.strip_prefix('[').ok_or_else(|| unexpected(text, row, "[ to open a row"))?;
        let mut more = true;
        while more {
            rest = take_compact_cells(rest, &mut rows.cells).trim_start();
            let cell = rest.strip_prefix(['0', '1']);
            let cell = cell.ok_or_else(|| unexpected(text, rest, "0 or 1"))?;
            rows.cells.push(rest.as_bytes()[0] & 1);
            (more, rest) = after_item(text, cell)?;
        }
        rows.end_row(row)?;
        (more, rest) = after_item(text, rest)?;
        if !more {
            return text.expect_end(rest.split_whitespace().next(), "the closing ]");
        }
    }
}

/// Reads `,` or `]`, and says whether the list goes on.
fn after_item<'a>(text: &Text, rest: &'a str) -> Result<(bool, &'a str)> {
    let rest = rest.trim_start();
    let after = rest.strip_prefix([',', ']']).ok_or_else(|| unexpected(text, rest, ", or ]"))?;
    Ok((rest.starts_with(','), after))
}

/// Takes `0,1,1,` or `0, 1, 1, ` sixteen cells at a time, for as long as it runs.
fn take_compact_cells<'a>(rest: &'a str, cells: &mut Vec<u8>) -> &'a str {
    fn take<const N: usize>(bytes: &[u8], pattern: [u8; N], cells: &mut Vec<u8>) -> usize {
        let mut taken = 0;
        for block in bytes.as_chunks::<N>().0.as_chunks::<16>().0 {
            let wrong = block.iter().fold(0, |wrong, cell| {
                (1..N).fold(wrong | cell[0] & !1 ^ pattern[0], |wrong, i| {
                    wrong | cell[i] ^ pattern[i]
                })
            });
            if wrong != 0 {
                break;
            }
            cells.extend(block.map(|cell| cell[0] & 1));
            taken += 16 * N;
        }
        taken
    }
    let rest = &rest[take(rest.as_bytes(), *b"0,", cells)..];
    &rest[take(rest.as_bytes(), *b"0, ", cells)..]
}

fn read_table(text: &Text, rows: &mut Rows) -> Result<()> {
    let mut lines = text.lines().peekable();
    let width = lines.clone().nth(1).map_or(0, |row| row.split_whitespace().count());
    let column_numbers = (1..=width).map(|x| x.to_string());
    lines.next_if(|line| width > 1 && line.split_whitespace().eq(column_numbers));
    for line in lines {
        for word in line.split_whitespace() {
            rows.cells.push(match word {
                "0" => 0,
                "1" => 1,
                _ => return Err(unexpected(text, word, "0 or 1")),
            });
        }
        rows.end_row(line)?;
    }
    Ok(())
}
