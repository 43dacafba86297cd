//! Each round of a cascade.

use std::io::Write;

use crate::Result;
use crate::cascade::Board;
use crate::draw::rounds::Frame;
use crate::formats::board::symbol;
use crate::problems::plural;

const ROUNDS_SHOWN: usize = 20;
const ROWS_DRAWN: usize = 30;
const COLUMNS_DRAWN: usize = 26;

pub fn cascade(out: &mut dyn Write, board: &Board, symbols: &str, colour: bool) -> Result<()> {
    writeln!(
        out,
        "Cells of one colour that share a side form a group; a flood fill finds each.\n\
         In a round, all groups of {} or more pop at once. Only then does the rest fall.",
        board.k()
    )?;
    let picture = |board: &Board| {
        if board.width() > COLUMNS_DRAWN {
            return None;
        }
        let frame = Frame::of(board, |cell| symbol(symbols, cell)).cropped();
        (frame.height() <= ROWS_DRAWN).then(|| frame.terminal(colour))
    };
    let mut board = board.clone();
    match picture(&board) {
        Some(_) => writeln!(out, "Popping cells are in [brackets]. Empty rows are left out.\n")?,
        None => writeln!(
            out,
            "The board is drawn only within {ROWS_DRAWN} rows and {COLUMNS_DRAWN} columns.\n"
        )?,
    }
    let mut rounds = 0;
    let mut cleared = 0;
    while rounds < ROUNDS_SHOWN {
        let before = picture(&board);
        match board.step() {
            None => break,
            Some(0) => writeln!(out, "Nothing pops yet, and the floating cells fall.")?,
            Some(popped) => {
                rounds += 1;
                cleared += popped;
                writeln!(out, "Round {rounds} pops {}.", plural(popped, "cell"))?;
            }
        }
        if let Some(picture) = before {
            writeln!(out, "{picture}")?;
        }
    }
    let rest = board.run();
    if rest.rounds > 0 {
        let rounds = plural(rest.rounds, "more round");
        let cells = plural(rest.cleared, "cell");
        writeln!(out, "… and {rounds}, with {cells}.\n")?;
    }
    let rounds = plural(rounds + rest.rounds, "round");
    let cells = plural(cleared + rest.cleared, "cell");
    writeln!(out, "At rest after {rounds}, with {cells} gone.")?;
    Ok(write!(out, "{}", picture(&board).unwrap_or_default())?)
}
