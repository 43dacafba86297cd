//! Makes the tests of a folder. An input that cannot be judged is skipped and counted.

use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::ops::ControlFlow::{Break, Continue};
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::folder::{Folder, answer_file, name, read};
use crate::base::parallel;
use crate::judge::format::{Rank, Rng};
use crate::judge::native::Tools;
use crate::judge::problems::{Test, TestInput};
use crate::judge::trial::{Helper, Jury, Runner, ends_the_trial, printable, tidied};
use crate::{Error, Result};

/// The generators share these.
const SEEDS: usize = 200;
const SEEDED: Budget = Budget { time: Duration::from_secs(15), bytes: 64 << 20 };
const FIXED: Budget = Budget { time: Duration::from_secs(60), bytes: 1 << 30 };

#[derive(Clone, Copy)]
struct Budget {
    /// As [`Tools::time_run`] counts it.
    time: Duration,
    bytes: usize,
}

#[derive(Default)]
pub struct Made {
    pub tests: Vec<Test>,
    pub skipped: usize,
    /// How many inputs were not made, since a budget had run out.
    pub left_out: usize,
    pub notes: Vec<String>,
    /// The longest that the references took over a test.
    pub slowest: Duration,
}

pub struct Maker<'a, R: Runner> {
    jury: &'a Jury<'a, R>,
    tools: &'a Tools,
    only: Option<&'a str>,
    threads: NonZeroUsize,
    made: Made,
    /// For each cause of a skip, how often it came up, and the first case in full.
    causes: BTreeMap<String, (usize, String)>,
    hasher: RandomState,
}

impl<'a, R: Runner> Maker<'a, R> {
    pub fn new(
        jury: &'a Jury<'a, R>,
        tools: &'a Tools,
        only: Option<&'a str>,
        threads: NonZeroUsize,
    ) -> Self {
        let (made, causes, hasher) = Default::default();
        Self { jury, tools, only, threads, made, causes, hasher }
    }

    /// Keeps those of a format's tests that the validators allow.
    pub fn sift(&mut self, mut tests: Vec<Test>) -> Result<()> {
        tests.retain(|test| self.only.is_none_or(|name| name == test.name));
        let (jury, end, mut verdicts) = (self.jury, self.tools.time_run() + FIXED.time, Vec::new());
        let allows = |index: usize| jury.allows(&tests[index].input.text);
        let _ = parallel::in_order(tests.len(), self.threads, allows, |is_allowed| {
            verdicts.push(is_allowed);
            if self.tools.time_run() < end { Continue(()) } else { Break(()) }
        });
        self.made.left_out = tests.len() - verdicts.len();
        // Asking why takes a new process, and one reason is enough.
        let mut reason = None;
        for (test, is_allowed) in tests.into_iter().zip(verdicts) {
            if !is_allowed && reason.is_none() {
                reason = jury.admit(&test.input.text).err().map(cause_of_a_skip).transpose()?;
            }
            match reason.as_ref().filter(|_| !is_allowed) {
                Some(cause) => self.skip(&test.name, cause),
                None => self.made.tests.push(test),
            }
        }
        Ok(())
    }

    /// The smallest test comes first, and so does the smallest failure.
    pub fn make(
        &mut self,
        folder: &Folder,
        singles: &[Helper<R>],
        generators: &[Helper<R>],
        seed: u64,
    ) -> Result<()> {
        let jury = self.jury;
        if folder.metadata.as_ref().is_some_and(|it| it.is_output_only) {
            let plans = vec![("no-input".into(), ())];
            return self.add(plans, FIXED, |()| Ok(String::new().into()));
        }
        let fixed = folder.inputs.iter().map(|file| (file, None));
        let fixed = fixed.chain(folder.singles.iter().zip(singles.iter().map(Some)));
        let fixed = fixed.map(|(file, single)| (label(file), (file, single))).collect();
        self.add(fixed, FIXED, |&(file, single)| {
            let answer = answer_file(file, single.is_some()).as_deref().map(read).transpose()?;
            let text = single.map_or_else(|| read(file), |single| single.generate(None))?;
            let mut input = TestInput::from(legal_form(jury, &text)?);
            input.answer = answer;
            Ok(input)
        })?;
        let share = generators.len().max(1);
        let budget = Budget { time: SEEDED.time / share as u32, bytes: SEEDED.bytes / share };
        let rng = &mut Rng::with_seed(seed);
        for (file, generator) in folder.generators.iter().zip(generators) {
            let seeds = (0..SEEDS.div_ceil(share)).map(|_| rng.u32(..1_000_000_000).to_string());
            let seeds = seeds.map(|seed| (format!("{}-{seed}", label(file)), seed)).collect();
            self.add(seeds, budget, |seed| {
                Ok(legal_form(jury, &generator.generate(Some(seed))?)?.into())
            })?;
        }
        self.made.tests.sort_by_cached_key(|test| Rank::size_of_text(&test.input.text));
        Ok(())
    }

