//! Builds a file or takes a command, and picks a process for each run.

use std::ffi::OsString;
use std::path::Path;
use std::time::Instant;

use super::language::Language;
use super::languages::Launch;
use super::solution::Solution;
use super::source::SourceFile;
use super::workshop::{Role, Tools, Workshop};
use super::{cache, fresh};
use crate::judge::format::Signature;
use crate::judge::trial::{Convention, Job, Refusal, Run, Runner, Stage, printable, quoted};
use crate::{Error, Hint, Note, Result, Setting};

pub struct NativeRunner<'a> {
    code: Code,
    workshop: Workshop<'a>,
    /// Called before each build and each run.
    progress: Box<dyn Fn(Stage) + Sync>,
}

#[derive(Clone)]
enum Code {
    File(Language, SourceFile),
    Command(Vec<OsString>),
}

impl<'a> NativeRunner<'a> {
    pub fn of_solution(
        solution: &Solution,
        tools: &'a Tools,
        sanitize: bool,
        progress: impl Fn(Stage) + Sync + 'static,
    ) -> Result<Self> {
        let code = match solution {
            Solution::File(path) => Code::File(Language::of(path)?, SourceFile::read(path)?),
            Solution::Command(words) => Code::Command(words.clone()),
        };
        let role =
            if sanitize && code.can_be_sanitized() { Role::Sanitized } else { Role::Solution };
        let runner = Self::new(code, solution.name(), tools, role, "")?;
        Ok(Self { progress: Box::new(progress), ..runner })
    }

    /// For one of the jury's programs, whose builds are cached.
    pub fn of_jury(path: &Path, tools: &'a Tools, role: Role, dialect: &str) -> Result<Self> {
        let language = Language::of_dialect(dialect).map_or_else(|| Language::of(path), Ok)?;
        let source = SourceFile::read(path)?;
        let dependencies = cache::dependencies(&source.path, tools.library.as_deref());
        let name = printable(&path.display().to_string());
        let mut runner = Self::new(Code::File(language, source), name, tools, role, dialect)?;
        runner.workshop.dependencies = Some(dependencies);
        Ok(runner)
    }

    fn new(code: Code, name: String, tools: &'a Tools, role: Role, dialect: &str) -> Result<Self> {
        let workshop = Workshop::new(tools, name, role, code.language(), dialect)?;
        Ok(Self { code, workshop, progress: Box::new(|_| {}) })
    }

    /// The same solution, with the sanitizers or without.
    fn recast(&self, role: Role) -> Result<Self> {
        Self::new(self.code.clone(), self.name().into(), self.workshop.tools, role, "")
    }
}

impl Code {
    /// Of commands, a lone executable file is taken to be like C.
    fn language(&self) -> Option<Language> {
        match self {
            Self::File(language, _) => Some(*language),
            Self::Command(words) => {
                let ending = Path::new(&words[0]).extension();
                let is_executable = ending.is_none_or(|it| it == "exe" || it == "out");
                (words.len() == 1 && is_executable).then_some(Language::C)
            }
        }
    }

    fn can_be_sanitized(&self) -> bool {
        matches!(self, Self::File(Language::C | Language::Cpp, _))
    }
}

impl Runner for NativeRunner<'_> {
    type Build = Launch;

    fn name(&self) -> &str {
        &self.workshop.name
    }

    fn source(&self) -> Option<&str> {
        let Code::File(_, source) = &self.code else { return None };
        Some(&source.text)
    }

    fn is_native(&self) -> bool {
        matches!(self.code.language(), Some(Language::C | Language::Cpp | Language::Rust))
            && self.workshop.role != Role::Sanitized
    }

    fn way_to_speed_up(&self) -> Option<Note> {
        let is_python = matches!(self.code, Code::File(Language::Python, _));
        let hint = Hint::new(Setting::PyPy, "if that is what you submit to, use {}");
        let note = Note::new("PyPy is often much faster").with_hint(hint);
        (is_python && self.workshop.tools.python.is_none()).then_some(note)
    }

    fn build(&self, function: Option<&Signature>) -> Result<Result<Launch, Refusal>> {
        (self.progress)(Stage::Preparing);
        let built = match &self.code {
            Code::File(language, source) => language.build(source, function, &self.workshop)?,
            Code::Command(words) => {
                Ok(Launch::fresh(words.iter().enumerate().map(absolute_if_path).collect()))
            }
        };
        match built {
            Err(Refusal::Complaint(said)) if self.workshop.role == Role::Sanitized => {
                let Err(refusal) = self.recast(Role::Solution)?.build(function)? else {
                    let cause =
                        format!("it builds only without the sanitizers:\n{}", quoted(&said));
                    return Err(Error::invalid(cause));
                };
                Ok(Err(refusal))
            }
            built => Ok(built),
        }
    }

    fn diagnose(&self, convention: &Convention, job: &Job) -> Option<Run> {
        if !self.code.can_be_sanitized() || self.workshop.role == Role::Sanitized {
            return None;
        }
        let mut sanitized = self.recast(Role::Sanitized).ok()?;
        sanitized.workshop.deadline = Some(Instant::now() + job.time_limit);
        let launch = sanitized.build(convention.function.as_ref()).ok()?.ok()?;
        sanitized.run(&launch, convention, job).ok()
    }

    fn run(&self, launch: &Launch, convention: &Convention, job: &Job) -> Result<Run> {
        (self.progress)(job.stage);
        let workshop = &self.workshop;
        let is_needless = &|| (job.is_needless)() || workshop.tools.is_interrupted();
        let job = &Job { is_needless, ..*job };
        let count = |run: &Run| workshop.tools.count(run);
        let run_fresh = || fresh::run(&launch.fresh, workshop, convention, job).inspect(count);
        let pool = launch.pool.as_ref().filter(|pool| pool.is_open());
        let (Some(pool), Some(passes)) = (pool, job.passes_warm) else { return run_fresh() };
        if let Some(run) = pool.run(workshop, convention, job).inspect(count).filter(passes) {
            return Ok(run);
        }
        let run = run_fresh()?;
        if passes(&run) {
            pool.missed();
        }
        Ok(run)
    }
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
    match std::path::absolute(path) {
        Ok(absolute) if is_path => absolute.into(),
        _ => word.clone(),
    }
}
