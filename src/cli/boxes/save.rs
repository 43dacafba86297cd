//! Saves a crop and its side files, all or none, and clears away those of the file that it replaces.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::args::Args;
use crate::boxes::Cropped;
use crate::cli::{drawing, interrupt, output};
use crate::files::atomic::{self, Draft, destination};
use crate::files::beside::Raster;
use crate::{Error, Note, Result};

pub struct Saver<'a> {
    args: &'a Args,
    /// The inputs and their side files, which are sought only once a crop has some.
    protected: OnceLock<HashSet<PathBuf>>,
}

impl<'a> Saver<'a> {
    pub fn new(args: &'a Args) -> Self {
        Self { args, protected: OnceLock::new() }
    }

    fn is_of_an_input(&self, path: &Path) -> bool {
        let protected = self.protected.get_or_init(|| {
            let inputs = self.args.files.iter().chain(&self.args.mask);
            let all = inputs.flat_map(|path| Raster { path, held: None }.claimed_names());
            all.filter_map(|path| destination(&path).ok()).collect()
        });
        destination(path).is_ok_and(|path| protected.contains(&path))
    }

    pub fn save(
        &self,
        path: &Path,
        write: impl FnOnce(&mut BufWriter<&File>) -> Result<Cropped>,
    ) -> Result<Cropped> {
        interrupt::listen()?;
        let (crop, mut cropped) = atomic::draft(path, write)?;
        let new = cropped.side_files(path)?;
        if !crop.is_file() {
            let text = "this is no file, so the crop's side files are left out";
            cropped.notes.extend(new.first().map(|_| Note::new(text).within(path.display())));
            return Ok(cropped);
        }
        let mut old = Raster { path, held: None }.side_files();
        // A world file of an input yields to the crop's own place, and its RPCs would not.
        let is_world_file = |it: &Path| it.to_string_lossy().ends_with(['w', 'W']);
        let mut at_stake =
            new.iter().map(|it| &it.0).chain(old.iter().filter(|it| !is_world_file(it)));
        if let Some(shared) = at_stake.find(|it| self.is_of_an_input(it)) {
            let error = Error::invalid("this belongs to an input; name another output");
            return Err(error.within(shared.display()));
        }
        old.retain(|it| !self.is_of_an_input(it) && new.iter().all(|(path, _)| path != it));

        let mut drafts = vec![crop];
        for (path, bytes) in &new {
            drafts.push(atomic::draft(path, |out| Ok(out.write_all(bytes)?))?.0);
        }
        let replaced = drafts.iter().filter(|it| it.replaces_another()).map(|it| &it.path);
        let replaced: Vec<_> = replaced.collect();
        // What was made for the very same crop, such as its overviews, is still true.
        old.retain(|_| !replaced.is_empty() || !path.exists());
        let mut in_the_way = replaced.into_iter().chain(&old).filter(|_| !self.args.overwrite);
        if let Some(file) = in_the_way.find(|it| !drawing::is_ours(it)) {
            return Err(output::in_the_way().within(file.display()));
        }
        for file in old {
            fs::remove_file(&file).map_err(|error| Error::from(error).within(file.display()))?;
        }
        drafts.into_iter().rev().try_for_each(Draft::move_into_place).map(|()| cropped)
    }
}
