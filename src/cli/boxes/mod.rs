//! `gridwright square` and `gridwright rect`

mod answer;
mod args;
mod file;
mod pictures;
mod workers;

use std::io::Write;
use std::sync::Mutex;

pub use args::{RectArgs, SquareArgs};

use self::answer::Answer;
use self::args::Args;
use self::file::{InputFile, Opened};
use self::pictures::Pictures;
use self::workers::{Report, Task, Workers};
use super::Exit;
use crate::Result;
use crate::formats::mask::{self, Options, Reading};
use crate::mask::Query;

pub fn square(args: &SquareArgs, out: &mut dyn Write) -> Result<Exit> {
    run(&args.shared, Query::square(), out)
}

pub fn rect(args: &RectArgs, out: &mut dyn Write) -> Result<Exit> {
    let query = args.aspect.map_or(Ok(Query::rectangle()), |(w, h)| Query::aspect(w, h))?;
    run(&args.shared, query, out)
}

struct Job<'a> {
    args: &'a Args,
    options: Options,
    query: Query,
    pictures: Pictures<'a>,
}

fn run(args: &Args, query: Query, out: &mut dyn Write) -> Result<Exit> {
    let files = file::list(args)?;
    let query = args.min_size.map_or(query, |(width, height)| query.min_size(width, height));
    let job = Job { args, options: args.options(), query, pictures: Pictures::plan(args, &files)? };
    let mut workers = Workers::new(out);
    if let Some(mask) = &args.mask {
        job.answer_for_all(&[InputFile::new(mask)], &files, &mut workers)?;
    } else if args.common {
        job.answer_for_all(&files, &files, &mut workers)?;
    } else {
        workers
            .run(&files, 1 + job.pictures.passes(), |file, task| job.answer_alone(file, task))?;
    }
    Ok(workers.exit())
}

impl Job<'_> {
    fn answer_alone(&self, file: &InputFile, task: &mut Task) -> Result<()> {
        let mut opened = file.open()?;
        let reading = self.read(&mut opened, task)?;
        let answer = Answer::find(reading, self.query, self.args);
        self.pictures.make(&mut opened, &answer, task)?;
        answer.print(std::slice::from_ref(file), self.args, &mut task.report)
    }

    /// Finds the boxes that are free in all `layers`, and draws them on or crops all `inputs`.
    fn answer_for_all(
        &self,
        layers: &[InputFile],
        inputs: &[InputFile],
        workers: &mut Workers,
    ) -> Result<()> {
        let stack = Mutex::new(None::<Reading>);
        let add_layer = |file: &InputFile, task: &mut Task| {
            let mut opened = file.open()?;
            let layer = self.read(&mut opened, task)?;
            match &mut *stack.lock().unwrap() {
                Some(stack) => stack.intersect(&layer).map_err(|error| opened.blame(error)),
                none => {
                    *none = Some(layer);
                    Ok(())
                }
            }
        };
        // The first layer sets the size, so that the same files are at fault in every run.
        workers.run(&layers[..1], 1, add_layer)?;
        if workers.exit() != Exit::Failed {
            workers.run(&layers[1..], 1, add_layer)?;
        }
        let stack = stack.into_inner().unwrap().filter(|_| workers.exit() != Exit::Failed);
        let Some(stack) = stack else { return Ok(()) };

        let answer = Answer::find(stack, self.query, self.args);
        workers.run(inputs, self.pictures.passes(), |file, task| {
            self.pictures.make(&mut file.open()?, &answer, task)
        })?;
        if inputs.len() == 1 && workers.exit() == Exit::Failed {
            return Ok(());
        }
        let mut report = Report::default();
        answer.print(layers, self.args, &mut report)?;
        workers.deliver(report)
    }

    fn read(&self, opened: &mut Opened, task: &mut Task) -> Result<Reading> {
        let reading = mask::read(opened.source(), &self.options, &mut task.meter.pass());
        let mut reading = reading.map_err(|error| opened.blame(error))?;
        for note in reading.notes.drain(..) {
            task.report.note(opened.file, note);
        }
        Ok(reading)
    }
}
