//! `gridwright cascade`

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use serde_json::json;

use super::rounds::{self, Show};
use super::{Exit, input::Input, output};
use crate::Result;
use crate::cascade::Outcome;
use crate::draw::rounds::{Frame, Panel, Strip};
use crate::formats::board::{self, Cascade};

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
    let (file, k) = (args.file.as_deref(), args.k.map(usize::from));
    let picture = args.show.picture(file)?;
    let mut cascade = Input::open(file)?.with_text(|text| board::read_cascade(text, k))?;
    if args.drop_first {
        cascade.board.settle();
    } else if !cascade.board.is_settled() {
        output::note("floating cells may pop before they fall; --drop-first drops them first");
    }
    if let Some(picture) = picture {
        Strip::check_sides(&cascade.board)?;
        picture.write(&Strip::new(Rounds::of(&cascade).panels(), false)?)?;
    }
    if args.show.steps {
        write_steps(out, &cascade, args.json)?;
    }

    let Outcome { rounds, cleared } = cascade.board.run();
    if args.json {
        output::json(
            out,
            &json!({ "rounds": rounds, "cleared": cleared, "board": cascade.rows() }),
        )?;
    } else {
        out.write_all(board::rows(&cascade.board, &cascade.symbols).as_bytes())?;
    }
    Ok(Exit::Answered)
}

fn write_steps(out: &mut dyn Write, cascade: &Cascade, json: bool) -> Result<()> {
    let mut rounds = Rounds::of(cascade);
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
    Ok(())
}

/// Plays a copy of a board a round at a time.
struct Rounds {
    cascade: Cascade,
    so_far: Outcome,
}

struct Round {
    /// 0 for a first round in which cells only fall.
    number: usize,
    cleared: usize,
    before: Frame,
}

impl Rounds {
    fn of(cascade: &Cascade) -> Self {
        Self { cascade: cascade.clone(), so_far: Outcome::default() }
    }

    fn frame(&self) -> Frame {
        Frame::of(&self.cascade.board, |cell| board::symbol(&self.cascade.symbols, cell))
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

impl Iterator for Rounds {
    type Item = Round;

    fn next(&mut self) -> Option<Round> {
        let before = self.frame();
        let cleared = self.cascade.board.step()?;
        self.so_far.rounds += usize::from(cleared > 0);
        self.so_far.cleared += cleared;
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
