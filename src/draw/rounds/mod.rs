//! The rounds of a cascade.

mod animation;
mod font;
mod strip;
mod svg;

use crate::Result;
use crate::cascade::Board;
use crate::formats::board;
use crate::puyo::{Field, LETTERS};
pub use strip::{Panel, Strip};

/// One board as SVG. `symbols` lists the character of each cell value in turn.
pub fn board_svg(board: &Board, symbols: &str) -> Result<String> {
    Strip::check_sides(board)?;
    let frame = Frame::of(board, |cell| board::symbol(symbols, cell));
    Ok(Strip::single(frame, false).svg())
}

/// One field as SVG.
pub fn field_svg(field: &Field) -> String {
    Strip::single(Frame::of_field(field, |_, _| false), true).svg()
}

/// A board as it stands before a round. Cells run a row at a time, top first.
pub struct Frame {
    pub width: usize,
    /// `.` and `0` are empty.
    pub symbols: Vec<char>,
    pub popping: Vec<bool>,
}

impl Frame {
    /// `symbol` gives the character for a cell's value.
    pub fn of(board: &Board, symbol: impl Fn(u8) -> char) -> Self {
        let symbols = board.to_bytes().into_iter().map(symbol).collect();
        Self { width: board.width(), symbols, popping: board.popping() }
    }

    /// All 13 rows. `pops` takes a column, and a row from the floor.
    pub fn of_field(field: &Field, pops: impl Fn(usize, usize) -> bool) -> Self {
        let symbols = field.to_bytes().map(|code| board::symbol(LETTERS, code)).into();
        let cells = (0..Field::HEIGHT).rev().flat_map(|y| (0..Field::WIDTH).map(move |x| (x, y)));
        Self { width: Field::WIDTH, symbols, popping: cells.map(|(x, y)| pops(x, y)).collect() }
    }

    pub fn height(&self) -> usize {
        self.symbols.len() / self.width
    }

    /// Drops the empty rows at the top, but keeps one row.
    pub fn cropped(mut self) -> Self {
        let first = self.symbols.iter().position(|&symbol| !is_empty(symbol));
        let start = first.unwrap_or(self.symbols.len() - 1) / self.width * self.width;
        self.symbols.drain(..start);
        self.popping.drain(..start);
        self
    }

    /// The column, row and symbol of each cell that is not empty, and whether it pops.
    fn pieces(&self) -> impl Iterator<Item = (usize, usize, char, bool)> {
        let cells = self.symbols.iter().zip(&self.popping).enumerate();
        cells
            .filter(|&(_, (&symbol, _))| !is_empty(symbol))
            .map(|(at, (&symbol, &pops))| (at % self.width, at / self.width, symbol, pops))
    }

    /// A line a row and three characters a cell, with the popping cells in brackets.
    pub fn terminal(&self, colour: bool) -> String {
        let cell = |(&symbol, &pops): (&char, &bool)| {
            let plain = if pops { format!("[{symbol}]") } else { format!(" {symbol} ") };
            if !colour {
                return plain;
            }
            let reverse = if pops { ";1;7" } else { "" };
            format!("\x1b[{}{reverse}m{plain}\x1b[0m", ansi_style(symbol))
        };
        let cells: Vec<_> = self.symbols.iter().zip(&self.popping).map(cell).collect();
        cells.chunks(self.width).map(|row| row.concat().trim_end().to_owned() + "\n").collect()
    }
}

fn is_empty(symbol: char) -> bool {
    matches!(symbol, '.' | '0')
}

/// The initials of colours get their own; other symbols take turns.
fn ansi_style(symbol: char) -> u8 {
    const FAINT: u8 = 2;
    const PLAIN: u8 = 39;
    const TURNS: [u8; 12] = [96, 31, 32, 33, 34, 35, 36, 91, 92, 93, 94, 95];
    match symbol {
        _ if is_empty(symbol) => FAINT,
        'R' => 31,
        'G' => 32,
        'Y' => 33,
        'B' => 34,
        'P' => 35,
        'O' => PLAIN,
        _ if symbol.is_alphanumeric() => TURNS[symbol as usize % TURNS.len()],
        _ => PLAIN,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn popping_cells_stand_out_with_and_without_colour() {
        let board = Board::from_bytes(2, 3, 2, &[0, 0, 1, 0, 1, 2]).unwrap();
        let frame = Frame::of(&board, |cell| ['.', 'R', 'G'][usize::from(cell)]).cropped();
        assert_eq!(frame.terminal(false), "[R] .\n[R] G\n");
        assert!(frame.terminal(true).ends_with("\x1b[31;1;7m[R]\x1b[0m\x1b[32m G \x1b[0m\n"));
    }

    #[test]
    fn one_board_or_field_is_drawn_with_its_symbols_as_text() {
        let board = Board::from_bytes(2, 1, 4, &[1, 2]).unwrap();
        let svg = board_svg(&board, ".a<").unwrap();
        assert!(svg.contains(">a</text>") && svg.contains(">&#60;</text>"), "{svg}");
        assert_eq!(field_svg(&"RRO...".parse().unwrap()).matches("<use").count(), 3);
    }
}
