//! A column for each row: on one line, one to a line, or as a JSON list.

use crate::Result;
use crate::formats::text::{Text, quote};
use crate::memory::reserve;
use crate::queens::{MAX_N, size};

/// Stands for a row with no queen.
pub const NONE: u32 = u32::MAX;

/// The columns, from 0. Rows may have [`NONE`] if `is_partial`.
pub fn read(text: &Text, base: u32, is_partial: bool) -> Result<Vec<u32>> {
    let (announced, list) = split(text, is_partial)?;
    if list.trim().is_empty() {
        return Err(text.missing("a column for each row"));
    }
    let n = size(words(list).count() as u64, MAX_N)?;
    if let Some(word) = announced.filter(|word| word.parse() != Ok(n)) {
        return Err(text.error(word, format!("N is {}, but {n} columns follow", quote(word))));
    }
    let mut columns = Vec::new();
    reserve(&mut columns, n as usize)?;
    for word in words(list) {
        columns.push(match word.parse().ok().or_else(|| spelled_otherwise(word)) {
            Some(column) if (i64::from(base)..i64::from(n + base)).contains(&column) => {
                column as u32 - base
            }
            Some(-1 | 0) if is_partial => NONE,
            parsed => {
                let hint = match parsed {
                    Some(2..) if n == 1 => "; for an empty board of that size, use `queens place`",
                    None if word.starts_with('[') => "; give one column for each row, not pairs",
                    Some(0) => "; to count from 0, use --base 0",
                    Some(column) if column == i64::from(n) => "; to count from 1, use --base 1",
                    _ => "",
                };
                let (last, found) = (n - 1 + base, quote(word));
                return Err(text.error(
                    word,
                    format!("expected a column from {base} to {last}; found {found}{hint}"),
                ));
            }
        });
    }
    Ok(columns)
}

/// A whole number as spreadsheets and NumPy write it, or -1 for a word that means none.
fn spelled_otherwise(word: &str) -> Option<i64> {
    match word.trim_matches('"') {
        "." | "null" | "None" => Some(-1),
        word => {
            word.parse().ok().filter(|value: &f64| value.fract() == 0.0).map(|value| value as i64)
        }
    }
}

/// Two commas in a row give an empty word, so that a missing column is not passed over.
fn words(list: &str) -> impl Iterator<Item = &str> {
    list.trim().split_terminator([',', ';']).flat_map(|cell| {
        let is_empty = cell.trim().is_empty();
        cell.split_ascii_whitespace().chain(is_empty.then_some(cell))
    })
}

/// The word that announces N, if there is one, and the list without its brackets.
fn split(text: &Text, is_partial: bool) -> Result<(Option<&str>, &str)> {
    let mut all = text.as_str().trim();
    // A spreadsheet saves an empty row as its separators.
    while let Some((above, last)) = all.rsplit_once('\n')
        && last.chars().all(|symbol| matches!(symbol, ',' | ';'))
    {
        all = above.trim_end();
    }
    // What `place --json` prints.
    if let Some(object) = all.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'))
        && let Some((_, list)) = object.split_once("\"columns\":")
    {
        all = list.trim();
    }
    if let Some(rest) = all.strip_prefix('[') {
        let list = rest.strip_suffix(']').ok_or_else(|| text.missing("] at the end"))?;
        return Ok((None, list));
    }
    let Some((first, rest)) = all.split_once('\n') else { return Ok((None, all)) };
    let is_long = |line: &&str| words(line).nth(1).is_some();
    let (first, rest) = (first.trim(), rest.trim());
    if !is_long(&first) && !rest.contains('\n') && (is_long(&rest) || is_partial && first == "1") {
        return Ok((Some(first), rest));
    }
    match all.contains([' ', '\t', ',', ';']).then(|| all.lines().find(is_long)).flatten() {
        Some(line) => {
            Err(text.error(line, "expected the columns all on one line, or one to a line"))
        }
        None => Ok((None, all)),
    }
}
