//! ips's links: `/simu/pe.html?FIELD_MOVES_UNUSED_GOAL`.

use super::base64::Base64;
use super::error::{Parsed, refuse, unexpected};
use super::moves::{self, NO_PAIR, NOT_PLACED, NoMove};
use super::replay::{Move, Replay};
use super::rows;
use super::stack::Stack;
use super::url::{self, Address};
use crate::formats::text::quote;
use crate::puyo::Field;

const DIGITS: Base64 = Base64(['.', '-']);
/// A garbage drop is written as a pair whose axis has a sixth colour.
const GARBAGE_AXIS: u8 = 5;

pub fn read(Address { path, query }: Address) -> Parsed<Replay> {
    if !matches!(path, "simu/pe.html" | "simu/ps.html" | "simu/pn.html") {
        return refuse(path, "expected a link to simu/pe.html, ps.html or pn.html");
    }
    // Sites that pass a link on may add parameters of their own.
    let (field, rest) = url::split(url::split(query, '&').0, '_');
    let (moves, rest) = url::split(rest, '_');
    let goal = url::split(rest, '_').1;
    let mut replay = match url::first_symbol(field) {
        Some(('~', cells)) => read_plain(cells)?,
        _ => DIGITS.unpack(field)?,
    };
    DIGITS.read_moves(moves, &mut replay, decode)?;
    if !goal.is_empty() {
        replay.notes.push(format!("the puzzle's goal, {}, was left unread", quote(goal)));
    }
    Ok(replay)
}

/// One character a cell. A dot, or the end, fills the row that is open, or stands for an empty one.
fn read_plain(cells: &str) -> Parsed<'_, Replay> {
    let mut stack = Stack::new();
    let mut in_piece = 0_usize;
    for (at, symbol) in url::symbols(cells).chain([(&cells[cells.len()..], '.')]) {
        let code = match (symbol, rows::code(symbol)) {
            ('.', _) => {
                let full = in_piece.max(1).next_multiple_of(Field::WIDTH);
                (std::mem::take(&mut in_piece)..full).try_for_each(|_| stack.push(at, 0))?;
                continue;
            }
            ('0'..='6', _) => symbol as u8 - b'0',
            ('j' | 'J', _) => 6,
            ('a'..='z' | 'A'..='Z', Some(code)) => code,
            _ => return unexpected(at, "a cell, 0 to 6 or one of rgbypoj", symbol),
        };
        stack.push(at, code)?;
        in_piece += 1;
    }
    Ok(stack.finish())
}

/// Each digit holds two numbers: twice one, and twelve times the other.
fn decode(colors: u8, place: u8) -> Result<Move, NoMove> {
    let (axis, child) = (colors % 12 / 2, colors / 12);
    if colors % 2 == 1 {
        return Err(NO_PAIR);
    }
    if axis == GARBAGE_AXIS {
        return Ok(Move::Garbage { rows: child, extra: place });
    }
    let pair = moves::pair(axis, child)?;
    if place % 2 == 1 {
        return Err(NOT_PLACED);
    }
    Ok(Move::Pair(pair, moves::placement(place % 12 / 2, place / 12)?))
}

pub fn write(replay: &Replay) -> String {
    let mut link = format!("https://ips.karou.jp/simu/pe.html?{}_", DIGITS.pack(replay.field()));
    for &played in &replay.moves {
        let values = match played {
            Move::Pair(pair, placement) => {
                let [axis, child, column, rotation] = moves::numbers(pair, placement);
                [2 * axis + 12 * child, 2 * column + 12 * rotation]
            }
            Move::Garbage { rows, extra } => [2 * GARBAGE_AXIS + 12 * rows, extra],
        };
        link.extend(values.map(|value| DIGITS.digit(value)));
    }
    link.trim_end_matches('_').into()
}
