//! The judges' grids and cascade boards: rows of one character a cell.
//!
//! `symbols` lists the ASCII character of each cell value in turn, starting with that of 0.

use super::text::{Text, quote};
use crate::Result;
use crate::cascade::Board;
use crate::mask::{Mask, MaskBuilder};

pub const DIGITS: &str = "0123456789";
/// The two ways to write an empty cell of a cascade, and its 61 colours.
const ANY: &str = ".0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const DEFAULT_K: usize = 4;

/// A board, and the symbols that it was written in.
#[derive(Clone)]
pub struct Cascade {
    pub board: Board,
    pub symbols: String,
}

impl Cascade {
    pub fn rows(&self) -> Vec<String> {
        rows(&self.board, &self.symbols).lines().map(Into::into).collect()
    }
}

/// Reads rows of digits, letters and dots. K is `k`, else that of a first line `N K`, else 4.
pub fn read_cascade(text: &Text, k: Option<usize>) -> Result<Cascade> {
    let first = text.lines().next().ok_or_else(|| text.missing("the rows of a board"))?;
    let has_header = first.starts_with(|c: char| c.is_ascii_digit())
        && first.split_whitespace().take(3).count() == 2;
    let (mut rows, (start, height), k): (Box<dyn Iterator<Item = _>>, _, _) = if has_header {
        let (rows, [height, (k_word, stated_k)]) = read_header(text, ["N", "K"])?;
        if k.is_none() && stated_k == 0 {
            return Err(text.error(k_word, "K must be at least 1"));
        }
        (Box::new(rows), height, k.unwrap_or(stated_k))
    } else {
        (Box::new(text.lines()), (first, text.lines().count()), k.unwrap_or(DEFAULT_K))
    };
    let top = rows.next().ok_or_else(|| text.missing(&format!("row 1 of {height}")))?;
    let width = top.len();
    Board::check_size(width, height).map_err(|error| text.locate(start, error))?;
    let mut cells = read_cells(text, &mut [top].into_iter().chain(rows), width, height, ANY)?;
    let symbols = renumber(&mut cells);
    Ok(Cascade { board: Board::from_bytes(width, height, k, &cells)?, symbols })
}

/// Turns places in [`ANY`] into the lowest values, since a board pays for each bit of its highest.
/// Returns their symbols.
fn renumber(cells: &mut [u8]) -> String {
    let mut used = [false; 256];
    cells.iter().for_each(|&cell| used[usize::from(cell)] = true);
    let (has_dot, has_zero, has_letter) =
        (used[0], used[1], used[1 + DIGITS.len()..].contains(&true));
    let mut symbols = String::from(if !has_dot && (has_zero || !has_letter) { '0' } else { '.' });
    let mut values = [0; 256];
    for (place, symbol) in ANY.char_indices().skip(2).filter(|&(place, _)| used[place]) {
        values[place] = symbols.len() as u8;
        symbols.push(symbol);
    }
    cells.iter_mut().for_each(|cell| *cell = values[usize::from(*cell)]);
    symbols
}

/// Reads Mooyo Mooyo's input: `N K`, then N rows of digits.
pub fn read_mooyo(text: &Text) -> Result<Board> {
    let (mut rows, [(n_word, height), (k_word, k)]) = read_header(text, ["N", "K"])?;
    let width = rows.clone().next().map_or(1, |row| row.chars().count());
    Board::check_size(width, height).map_err(|error| text.locate(n_word, error))?;
    let cells = read_cells(text, &mut rows, width, height, DIGITS)?;
    Board::from_bytes(width, height, k, &cells).map_err(|error| text.locate(k_word, error))
}

/// Reads a board that has no header.
pub fn read_bare(text: &Text, symbols: &str, k: usize) -> Result<Board> {
    let first = text.lines().next().ok_or_else(|| text.missing(&format!("rows of {symbols}")))?;
    let (width, height) = (first.chars().count(), text.lines().count());
    let cells = read_cells(text, &mut text.lines(), width, height, symbols)?;
    Board::from_bytes(width, height, k, &cells)
}

