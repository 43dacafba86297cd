//! Builds a problem's programs into a jury, and chooses its tests.

use std::num::NonZeroUsize;
use std::ops::ControlFlow::Continue;
use std::path::PathBuf;
use std::time::Duration;

use super::find::Task;
use super::making::{Maker, legal_form};
use crate::base::parallel;
use crate::base::text::{Text, plural, quote};
use crate::judge::native::{NativeRunner, Role, Tools};
use crate::judge::problems::{Comparison, Test, TestInput};
use crate::judge::trial::{Helper, Jury, Reference, Runner};
use crate::{Error, Note, Result};

/// A test under this many bytes says little of speed.
const SMALL_BYTES: usize = 10_000;

pub struct Exam<'a> {
    pub jury: Jury<'a, NativeRunner<'a>>,
    pub tests: Vec<Test>,
    /// How many inputs could not be judged.
    pub skipped: usize,
    pub notes: Vec<Note>,
    /// What passing these tests does not show.
    pub caveats: Vec<String>,
    /// The user's, for each test.
    time_limit: Option<Duration>,
    task: &'a Task,
    runners: &'a Runners<'a>,
    threads: NonZeroUsize,
}

pub struct Selection<'a> {
    pub seed: u64,
    pub beyond_limits: bool,
    /// The name of the one test that is wanted.
    pub only: Option<&'a str>,
}

pub struct Runners<'a> {
    tools: &'a Tools,
    references: Vec<NativeRunner<'a>>,
    generators: Vec<NativeRunner<'a>>,
    singles: Vec<NativeRunner<'a>>,
    validators: Vec<NativeRunner<'a>>,
    checkers: Vec<NativeRunner<'a>>,
}

impl Task {
    /// Compiles its programs side by side.
    pub fn runners<'a>(&self, tools: &'a Tools, threads: NonZeroUsize) -> Result<Runners<'a>> {
        let folder = &self.folder;
        let all = |paths: &[PathBuf], role| -> Result<Vec<_>> {
            let runner = |path: &PathBuf| {
                // None can be a command, so that advice is left out.
                NativeRunner::of_jury(path, tools, role, folder.dialect(path))
                    .map_err(|error| error.with_hint(None).within(path.display()))
            };
            paths.iter().map(runner).collect()
        };
        let it = Runners {
            tools,
            references: all(&folder.references, Role::Reference)?,
            generators: all(&folder.generators, Role::Helper)?,
            singles: all(&folder.singles, Role::Helper)?,
            validators: all(&folder.validators, Role::Helper)?,
            checkers: all(&folder.checkers, Role::Helper)?,
        };
        // The reference of a format may be a function. What comes of a build is remembered.
        let references = it.references.iter().filter(|_| self.problem.is_none());
        let helpers = [&it.generators, &it.validators, &it.checkers, &it.singles];
        let whole: Vec<_> = helpers.into_iter().flatten().chain(references).collect();
        let build = |index: usize| drop(whole[index].build(None));
        let _ = parallel::in_order(whole.len(), threads, build, Continue::<()>);
        Ok(it)
    }
}

impl<'a> Exam<'a> {
    /// It has no tests yet, and no references.
    pub fn new(
        task: &'a Task,
        runners: &'a Runners<'a>,
        tolerance: Option<f64>,
        time_limit: Option<Duration>,
        threads: NonZeroUsize,
    ) -> Result<Self> {
        let metadata = task.folder.metadata.as_ref();
        let mut jury = Jury::new(task.problem.as_ref());
        jury.validators = helpers(&runners.validators)?;
        jury.checkers = helpers(&runners.checkers)?;
        jury.time_limit = metadata.and_then(|it| it.time_limit).unwrap_or(jury.time_limit);
        jury.lacks_its_checker = metadata.is_some_and(|it| it.is_special) && tolerance.is_none();
        jury.comparison = Comparison {
            tolerance: tolerance.or(metadata.map(|_| 0.0)).unwrap_or(jury.comparison.tolerance),
            has_round_decimals: tolerance.is_some(),
            joins_lines: task.problem.is_none(),
        };
        let (tests, notes, caveats) = (Vec::new(), task.folder.notes.clone(), Vec::new());
        Ok(Self { jury, tests, skipped: 0, notes, caveats, time_limit, task, runners, threads })
    }

    /// Reads a legal input.
    pub fn read(&self, text: &Text) -> Result<TestInput> {
        let illegal = |error: Error| error.within("this input is not legal");
        let Some(problem) = self.jury.problem else {
            return Ok(legal_form(&self.jury, text.as_str()).map_err(illegal)?.into());
        };
        let input = problem.read(text)?;
        self.jury.admit(&input.text).map_err(illegal)?;
        Ok(input)
    }

