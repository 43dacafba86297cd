//! Tells the sites' links apart, and holds what their formats share. Nothing is ever requested.

use super::replay::Move;
use super::stack::Stack;
use super::{Reading, Replay, fault, ips, nexus, puyop};
use crate::formats::text::quote;
use crate::puyo::{Color, Field, Pair, Placement, Rotation};

/// A simulator on the web whose links [`Replay::to_link`] writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Site {
    /// puyop.com. Its links are written with the moves before the first garbage drop.
    Puyop,
    /// ips.karou.jp. Its links hold every move.
    Ips,
    /// puyonexus.com. Its links hold no moves.
    Nexus,
}

/// A link after its host, without the fragment. The path has no slash at either end.
#[derive(Clone, Copy)]
pub struct Address<'a> {
    pub path: &'a str,
    pub query: &'a str,
}

type Reader = fn(Address) -> Reading<Replay>;

const HOSTS: [(&str, Reader); 6] = [
    ("puyop.com", puyop::read),
    ("ips.karou.jp", ips::read),
    ("ishikawapuyo.net", ips::read),
    ("puyonexus.com", nexus::read),
    ("puyonexus.net", nexus::read),
    ("inosendo.com", nexus::read),
];

pub fn is_link(text: &str) -> bool {
    let host = from_host(text);
    host.len() < text.len() || HOSTS.iter().any(|(name, _)| after(host, name).is_some())
}

pub fn read(link: &str) -> Reading<'_, Replay> {
    if let Some(end) = link.find(char::is_whitespace) {
        let extra = link[end..].trim_start();
        let hint = if is_link(extra) { "; --batch reads a link a line" } else { "" };
        return fault(extra, format!("unexpected {} after the link{hint}", quote(extra)));
    }
    let (place, query) = split(split(from_host(link), '#').0, '?');
    let (host, path) = split(place, '/');
    match HOSTS.iter().find(|(name, _)| name.eq_ignore_ascii_case(host)) {
        Some((_, read)) => read(Address { path: path.trim_matches('/'), query }),
        None => {
            let found = quote(host);
            fault(host, format!("expected a puyop, ips or Puyo Nexus link; found one to {found}"))
        }
    }
}

fn from_host(link: &str) -> &str {
    let rest = after(link, "https://").or(after(link, "http://")).unwrap_or(link);
    after(rest, "www.").unwrap_or(rest)
}

/// What follows `prefix`, which may be in either case.
fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// The parts around the first `separator`. Without one, the second is the empty slice at the end.
pub fn split(text: &str, separator: char) -> (&str, &str) {
    text.split_once(separator).unwrap_or((text, &text[text.len()..]))
}

/// The first character, percent-decoded, and the rest.
pub fn first_symbol(text: &str) -> Option<(char, &str)> {
    let digit = |at| char::from(*text.as_bytes().get(at)?).to_digit(16);
    let mut characters = text.chars();
    match characters.next()? {
        '%' => match digit(1).zip(digit(2)) {
            Some((high @ ..8, low)) => Some((char::from((16 * high + low) as u8), &text[3..])),
            _ => Some(('%', characters.as_str())),
        },
        symbol => Some((symbol, characters.as_str())),
    }
}

/// Each character, percent-decoded, after the text that starts with it.
pub fn symbols(mut text: &str) -> impl Iterator<Item = (&str, char)> {
    std::iter::from_fn(move || {
        let (symbol, rest) = first_symbol(text)?;
        Some((std::mem::replace(&mut text, rest), symbol))
    })
}

pub fn unexpected<'a, T>(at: &'a str, expected: &str, found: char) -> Reading<'a, T> {
    fault(at, format!("expected {expected}; found {}", quote(&found.to_string())))
}

/// Base 64 as `0-9a-zA-Z` and these two digits.
#[derive(Clone, Copy)]
pub struct Base64(pub [char; 2]);

