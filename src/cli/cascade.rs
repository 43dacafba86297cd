//! `gridwright cascade`

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use serde_json::json;

use super::rounds::{self, Show};
use super::{Exit, input::Input, output};
use crate::cascade::{Board, Outcome};
use crate::draw::rounds::{Frame, Panel, Strip};
use crate::formats::board;
use crate::{Result, memory};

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
    let (mut board, symbols) = Input::open(file)?
        .with_text(|text| board::read_cascade(text, args.k.map(usize::from), &mut || false))?;
    if args.drop_first {
        board.settle();
    } else if !board.is_settled() {
        output::note("floating cells may pop before they fall; --drop-first drops them first");
    }
    if let Some(picture) = picture {
        Strip::check_sides(&board)?;
        picture.write(&Strip::new(Rounds::new(&mut board.clone(), &symbols).panels(), false)?)?;
    }
    let Outcome { rounds, cleared } = match args.show.steps {
        true => write_steps(out, Rounds::new(&mut board, &symbols), args.json)?,
        false => board.run_until(|| false)?,
    };

    let rows = board.to_text(&symbols, || false)?;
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
    memory::reserve(&mut Vec::<[u8; SHOWN_CELL_BYTES]>::new(), cells)?;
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

/// Plays a board a round at a time.
struct Rounds<'a> {
    board: &'a mut Board,
    symbols: &'a str,
    so_far: Outcome,
}

struct Round {
    /// 0 for a first round in which cells only fall.
    number: usize,
    cleared: usize,
    before: Frame,
}

impl<'a> Rounds<'a> {
    fn new(board: &'a mut Board, symbols: &'a str) -> Self {
        Self { board, symbols, so_far: Outcome::default() }
    }

    fn frame(&self) -> Frame {
        Frame::of(self.board, |cell| board::symbol(self.symbols, cell))
    }

    fn last_caption(&self) -> [String; 2] {
        ["at rest".into(), format!("{} cleared in all", self.so_far.cleared)]
    }

    /// Each round, and then the board at rest.
    fn panels(self) -> impl Iterator<Item = Panel> {
        let mut rounds = Some(self);
        std::iter::from_fn(move || match rounds.as_mut()?.next() {
            Some(round) => Some(round.panel()),
            None => {
                rounds.take().map(|end| Panel { caption: end.last_caption(), frame: end.frame() })
            }
        })
    }
}

impl Iterator for Rounds<'_> {
    type Item = Round;

    fn next(&mut self) -> Option<Round> {
        let before = self.frame();
        let cleared = self.board.step()?;
        self.so_far.add_round(cleared);
        Some(Round { number: self.so_far.rounds, cleared, before })
    }
}

impl Round {
    fn panel(self) -> Panel {
        let caption = match self.number {
            0 => ["start".into(), "cells fall".into()],
            number => [format!("round {number}"), format!("{} cleared", self.cleared)],
        };
        Panel { caption, frame: self.before }
    }
}
