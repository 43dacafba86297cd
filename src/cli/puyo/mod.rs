//! `gridwright puyo`

mod batch;
mod report;

use std::io::Write;
use std::path::PathBuf;

use super::rounds::{self, Show};
use super::{Exit, input::Input, output};
use crate::Result;
use crate::draw::rounds::{Frame, Panel, Strip};
use crate::formats::puyo::{self, Replay, Site, Turn};
use report::Style;

#[derive(clap::Args)]
pub struct Args {
    /// A file, a field such as G..Y../GGRRYO, or a puyop, ips or Puyo Nexus link [default: standard input]
    #[arg(value_name = "FILE|LINK")]
    file: Option<PathBuf>,
    /// Read a field or link a line, and print a result a line
    #[arg(long, conflicts_with_all = ["steps", "draw"])]
    batch: bool,
    /// Print the field in this form, without running its chain
    #[arg(long, value_name = "FORM", conflicts_with_all = ["steps", "draw", "triggers", "json"])]
    to: Option<Form>,
    /// List the chains that one or two more puyos in one column would set off
    #[arg(long, conflicts_with_all = ["steps", "draw"])]
    triggers: bool,
    #[command(flatten)]
    show: Show,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Form {
    Text,
    Puyop,
    Ips,
    Nexus,
}

impl Form {
    fn site(self) -> Option<Site> {
        match self {
            Self::Text => None,
            Self::Puyop => Some(Site::Puyop),
            Self::Ips => Some(Site::Ips),
            Self::Nexus => Some(Site::Nexus),
        }
    }
}

impl Args {
    fn style(&self) -> Style {
        Style { json: self.json, one_line: self.batch, steps: self.show.steps }
    }
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<Exit> {
    let picture = args.show.picture(args.file.as_deref())?;
    let input = Input::open_or(args.file.as_deref(), puyo::is_inline)?;
    if args.batch {
        return batch::run(args, input, out);
    }
    let replay = input.with_text(puyo::read)?;
    replay.notes().iter().for_each(output::note);
    if let Some(picture) = picture {
        picture.write(&Strip::new(panels(&replay), true)?)?;
    }
    let note = if args.to.is_some() || args.triggers {
        answer_once(args, &replay, || last_turn(&replay), out)?
    } else {
        write_turns(args, &replay, out)?
    };
    note.into_iter().for_each(output::note);
    Ok(Exit::Answered)
}

/// Writes the one answer about a whole replay. Returns a note on what it leaves out.
fn answer_once(
    args: &Args,
    replay: &Replay,
    last_turn: impl FnOnce() -> Turn,
    out: &mut dyn Write,
) -> Result<Option<String>> {
    if let Some(form) = args.to {
        args.style().write_form(out, replay, form.site())?;
        return Ok(moves_left_out(replay, form.site()));
    }
    let turn = last_turn();
    match args.triggers {
        true => args.style().write_triggers(out, &turn.after.triggers())?,
        false => args.style().write_turn(out, &turn, move_number(replay, &turn))?,
    }
    Ok(discarded(&turn))
}

/// Writes every result of a replay. Returns a note on what they leave out.
fn write_turns(args: &Args, replay: &Replay, out: &mut dyn Write) -> Result<Option<String>> {
    let mut note = None;
    for (i, turn) in replay.play().enumerate() {
        if i > 0 && !args.json {
            writeln!(out)?;
        }
        if args.show.steps && !args.json {
            step_panels(replay, &turn).try_for_each(|panel| rounds::write_panel(out, panel))?;
        }
        args.style().write_turn(out, &turn, move_number(replay, &turn))?;
        note = discarded(&turn);
    }
    Ok(note)
}

fn last_turn(replay: &Replay) -> Turn {
    replay.play().last().expect("a replay has a result")
}

/// A field without moves has no move 0.
fn move_number(replay: &Replay, turn: &Turn) -> Option<usize> {
    (replay.move_count() > 0).then_some(turn.move_number)
}

fn discarded(turn: &Turn) -> Option<String> {
    let count = turn.discarded;
    (count > 0).then(|| format!("puyos that landed in row 14 or above were discarded: {count}"))
}

fn moves_left_out(replay: &Replay, site: Option<Site>) -> Option<String> {
    let kept = site.map_or(0, |site| replay.moves_kept(site));
    (kept < replay.move_count()).then(|| match site {
        Some(Site::Puyop) => format!(
            "move {} drops garbage, so the moves from there were left out; --to ips keeps them",
            kept + 1
        ),
        _ => "the moves were left out; --to ips keeps them".into(),
    })
}

/// For each result, the steps of its chain and the field that they leave.
fn panels(replay: &Replay) -> impl Iterator<Item = Panel> {
    replay.play().flat_map(|turn| {
        let title = match turn.chain.chains {
            0 => "no chain".into(),
            chains => format!("{chains}-chain"),
        };
        let caption = caption(move_number(replay, &turn), title, turn.chain.score);
        let end = Panel { caption, frame: Frame::of_field(&turn.after, |_, _| false) };
        step_panels(replay, &turn).chain([end])
    })
}

fn step_panels(replay: &Replay, turn: &Turn) -> impl Iterator<Item = Panel> + use<> {
    let number = move_number(replay, turn);
    turn.before.steps().into_iter().zip(1..).map(move |(step, i)| Panel {
        caption: caption(number, format!("step {i}"), step.score),
        frame: Frame::of_field(&step.field, |column, row| step.pops(column, row)),
    })
}

fn caption(move_number: Option<usize>, title: String, score: u32) -> [String; 2] {
    let start = move_number.map(|number| format!("move {number}, ")).unwrap_or_default();
    [start + &title, format!("{score} points")]
}