    /// Adds the input of each named plan, with its answer, for as long as the budget lasts.
    fn add<P: Sync>(
        &mut self,
        mut plans: Vec<(String, P)>,
        mut budget: Budget,
        input: impl Fn(&P) -> Result<TestInput> + Sync,
    ) -> Result<()> {
        plans.retain(|(name, _)| self.only.is_none_or(|only| only == name));
        let (jury, hasher, start) = (self.jury, self.hasher.clone(), self.tools.time_run());
        let hashes = self.made.tests.iter().map(|test| hasher.hash_one(&test.input.text));
        let seen = Mutex::new(hashes.collect::<HashSet<_>>());
        let seen = || seen.lock().unwrap_or_else(PoisonError::into_inner);
        let work = |index: usize| {
            let mut input = input(&plans[index].1)?;
            let is_new = !seen().contains(&hasher.hash_one(&input.text));
            let time = if is_new { jury.settle(&mut input)? } else { Duration::ZERO };
            Ok((input, time))
        };
        let mut names = plans.iter().map(|(name, _)| name);
        let end = parallel::in_order(plans.len(), self.threads, work, |made: Result<_>| {
            let name = names.next().expect("each plan has a name").clone();
            match made {
                Ok((input, time)) if seen().insert(hasher.hash_one(&input.text)) => {
                    budget.bytes = budget.bytes.saturating_sub(input.text.len());
                    self.made.slowest = self.made.slowest.max(time);
                    self.made.tests.push(Test { name, input });
                }
                Ok(_) => {}
                Err(error) => match cause_of_a_skip(error) {
                    Ok(cause) => self.skip(&name, &cause),
                    Err(error) => return Break(Err(error)),
                },
            }
            if budget.bytes > 0 && self.tools.time_run() < start + budget.time {
                Continue(())
            } else {
                Break(Ok(()))
            }
        });
        self.made.left_out += names.count();
        end.break_value().unwrap_or(Ok(()))
    }

    fn skip(&mut self, name: &str, cause: &str) {
        let kind = cause.lines().next().unwrap_or_default().into();
        self.causes.entry(kind).or_insert_with(|| (0, format!("{name}: {cause}"))).0 += 1;
        self.made.skipped += 1;
    }

    pub fn finish(mut self) -> Made {
        let note = |(count, first)| match count {
            1 => format!("skipped {first}"),
            _ => format!("skipped {count} inputs, such as {first}"),
        };
        self.made.notes.extend(self.causes.into_values().map(note));
        self.made
    }
}

fn cause_of_a_skip(error: Error) -> Result<String> {
    if ends_the_trial(&error) { Err(error) } else { Ok(error.to_string()) }
}

/// The text as it stands if that is legal, since blanks may be meant, or else tidied.
pub fn legal_form(jury: &Jury<impl Runner>, text: &str) -> Result<String> {
    let whole = format!("{}\n", text.strip_suffix('\n').unwrap_or(text));
    let tidy = tidied(text);
    if tidy != whole && jury.allows(&whole) { Ok(whole) } else { jury.admit(&tidy).map(|()| tidy) }
}

/// What a test is called after.
fn label(file: &Path) -> String {
    printable(&name(file).replace(".in", ""))
}
