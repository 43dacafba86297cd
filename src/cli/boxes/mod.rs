//! `gridwright square` and `gridwright rect`

mod args;
mod file;
mod pictures;
mod print;
mod save;
mod workers;

use std::io::Write;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::{Mutex, OnceLock};

pub use args::{RectArgs, SquareArgs};

use self::args::Args;
use self::file::InputFile;
use self::pictures::Pictures;
use self::workers::{Report, Task, Workers};
use super::Exit;
use crate::boxes::job::{Content, Job};
use crate::boxes::{Answer, Notation};
use crate::{Error, Result};

pub fn square(args: &SquareArgs, out: &mut dyn Write) -> Result<Exit> {
    run(&args.shared, Some([1.0, 1.0]), out)
}

pub fn rect(args: &RectArgs, out: &mut dyn Write) -> Result<Exit> {
    run(&args.shared, args.aspect, out)
}

struct Command<'a> {
    args: &'a Args,
    job: Job,
    pictures: Pictures<'a>,
}

fn run(args: &Args, aspect: Option<[f64; 2]>, out: &mut dyn Write) -> Result<Exit> {
    let files = file::list(args)?;
    if args.to == Some(Notation::GeoJson) && files.len() > 1 && !args.common && args.mask.is_none()
    {
        return Err(Error::invalid("--to geojson writes one collection; give one file"));
    }
    let pictures = Pictures::plan(args, &files)?;
    let mut workers = Workers::new(out, pictures.writes_files());
    let command = Command { args, job: Job::new(args.request(aspect))?, pictures };
    match &args.mask {
        Some(mask) => command.answer_for_all(&[InputFile::new(mask)], &files, &mut workers)?,
        None if args.common => command.answer_for_all(&files, &files, &mut workers)?,
        None => command.answer_each(&files, &mut workers),
    }
    workers.finish()
}

impl Command<'_> {
    /// Masks are answered side by side, and so are the features of one file.
    fn answer_each(&self, files: &[InputFile], workers: &mut Workers) {
        let is_mask_file = |file: &InputFile| file.is_plain_file() && !file.has_polygons();
        for files in files.chunk_by(|a, b| is_mask_file(a) && is_mask_file(b)) {
            if workers.is_over() {
                break;
            } else if !files[0].has_polygons() {
                workers.run(files, 1 + self.pictures.passes(), |file, task| {
                    self.answer_mask(file, task)
                });
            } else if let Err(error) = self.answer_features(&files[0], workers) {
                workers.deliver(error.into());
            }
        }
    }

    fn answer_mask(&self, file: &InputFile, task: &mut Task) -> Result<()> {
        let answer = self.search(self.read(file, task)?)?;
        let cropped = self.pictures.make(file, &answer, task)?;
        print::mask(&answer, cropped, std::slice::from_ref(file), self.args, &mut task.report)
    }

    /// Prints each feature as soon as it is found.
    fn answer_features(&self, file: &InputFile, workers: &mut Workers) -> Result<()> {
        let mut task = Task { report: Report::default(), meter: workers.meter(1, 1) };
        let content = self.read(file, &mut task)?;
        workers.deliver(std::mem::take(&mut task.report));
        let answer =
            self.job.search(content, &mut task.meter.pass(), &mut |features, index, found| {
                let report = print::feature(features, index, found, file, self.args);
                workers.deliver(report.unwrap_or_else(Report::from));
                if workers.is_over() { Break(()) } else { Continue(()) }
            })?;
        print::end_of_features(&answer, self.args, &mut task.report)?;
        workers.deliver(std::mem::take(&mut task.report));
        if workers.is_over() {
            Ok(())
        } else {
            self.pictures.make(file, &answer, &mut task).map(drop)
        }
    }

    /// Finds the boxes that are free in all `layers`, and draws them on or crops all `inputs`.
    fn answer_for_all(
        &self,
        layers: &[InputFile],
        inputs: &[InputFile],
        workers: &mut Workers,
    ) -> Result<()> {
        let stack = Mutex::new(Content::default());
        // The first layer sets the size, so that the same files are at fault in every run.
        for layers in [&layers[..1], &layers[1..]] {
            workers.run(layers, 1, |file, task| {
                let layer = self.read(file, task)?;
                self.job.gather(&mut stack.lock().unwrap(), layer)
            });
            if workers.has_failed() {
                return Ok(());
            }
        }
        let answer = self.search(stack.into_inner().unwrap())?;
        // Every input is cut alike, and x and y count in the first.
        let cropped = OnceLock::new();
        workers.run(inputs, self.pictures.passes(), |file, task| {
            let cut = self.pictures.make(file, &answer, task)?;
            if std::ptr::eq(file, &inputs[0]) {
                _ = cropped.set(cut);
            }
            Ok(())
        });
        if inputs.len() > 1 || !workers.has_failed() {
            let mut report = Report::default();
            print::mask(&answer, cropped.into_inner().flatten(), layers, self.args, &mut report)?;
            workers.deliver(report);
        }
        Ok(())
    }

    /// Reports the notes at once, so that a guess is known before a long search.
    fn read(&self, file: &InputFile, task: &mut Task) -> Result<Content> {
        let input = file.input()?;
        self.args.check_outputs(input.kind()).map_err(|error| input.origin.blame(error))?;
        let mut content = self.job.read(input, &mut task.meter.pass())?;
        task.report.notes.append(&mut content.notes);
        Ok(content)
    }

    fn search(&self, mask: Content) -> Result<Answer> {
        self.job.search(mask, &mut |_| false, &mut |_, _, _| Continue(()))
    }
}
