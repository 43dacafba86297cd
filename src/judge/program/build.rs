//! Turns a solution into a program, with the compiler's help if it needs one.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use super::languages::{self, Language};
use super::output::{MAX_LOG_BYTES, read_start, size};
use super::run::{Program, command_in};
use super::solution::Solution;
use crate::judge::process::{self, Ending};
use crate::problems::Convention;
use crate::{Error, Result};

const MAX_SOURCE_BYTES: u64 = 16 << 20;
const BUILD_TIME: Duration = Duration::from_secs(120);

impl Program {
    /// The inner error is the learner's: what the compiler said.
    pub fn build(
        solution: &Solution,
        convention: Convention,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Result<Self, String>> {
        let dir = tempfile::Builder::new().prefix("gridwright-").tempdir()?;
        let wants_function = convention == Convention::Function;
        let undriven = if wants_function { Convention::StreamsOnly } else { convention };
        let mut program = Self { dir, command: Vec::new(), convention: undriven, copy_of: None };
        let path = match solution {
            Solution::Source(path) => path,
            Solution::Command(words) => {
                program.command = words.iter().enumerate().map(absolute_if_path).collect();
                return Ok(Ok(program));
            }
        };
        let bytes = read_source(path)?;
        let language = Language::of(path)?;
        let recipe = match language.recipe(&bytes, wants_function) {
            Ok(recipe) => recipe,
            Err(complaint) => return Ok(Err(complaint.into())),
        };
        let dir = program.dir.path();
        for (name, content) in &recipe.files {
            fs::write(dir.join(name), content)?;
        }
        let resolve = |words: &[languages::Word]| -> Result<Vec<_>> {
            words.iter().map(|word| word.resolve(dir)).collect()
        };
        program.copy_of =
            Some((dir.join(&recipe.files[0].0).display().to_string(), solution.name()));
        program.command = resolve(&recipe.run)?;
        if recipe.driven {
            program.convention = Convention::Function;
        }
        if language == Language::Python {
            program.command[0] = program.real_python(cancelled)?;
        }
        let mut complaint = None;
        for build in &recipe.builds {
            match program.run_tool(&resolve(build)?, cancelled)? {
                Ok(_) => return Ok(Ok(program)),
                Err(said) => complaint = complaint.or(Some(said)),
            }
        }
        Ok(Err(program.without_temp_paths(&complaint.unwrap_or_default())))
    }

    /// The interpreter itself, since a launcher such as pyenv's costs more than a small test.
    fn real_python(&self, cancelled: &dyn Fn() -> bool) -> Result<OsString> {
        let launcher = self.command[0].clone();
        let ask = [launcher.clone(), "-c".into(), "import sys; print(sys.executable)".into()];
        let said = self.run_tool(&ask, cancelled)?;
        let said = said.map_err(|said| Error::invalid(said).within(launcher.display()))?;
        Ok(if Path::new(said.trim()).is_file() { said.trim().into() } else { launcher })
    }

    /// What the tool said, as an error if it failed.
    fn run_tool(
        &self,
        words: &[OsString],
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Result<String, String>> {
        let path = self.dir.path().join("build.log");
        let log = File::create(&path)?;
        let mut command = command_in(self.dir.path(), words);
        command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log);
        let wrote_too_much = || size(&path) > MAX_LOG_BYTES;
        let ending = process::run(command, BUILD_TIME, &wrote_too_much, cancelled);
        let said = read_start(&path, 1 << 16);
        Ok(match ending.map_err(|error| Error::from(error).within(words[0].display()))? {
            Ending::Exited(status) if status.success() => Ok(said),
            Ending::OutOfTime { .. } => Err("the compiler did not finish in two minutes".into()),
            _ => Err(said),
        })
    }
}

fn read_source(path: &Path) -> Result<Vec<u8>> {
    let file = File::open(path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => io::Error::new(error.kind(), "no such file"),
        _ => error,
    })?;
    let mut bytes = Vec::new();
    if file.take(MAX_SOURCE_BYTES).read_to_end(&mut bytes)? as u64 == MAX_SOURCE_BYTES {
        return Err(Error::too_large("a source file must be under 16 MiB"));
    }
    Ok(bytes)
}

/// Makes a word that names a file absolute, since the command will run in another folder.
fn absolute_if_path((index, word): (usize, &OsString)) -> OsString {
    let text = word.to_string_lossy();
    let path = Path::new(word);
    let has_folder = text.contains(std::path::is_separator);
    let is_path = match index {
        0 => has_folder,
        1 if path.is_file() => true,
        _ => (has_folder || text.contains('.')) && path.exists(),
    };
    std::path::absolute(path).ok().filter(|_| is_path).map_or_else(|| word.clone(), Into::into)
}
