//! `gridwright solve`

use std::io::Write;
use std::path::PathBuf;

use super::{Exit, input::Input, output};
use crate::Result;
use crate::judge::problems::{self, Solved};

/// Read a judge problem's input and print the judge's output
#[derive(clap::Args)]
pub struct Args {
    /// mooyo, queens or square, or an id such as boj-16768
    problem: String,
    /// A file, or the input itself if it is a number or starts with [ [default: standard input]
    file: Option<PathBuf>,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<Exit> {
    let problem = problems::find(&args.problem)?;
    match Input::open(args.file.as_deref())?.with_text(|text| problem.solve(text, out))? {
        Solved::Answered { notes } => {
            notes.iter().for_each(output::note);
            Ok(Exit::Answered)
        }
        Solved::Impossible(why) => {
            output::note(why);
            Ok(Exit::No)
        }
    }
}