/// Reads `n m`, then n rows of m cells.
pub fn read_mask(text: &Text, symbols: &str) -> Result<Mask> {
    let (mut rows, [(n_word, height), (_, width)]) = read_header(text, ["n", "m"])?;
    if width == 0 || height == 0 {
        return Err(text.error(n_word, "n and m must be at least 1"));
    }
    MaskBuilder::new(width).check_height(height).map_err(|error| text.locate(n_word, error))?;
    Mask::from_bytes(width, height, &read_cells(text, &mut rows, width, height, symbols)?)
}

/// A number with the word that spelt it.
type Number<'a> = (&'a str, usize);

/// Reads a first line of two numbers, and returns the rows after it.
fn read_header<'a>(
    text: &'a Text,
    [first, second]: [&str; 2],
) -> Result<(impl Iterator<Item = &'a str> + Clone + use<'a>, [Number<'a>; 2])> {
    let both = format!("{first} and {second}");
    let mut lines = text.lines();
    let header = lines.next().ok_or_else(|| text.missing(&format!("a line with {both}")))?;
    let mut words = header.split_whitespace();
    let mut number = |name| -> Result<Number> {
        let word = words.next();
        let word =
            word.ok_or_else(|| text.error(header, format!("expected {both} on this line")))?;
        Ok((word, usize::try_from(text.number(Some(word), name)?).unwrap_or(usize::MAX)))
    };
    let numbers = [number(first)?, number(second)?];
    text.expect_end(words.next(), &both)?;
    Ok((lines.skip_while(|line| line.is_empty()), numbers))
}

/// Reads `height` rows, which must be the last.
fn read_cells<'a>(
    text: &Text,
    rows: &mut impl Iterator<Item = &'a str>,
    width: usize,
    height: usize,
    symbols: &str,
) -> Result<Vec<u8>> {
    const UNKNOWN: u8 = u8::MAX;
    let mut values = [UNKNOWN; 256];
    symbols.bytes().zip(0..).for_each(|(symbol, value)| values[usize::from(symbol)] = value);
    let mut cells = Vec::new();
    for y in 1..=height {
        let row = rows.next().ok_or_else(|| text.missing(&format!("row {y} of {height}")))?;
        let start = cells.len();
        crate::memory::reserve(&mut cells, row.len())?;
        cells.extend(row.bytes().map(|byte| values[usize::from(byte)]));
        if let Some(at) = memchr::memchr(UNKNOWN, &cells[start..]) {
            let found = quote(&row[at..].chars().take(1).collect::<String>());
            let expected = match symbols {
                ANY => "a digit, a letter or a dot".into(),
                _ => format!("one of {symbols}"),
            };
            return Err(text.error(&row[at..], format!("expected {expected}; found {found}")));
        }
        if row.len() != width {
            return Err(text.error(row, format!("this row has {} cells, not {width}", row.len())));
        }
    }
    text.expect_end(rows.find(|line| !line.is_empty()), &format!("the {height} rows announced"))?;
    Ok(cells)
}

/// The board's rows, each ending a line.
pub fn rows(board: &Board, symbols: &str) -> String {
    let mut text = String::with_capacity((board.width() + 1) * board.height());
    for row in board.to_bytes().chunks(board.width()) {
        text.extend(row.iter().map(|&cell| symbol(symbols, cell)));
        text.push('\n');
    }
    text
}

/// What [`read_mask`] reads.
pub fn mask_text(mask: &Mask, symbols: &str) -> String {
    let mut text = format!("{} {}\n", mask.height(), mask.width());
    for y in 0..mask.height() {
        text.extend((0..mask.width()).map(|x| symbol(symbols, mask.is_free(x, y).into())));
        text.push('\n');
    }
    text
}

pub fn symbol(symbols: &str, cell: u8) -> char {
    symbols.as_bytes()[usize::from(cell)].into()
}
