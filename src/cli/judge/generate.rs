//! `gridwright judge gen`

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::files::{make_folder, write_text};
use super::programs::{Programs, TestSet};
use crate::cli::{Exit, output};
use crate::judge::problems::Test;
use crate::{Error, Result};

/// Holds the names of the files that were last written to a folder.
const LIST: &str = ".gridwright-tests";

/// Write the tests as NAME.in and NAME.out
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    tests: TestSet,
    #[command(flatten)]
    programs: Programs,
    /// The folder to write to; it is made if need be, and loses the tests written there before
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<Exit> {
    let dir = &args.out;
    let task = args.programs.task(&args.tests.problem)?;
    if task.path.as_ref().is_some_and(|it| same_file::is_same_file(it, dir).unwrap_or(false)) {
        return Err(Error::invalid("--out takes another folder than the problem's own"));
    }
    args.programs.with_exam(&task, None, |tools, mut exam| {
        exam.set_tests(&args.tests.selection(None))?;
        exam.notes.iter().for_each(output::remark);
        let has_answers = task.problem.as_ref().is_none_or(|problem| problem.has_answers())
            || args.programs.against.is_some();
        // A folder's tests are named after its files, which others may have too.
        let name = |(number, Test { name, .. }): (usize, &Test)| match task.problem {
            Some(_) => name.clone(),
            None => format!("{number:03}-{name}"),
        };
        let names: Vec<_> = (1..).zip(&exam.tests).map(name).collect();
        make_folder(dir)?;
        let others = make_room(dir, &names, &exam.tests, has_answers)?;
        let bar = output::progress(names.len() as u64, "writing {wide_bar} {pos}/{len}");
        for (name, Test { input, .. }) in bar.wrap_iter(names.iter().zip(&exam.tests)) {
            Error::stopped_if(tools.is_interrupted())?;
            write_text(&dir.join(format!("{name}.in")), &input.text)?;
            if has_answers {
                write_text(&dir.join(format!("{name}.out")), &exam.jury.answer(input)?)?;
            }
        }
        if !has_answers {
            output::note("these are only inputs; --against FILE adds a right program's outputs");
        }
        if others > 0 {
            output::note(format!("the folder holds other tests too: {others}"));
        }
        exam.caveats.iter().for_each(output::note);
        writeln!(out, "wrote {} tests to {}", names.len(), dir.display())?;
        Ok(Exit::Answered)
    })
}

/// Removes the files that were written before, and lists the new ones. Gives how many inputs of the
/// user's own are there.
fn make_room(dir: &Path, names: &[String], tests: &[Test], has_answers: bool) -> Result<usize> {
    let listed = fs::read_to_string(dir.join(LIST)).unwrap_or_default();
    let listed: BTreeSet<_> = listed.lines().collect();
    let inputs: BTreeMap<_, _> = names.iter().map(String::as_str).zip(tests).collect();
    let is_unchanged = |name: &str| {
        let old = fs::read_to_string(dir.join(format!("{name}.in")));
        old.is_ok_and(|old| old == inputs[name].input.text)
    };
    let (mut stale, mut others) = (Vec::new(), 0);
    for file in dir.read_dir()?.flatten() {
        let file_name = file.file_name().to_string_lossy().into_owned();
        match file_name.rsplit_once('.') {
            Some((_, "in" | "out")) if listed.contains(&*file_name) => stale.push(file.path()),
            // The user's own answer stays true.
            Some((name, "out"))
                if !has_answers && inputs.contains_key(name) && is_unchanged(name) => {}
            Some((name, "in" | "out")) if inputs.contains_key(name) => {
                let cause = "a new test has this name; remove it, or give --out another folder";
                return Err(Error::invalid(cause).within(file.path().display()));
            }
            Some((_, "in")) => others += 1,
            _ => {}
        }
    }
    stale.into_iter().try_for_each(fs::remove_file)?;
    let endings = &["in", "out"][..1 + usize::from(has_answers)];
    let files =
        names.iter().flat_map(|name| endings.iter().map(move |it| format!("{name}.{it}\n")));
    write_text(&dir.join(LIST), &files.collect::<String>())?;
    Ok(others)
}
