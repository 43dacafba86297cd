//! The rounds of a cascade.

use crate::cascade::Board;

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
}
