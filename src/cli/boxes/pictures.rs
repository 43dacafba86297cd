//! `--crop` and `--draw`: where they go, and making them.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::BufWriter;
use std::path::{Path, PathBuf};

use super::args::Args;
use super::file::InputFile;
use super::save::Saver;
use super::workers::Task;
use crate::boxes::{self, Answer, Cropped, Format, Input, InputKind, Picture};
use crate::cli::input::is_dash;
use crate::cli::{drawing, output};
use crate::files::atomic::destination;
use crate::{Error, Result};

#[derive(Clone, Copy)]
enum Crop<'a> {
    /// Without a format, the input's is kept.
    File(&'a Path, Option<Format>),
    Folder(&'a Path),
}

#[derive(Clone, Copy)]
enum Drawing<'a> {
    File(&'a Path, Picture),
    Terminal,
}

pub struct Pictures<'a> {
    args: &'a Args,
    files: &'a [InputFile],
    crop: Option<Crop<'a>>,
    drawing: Option<Drawing<'a>>,
    saver: Saver<'a>,
}

fn extension(path: &Path) -> Option<String> {
    Some(path.extension()?.to_string_lossy().to_lowercase())
}

impl<'a> Crop<'a> {
    fn new(path: &'a Path, inputs: usize) -> Result<Self> {
        if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
            return Ok(Self::Folder(path));
        }
        if inputs > 1 {
            return Err(Error::invalid("several files need a folder: --crop DIR/"));
        }
        match extension(path).map(|extension| Format::from_extension(&extension)) {
            None if !is_dash(path) => Ok(Self::File(path, None)),
            Some(format @ Some(_)) => Ok(Self::File(path, format)),
            _ => Err(Error::invalid(
                "--crop writes .png, .tif, .jpg, .webp, .pnm or .npy, or into DIR/",
            )),
        }
    }

    fn path(self, input: &InputFile) -> Result<PathBuf> {
        match (self, input.path.file_name().filter(|_| !is_dash(&input.path))) {
            (Self::File(path, _), _) => Ok(path.into()),
            (Self::Folder(folder), Some(name)) => Ok(folder.join(name)),
            (Self::Folder(_), None) => {
                Err(Error::invalid("this input has no name to keep; give --crop a file name"))
            }
        }
    }
}

impl<'a> Drawing<'a> {
    fn new(path: &'a Path, args: &Args) -> Result<Self> {
        match extension(path).as_deref() {
            _ if is_dash(path) && (args.json || args.geometry || args.to.is_some()) => {
                Err(Error::invalid(
                    "--draw - would mix a picture into --json, --geometry or --to; draw to a file",
                ))
            }
            _ if is_dash(path) => Ok(Self::Terminal),
            Some("png" | "svg") if args.files.len() > 1 && !args.common => Err(Error::invalid(
                "--draw writes one picture; give one file, or --common, or --draw -",
            )),
            Some("png") => Ok(Self::File(path, Picture::Png)),
            Some("svg") => Ok(Self::File(path, Picture::Svg)),
            _ => Err(Error::invalid("--draw writes .png or .svg, or - for the terminal")),
        }
    }
}

impl<'a> Pictures<'a> {
    /// Checks every output before any work is done.
    pub fn plan(args: &'a Args, files: &'a [InputFile]) -> Result<Self> {
        let crop = args.crop.as_deref().map(|path| Crop::new(path, files.len())).transpose()?;
        let drawing = args.draw.as_deref().map(|path| Drawing::new(path, args)).transpose()?;
        let crops = crop.iter().flat_map(|crop| files.iter().map(|file| crop.path(file)));
        let drawn = args.draw.clone().filter(|path| !is_dash(path));
        // Only files that look alike are compared, so that thousands take no time.
        let look =
            |path: &Path| path.metadata().ok().map(|meta| (meta.len(), meta.modified().ok()));
        let mut inputs: HashMap<_, Vec<_>> = HashMap::new();
        for input in args.files.iter().chain(&args.mask) {
            inputs.entry(look(input)).or_default().push(input);
        }
        let mut taken = HashSet::new();
        for path in crops.chain(drawn.map(Ok)) {
            let path = path?;
            let target = destination(&path)?;
            output::check_not_input(&path, inputs.entry(look(&target)).or_default())?;
            if !taken.insert(target) {
                return Err(
                    Error::invalid("two outputs would have this name").within(path.display())
                );
            }
        }
        if let Some(Drawing::File(path, _)) = drawing {
            drawing::check(path, &args.files, args.overwrite)?;
        }
        Ok(Self { args, files, crop, drawing, saver: Saver::new(args) })
    }

    pub fn writes_files(&self) -> bool {
        self.crop.is_some() || matches!(self.drawing, Some(Drawing::File(..)))
    }

    /// How many times an input is read for its pictures.
    pub fn passes(&self) -> u64 {
        u64::from(self.crop.is_some()) + u64::from(self.drawing.is_some())
    }

    /// Returns what was cut, if anything.
    pub fn make(
        &self,
        file: &InputFile,
        answer: &Answer,
        task: &mut Task,
    ) -> Result<Option<Cropped>> {
        let input = file.input()?;
        if let Some(cells) = answer.cells().filter(|_| self.args.mask.is_some()) {
            // An input that the mask does not fit is refused, even if nothing is made of it.
            cells.with_image(input, &mut |_| false, |_, _| Ok(()))?;
        }
        let cropped = self.crop.map_or(Ok(None), |crop| self.crop(crop, file, answer, task))?;
        // A stack gets one picture, on its first layer.
        let is_drawn = !self.args.common || std::ptr::eq(file, &self.files[0]);
        if let Some(drawing) = self.drawing.filter(|_| is_drawn) {
            draw(drawing, input, answer, task)?;
        }
        Ok(cropped)
    }

    fn crop(
        &self,
        crop: Crop,
        file: &InputFile,
        answer: &Answer,
        task: &mut Task,
    ) -> Result<Option<Cropped>> {
        let input = file.input()?;
        if !matches!(input.kind(), InputKind::Image(_)) {
            let error = Error::invalid("--crop cuts images, and this is text; try --geometry");
            return Err(input.origin.blame(error));
        }
        if answer.corners().iter().flatten().all(Vec::is_empty) {
            return Ok(None);
        }
        let format = match crop {
            Crop::File(_, format) => format,
            Crop::Folder(folder) => {
                std::fs::create_dir_all(destination(folder)?)
                    .map_err(|error| Error::from(error).within(folder.display()))?;
                None
            }
        };
        let how =
            boxes::Crop { format, quality: self.args.quality, exact: self.args.mask.is_some() };
        let write = |out: &mut BufWriter<&File>| answer.crop(input, how, out, task.meter.pass());
        let mut cropped = self.saver.save(&crop.path(file)?, write)?;
        task.report.notes.append(&mut cropped.notes);
        Ok(Some(cropped))
    }
}

fn draw(drawing: Drawing, input: &Input, answer: &Answer, task: &mut Task) -> Result<()> {
    let (photo, progress) = (Some(input), task.meter.pass());
    match drawing {
        Drawing::File(path, picture) => {
            drawing::write(path, |out| answer.draw(photo, picture, out, progress))
        }
        Drawing::Terminal => {
            let picture = if output::colour() { Picture::ColouredText } else { Picture::Text };
            answer.draw(photo, picture, &mut task.report.stdout, progress)
        }
    }
}
