//! puyop's links: `/s/FIELD_MOVES`.

use super::link::{self, Address, Base64, NOT_PLACED, NoMove};
use super::replay::Move;
use super::stack::Stack;
use super::{Reading, Replay, fault};

const DIGITS: Base64 = Base64(['[', ']']);
/// `U`, as the second digit of a move.
const GARBAGE_DROP: u8 = 56;

pub fn read(Address { path, .. }: Address) -> Reading<Replay> {
    let ("s", record) = link::split(path, '/') else {
        return fault(path, "expected a link to a field, whose path starts with /s/");
    };
    let (field, moves) = link::split(record, '_');
    let mut replay = match link::first_symbol(field) {
        Some(('=', cells)) => read_decimal(cells)?,
        _ => DIGITS.unpack(field)?,
    };
    DIGITS.read_moves(moves, &mut replay, decode)?;
    Ok(replay)
}

fn read_decimal(cells: &str) -> Reading<'_, Replay> {
    let mut stack = Stack::new();
    for (at, symbol) in link::symbols(cells) {
        match symbol {
            '0'..='6' => stack.push(at, symbol as u8 - b'0')?,
            _ => return link::unexpected(at, "a cell, 0 to 6", symbol),
        }
    }
    Ok(stack.finish())
}

/// Of a move's twelve bits, the low seven are the pair and the high five its place.
fn decode(low: u8, high: u8) -> Result<Move, NoMove> {
    if high == GARBAGE_DROP {
        return Err(NoMove::StopAt("a garbage drop"));
    }
    let (colors, place) = (low + 64 * (high % 2), high / 2);
    let pair = link::pair(colors / 5, colors % 5)?;
    if high == 0 {
        return Err(NOT_PLACED);
    }
    Ok(Move::Pair(pair, link::placement((place / 4).wrapping_sub(1), place % 4)?))
}

pub fn write(replay: &Replay) -> String {
    let mut link = format!("https://www.puyop.com/s/{}_", DIGITS.pack(replay.field()));
    for &played in &replay.moves {
        let Move::Pair(pair, placement) = played else { break };
        let [axis, child, column, rotation] = link::numbers(pair, placement);
        let values = [5 * axis + child, 2 * (4 * (column + 1) + rotation)];
        link.extend(values.map(|value| DIGITS.digit(value)));
    }
    link.trim_end_matches('_').into()
}
