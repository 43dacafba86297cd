//! `gridwright cascade`

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use serde_json::json;

use super::rounds::{self, Show};
use super::{Exit, input::Input, output};
use crate::Result;
use crate::base::memory::expect_spare;
use crate::base::pace::Pace;
use crate::draw::rounds::{Round, Rounds, Strip};
use crate::engines::cascade::Outcome;
use crate::notation::board;

/// More than a cell takes while its round is shown: as a symbol, as a mark, in a copy of the board
/// and as text.
const SHOWN_CELL_BYTES: usize = 16;

#[derive(clap::Args)]
pub struct Args {
    /// Rows, top first: 0 or . is empty, and any other digit or letter is a colour [default: standard input]
    file: Option<PathBuf>,
    /// The size at which a group pops [default: that of a first line `N K`, else 4]
    #[arg(short)]
    #[arg(value_parser = crate::cli::positive::<NonZeroUsize>)]
    k: Option<NonZeroUsize>,
    /// Let floating cells fall before anything pops
    #[arg(long)]
    drop_first: bool,
    #[command(flatten)]
    show: Show,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<Exit> {
    let file = args.file.as_deref();
    let picture = args.show.picture(file)?;
    let (mut board, symbols) = Input::open(file)?.with_text(|text| {
        board::read_cascade(text, args.k.map(usize::from), &mut Pace::never_stopping())
    })?;
    if args.drop_first {
        board.settle();
    } else if !board.is_settled() {
        output::note("floating cells may pop before they fall; --drop-first drops them first");
    }
    if let Some(picture) = picture {
        Strip::check_sides(&board)?;
        picture.write(&Strip::new(Rounds::new(&mut board.clone(), &symbols).panels())?)?;
    }
    let Outcome { rounds, cleared } = match args.show.steps {
        true => write_steps(out, Rounds::new(&mut board, &symbols), args.json)?,
        false => board.run_until(|| false)?,
    };

    let rows = board.to_text(&symbols)?;
    if args.json {
        // The symbols are digits, letters and dots, which JSON takes as they are.
        write!(out, "{{\"rounds\":{rounds},\"cleared\":{cleared},\"board\":[")?;
        for (y, row) in rows.lines().enumerate() {
            write!(out, "{}\"{row}\"", if y == 0 { "" } else { "," })?;
        }
        writeln!(out, "]}}")?;
    } else {
        out.write_all(rows.as_bytes())?;
    }
    Ok(Exit::Answered)
}

fn write_steps(out: &mut dyn Write, mut rounds: Rounds, json: bool) -> Result<Outcome> {
    // Drawing has no way to report short memory, so the room is tried first.
    // The copy pads each column, by less than the room for eight cells.
    let cells = rounds.board.width() * (rounds.board.height() + 8);
    expect_spare(cells.saturating_mul(SHOWN_CELL_BYTES))?;
    for round in &mut rounds {
        if json {
            let rows = round.before.symbols.chunks(round.before.width);
            let board: Vec<_> = rows.map(String::from_iter).collect();
            let Round { number, cleared, .. } = round;
            output::json(out, &json!({ "round": number, "cleared": cleared, "board": board }))?;
        } else {
            rounds::write_panel(out, round.panel())?;
        }
    }
    if !json {
        writeln!(out, "{}", rounds.last_caption().join(": "))?;
    }
    Ok(rounds.so_far)
}
