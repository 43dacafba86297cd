//! `gridwright queens check`

use std::io::Write;
use std::path::PathBuf;

use serde_json::json;

use super::{Draw, Style};
use crate::cli::{Exit, input::Input, output};
use crate::draw::queens::Picture;
use crate::formats::queens::{Placement, doubt, read_placement};
use crate::{Result, queens};

/// Say whether a placement is a solution, or name the first two queens that attack
#[derive(clap::Args)]
pub struct Args {
    /// Columns (one a line, on one line, or a JSON list) or a drawn board [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    draw: Draw,
}

pub fn run(args: &Args, style: Style, out: &mut dyn Write) -> Result<Exit> {
    let file = args.file.as_deref();
    let (placement, doubt) = Input::open(file)?
        .with_text(|text| Ok((read_placement(text, style.base)?, doubt(text))))?;
    let (n, conflict, empty_row, queens): (_, _, _, Box<dyn Iterator<Item = _>>) = match placement {
        Placement::Columns(columns) => {
            (columns.len() as u32, queens::check(&columns)?, None, Box::new((0..).zip(columns)))
        }
        Placement::Drawn(board) => {
            let is_empty = |y: &u32| board.placed.binary_search_by_key(y, |queen| queen.0).is_err();
            (
                board.n(),
                board.conflict(),
                (0..board.n()).find(is_empty),
                Box::new(board.placed.into_iter()),
            )
        }
    };
    args.draw.check(n, style, file)?;
    args.draw.write(out, Picture { n, base: style.base, ..Picture::default() }, queens)?;

    let (valid, empty_row) =
        (conflict.is_none() && empty_row.is_none(), empty_row.map(|y| y + style.base));
    doubt.filter(|_| !valid).inspect(|note| output::note(note));
    if style.json {
        let conflict = conflict.map(|conflict| style.conflict_json(conflict));
        output::json(
            out,
            &json!({ "n": n, "valid": valid, "conflict": conflict, "empty_row": empty_row }),
        )?;
    } else if let Some(conflict) = conflict {
        writeln!(out, "invalid: {}", style.describe(conflict))?;
    } else if let Some(row) = empty_row {
        writeln!(out, "invalid: row {row} has no queen")?;
    } else {
        writeln!(out, "valid: N = {n}, and no two queens attack")?;
    }
    Ok(if valid { Exit::Answered } else { Exit::No })
}
