//! The folder in which a program runs.
//!
//! Its streams are files, so it may ignore its input, and nothing it leaves behind can hold a pipe.

use std::ffi::OsString;
use std::fs::{self, File, FileTimes};
use std::io::{self, Seek, Write};
use std::path::{Component, Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use tempfile::TempDir;

use super::output::{read_open, read_start, size};
use crate::judge::trial::{Convention, Run};

/// Folders between the temporary one and the program's, for names such as `../input.txt`.
const LEVELS: [&str; Convention::MAX_LEVELS_UP] = ["a", "b", "c"];

pub struct Folder {
    _root: TempDir,
    dir: PathBuf,
    pub convention: Convention,
    /// A program gets these very handles, so that a warm one finds them rewound for each run.
    stdin: File,
    stdout: File,
}

impl Folder {
    pub fn new(parent: &Path, convention: &Convention) -> io::Result<Self> {
        let root = tempfile::tempdir_in(parent)?;
        let mut dir = root.path().to_owned();
        let names = convention.inputs.iter().chain(&convention.outputs);
        if names.flat_map(|name| name.components()).any(|part| part == Component::ParentDir) {
            dir.extend(LEVELS);
            fs::create_dir_all(&dir)?;
        }
        let input = dir.join(".stdin");
        File::create(&input)?;
        let stdout =
            File::options().create(true).read(true).append(true).open(dir.join(".stdout"))?;
        for name in &convention.inputs {
            // Offered names may clash, as `input` and `input/1.txt` do.
            let _ = name.parent().map(|folder| fs::create_dir_all(dir.join(folder)));
            let _ = fs::hard_link(&input, dir.join(name));
        }
        let convention = convention.clone();
        Ok(Self { stdin: File::open(input)?, stdout, convention, dir, _root: root })
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.dir.join(name)
    }

    /// One that runs here, with this standard input and output.
    pub fn command(&self, words: &[OsString]) -> io::Result<Command> {
        let mut command = command_in(&self.dir, words);
        command.stdin(self.stdin.try_clone()?).stdout(self.stdout.try_clone()?);
        Ok(command)
    }

    /// Makes it ready for a run.
    pub fn fill(&self, input: &str) -> io::Result<()> {
        let mut file = File::options().write(true).open(self.path(".stdin"))?;
        file.write_all(input.as_bytes())?;
        file.set_len(input.len() as u64)?;
        // Not every file system keeps this time.
        let _ = file.set_times(FileTimes::new().set_accessed(SystemTime::UNIX_EPOCH));
        (&self.stdin).rewind()?;
        if self.stdout.metadata()?.len() > 0 {
            self.stdout.set_len(0)?;
        }
        self.outputs_made().try_for_each(fs::remove_file)
    }

    /// The bytes of the answer, and those of standard output if that is only a log.
    pub fn written(&self) -> (u64, u64) {
        let printed = self.stdout.metadata().map_or(0, |metadata| metadata.len());
        match self.outputs_made().next() {
            Some(answer) => (size(&answer), printed),
            None if self.convention.is_function() => (0, printed),
            None => (printed, 0),
        }
    }

    /// What the files show of a run.
    pub fn what_is_left(&self, max_len: u64) -> Run {
        let accessed = self.stdin.metadata().and_then(|metadata| metadata.accessed());
        let has_moved = (&self.stdin).stream_position().is_ok_and(|position| position > 0);
        Run {
            files: self.outputs_made().map(|path| read_start(&path, max_len)).collect(),
            // Closing a file that was truncated would make ext4 write it out.
            stdout: read_open(&self.stdout, 0, max_len).unwrap_or_default(),
            has_read: has_moved
                || cfg!(unix) && accessed.is_ok_and(|it| it > SystemTime::UNIX_EPOCH),
            ..Run::default()
        }
    }

    fn outputs_made(&self) -> impl Iterator<Item = PathBuf> {
        self.convention.outputs.iter().map(|name| self.path(name)).filter(|path| path.exists())
    }
}

pub fn command_in(dir: &Path, words: &[OsString]) -> Command {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).current_dir(dir).env("TMPDIR", dir).env("PYTHONUTF8", "1");
    // PyPy would size this by the processor's cache, and its garbage by this.
    command.env("PYPY_GC_NURSERY", "4MB").env_remove("PYTHONUNBUFFERED");
    command
}