impl Base64 {
    fn value(self, (at, symbol): (&str, char)) -> Reading<'_, u8> {
        match symbol {
            '0'..='9' => Ok(symbol as u8 - b'0'),
            'a'..='z' => Ok(symbol as u8 - b'a' + 10),
            'A'..='Z' => Ok(symbol as u8 - b'A' + 36),
            _ if self.0.contains(&symbol) => Ok(62 + u8::from(symbol == self.0[1])),
            _ => unexpected(at, "a letter or a digit", symbol),
        }
    }

    pub fn digit(self, value: u8) -> char {
        match value {
            ..10 => (b'0' + value).into(),
            10..36 => (b'a' + value - 10).into(),
            36..62 => (b'A' + value - 36).into(),
            _ => self.0[usize::from(value - 62)],
        }
    }

    /// Reads a field of two cells a digit, three bits each.
    pub fn unpack(self, digits: &str) -> Reading<'_, Replay> {
        let mut stack = Stack::new();
        for (at, symbol) in symbols(digits) {
            let value = self.value((at, symbol))?;
            for code in [value / 8, value % 8] {
                if code == 7 {
                    return unexpected(at, "a digit for two cells, each 0 to 6", symbol);
                }
                stack.push(at, code)?;
            }
        }
        Ok(stack.finish())
    }

    pub fn pack(self, field: Field) -> String {
        let cells = field.to_bytes();
        let values = cells.chunks(2).map(|two| 8 * two[0] + two[1]);
        values.skip_while(|&value| value == 0).map(|value| self.digit(value)).collect()
    }

    /// Adds moves of two digits each to `replay`, until they end or `decode` says to stop.
    pub fn read_moves<'a>(
        self,
        digits: &'a str,
        replay: &mut Replay,
        decode: fn(u8, u8) -> Result<Move, NoMove>,
    ) -> Reading<'a, ()> {
        let mut symbols = symbols(digits);
        while let Some(first @ (at, _)) = symbols.next() {
            let (number, first) = (replay.moves.len() + 1, self.value(first)?);
            let Some(second) = symbols.next() else {
                return fault(at, format!("move {number} is cut off"));
            };
            match decode(first, self.value(second)?) {
                Ok(decoded) => replay.moves.push(decoded),
                Err(NoMove::Illegal(cause)) => return fault(at, format!("move {number} {cause}")),
                Err(NoMove::StopAt(what)) => {
                    let rest = quote(at);
                    replay.notes.push(format!("move {number} is {what}; {rest} was left unread"));
                    break;
                }
            }
        }
        Ok(())
    }
}

/// Why two digits give no move.
pub enum NoMove {
    /// The record is sound, but cannot be followed from here on.
    StopAt(&'static str),
    Illegal(&'static str),
}

pub const NOT_PLACED: NoMove = NoMove::StopAt("a pair not yet placed");
pub const NO_PAIR: NoMove = NoMove::Illegal("names no pair of colours");

/// Colours count from 0, in the order RGBYP.
pub fn pair(axis: u8, child: u8) -> Result<Pair, NoMove> {
    let color = |index| Color::ALL.get(usize::from(index)).copied().ok_or(NO_PAIR);
    Ok(Pair { axis: color(axis)?, child: color(child)? })
}

/// Columns count from 0, and rotations clockwise from up.
pub fn placement(column: u8, rotation: u8) -> Result<Placement, NoMove> {
    match (usize::from(column), Rotation::ALL.get(usize::from(rotation))) {
        (Field::WIDTH.., _) => Err(NoMove::Illegal("names no column")),
        (_, None) => Err(NoMove::Illegal("names no rotation")),
        (column, Some(&rotation)) => Placement::new(column, rotation)
            .map_err(|_| NoMove::Illegal("puts the child through a wall")),
    }
}

/// The axis, child, column and rotation, as [`pair`] and [`placement`] take them.
pub fn numbers(Pair { axis, child }: Pair, placement: Placement) -> [u8; 4] {
    [axis as u8 - 1, child as u8 - 1, placement.column() as u8, placement.rotation() as u8]
}