    /// Makes this input the only test.
    pub fn set_input(&mut self, input: TestInput) -> Result<()> {
        self.tests = vec![Test { name: "given".into(), input }];
        self.call_references()?;
        if self.jury.problem.is_none() {
            self.jury.settle(&mut self.tests[0].input).map_err(|it| it.within("no verdict"))?;
        }
        Ok(())
    }

    pub fn set_tests(&mut self, selection: &Selection) -> Result<()> {
        if self.jury.problem.is_none() {
            self.call_references()?;
        }
        let mut maker = Maker::new(&self.jury, self.runners.tools, selection.only, self.threads);
        match self.jury.problem {
            Some(problem) => maker.sift(problem.tests(selection.seed, selection.beyond_limits)?)?,
            None => {
                let folder = &self.task.folder;
                let [singles, generators] =
                    [&self.runners.singles, &self.runners.generators].map(|it| helpers(it));
                maker.make(folder, &singles?, &generators?, selection.seed)?;
            }
        }
        let made = maker.finish();
        (self.tests, self.skipped) = (made.tests, made.skipped);
        if self.tests.is_empty() {
            let cause = match selection.only.filter(|_| made.skipped == 0) {
                Some(name) => {
                    format!("no test is called {}; `judge gen` shows the names", quote(name))
                }
                None if self.runners.references.is_empty() && self.jury.problem.is_none() => {
                    "no verdict: there is no reference, and no legal input with an answer".into()
                }
                None => "no verdict: no test is left".into(),
            };
            return Err(Error::invalid([vec![cause], made.notes].concat().join("\n")));
        }
        self.notes.extend(made.notes.into_iter().map(Note::new));
        if selection.only.is_none() {
            self.caveats = self.find_caveats()?;
        }
        if made.left_out > 0 {
            let inputs = plural(made.left_out, "more input");
            self.caveats.push(format!("making {inputs} would have taken too long"));
        }
        // This machine may be slower than the judge's.
        let stated = self.task.folder.metadata.as_ref().and_then(|it| it.time_limit);
        let needed = Duration::from_millis(made.slowest.as_millis() as u64 * 3 / 2);
        if self.time_limit.is_none() && stated.is_some_and(|stated| stated < needed) {
            self.jury.time_limit = needed;
            let seconds = needed.as_secs_f64();
            self.caveats.push(format!("the references are slow here, so the limit is {seconds} s"));
        }
        if self.jury.problem.is_some() { self.call_references() } else { Ok(()) }
    }

    fn call_references(&mut self) -> Result<()> {
        let problem = self.jury.problem;
        let tests = if problem.is_some() { &self.tests[..] } else { &[] };
        let declared = self.task.folder.metadata.as_ref().and_then(|it| it.time_limit);
        let usual = Jury::<NativeRunner>::new(problem).time_limit;
        let stated = usual.max(2 * declared.unwrap_or_default());
        let reference = |runner| Reference::new(runner, problem, tests, stated, self.time_limit);
        self.jury.references =
            self.runners.references.iter().map(reference).collect::<Result<_>>()?;
        Ok(())
    }

    fn find_caveats(&self) -> Result<Vec<String>> {
        let texts = || self.tests.iter().map(|test| &test.input.text);
        let largest = texts().max_by_key(|text| text.len()).map_or("", |text| text);
        let Some(problem) = self.jury.problem else {
            let mut caveats = Vec::new();
            let is_silent =
                |it: &Test| it.input.answer.as_ref().is_some_and(|it| it.trim().is_empty());
            if self.jury.references.is_empty() {
                caveats.push("there is no reference, so the fixed inputs are all that ran".into());
            } else if self.tests.len() > 1 && self.tests.iter().all(is_silent) {
                let name = self.runners.references[0].name();
                return Err(Error::invalid(format!("the reference {name} gives no answers")));
            }
            if (1..SMALL_BYTES).contains(&largest.len()) {
                let words = plural(largest.split_whitespace().count(), "word");
                caveats.push(format!(
                    "the tests are small (the largest has {words}), so they say little of speed"
                ));
            }
            return Ok(caveats);
        };
        Ok(problem.unreached(&self.tests))
    }
}

fn helpers<'a>(runners: &'a [NativeRunner<'a>]) -> Result<Vec<Helper<'a, NativeRunner<'a>>>> {
    runners.iter().map(Helper::new).collect()
}
