//! Runs a solution on the tests, in every way that it might be meant, up to its first failure.

use std::time::Duration;

use super::outcome::{Finding, Outcome};
use super::program::{Program, Refusal, Solution, Source, Tools};
use super::reference::Reference;
use super::runner::{Attempt, Purpose, Runner};
use crate::problems::{self, Convention, Entry, Failure, Problem, Shrinking, Stop, Test, Verdict};
use crate::{Error, Hint, Note, Result};

/// While shrinking, a run gets four times its usual time, but no less than this.
const LEAST_TIME_LIMIT: Duration = Duration::from_millis(250);

pub struct Trial<'a> {
    pub problem: &'a Entry,
    pub tools: &'a Tools<'a>,
    pub reference: Option<&'a Reference<'a>>,
    /// The ways of calling the solution, likeliest first.
    pub conventions: &'a [Convention],
    pub time_limit: Duration,
    /// Whether shrinking may leave the judge's limits.
    pub beyond_limits: bool,
    /// Called before the build, and after each run.
    pub progress: &'a (dyn Fn(Stage) + Sync),
}

#[derive(Clone, Copy)]
pub enum Stage {
    Building,
    Testing,
    Shrinking { bytes: usize },
}

/// How far the solution got when it was called in one way.
struct Round<'a> {
    program: Program<'a>,
    /// Only the last may have failed.
    attempts: Vec<Attempt>,
    needs_local_files: bool,
}

impl Round<'_> {
    fn failure(&self) -> Option<&Failure> {
        self.attempts.last()?.failure.as_ref()
    }

    fn passed(&self) -> usize {
        self.attempts.len() - usize::from(self.failure().is_some())
    }

    fn started(&self) -> bool {
        self.attempts.last().is_some_and(|last| last.started)
    }

    /// The greater, the likelier it is that the solution was meant to be called so. In a tie, a
    /// program that reads its input is whole, and one that does nothing lacks its function.
    fn likelihood(&self) -> impl Ord {
        let is_whole = !self.program.is_function();
        (self.failure().is_none(), self.started(), self.passed(), is_whole == self.started())
    }
}

impl Trial<'_> {
    pub fn run(&self, solution: &Solution, tests: &[Test]) -> Result<Outcome> {
        let cases: Vec<_> = tests.iter().map(|test| &*test.case).collect();
        let source = Source::open(solution, self.tools)?;
        let mut refusals = Vec::new();
        let mut rounds = Vec::new();
        for convention in self.conventions {
            (self.progress)(Stage::Building);
            match source.program(convention)? {
                Ok(program) => rounds.push(self.round(program, &cases)?),
                Err(refusal) => refusals.push(refusal),
            }
            if rounds.last().is_some_and(|round| round.failure().is_none()) {
                break;
            }
        }
        let best = rounds.into_iter().max_by(|a, b| a.likelihood().cmp(&b.likelihood()));
        let is_idle = |round: &Round| round.passed() == 0 && !round.started();
        if best.as_ref().is_none_or(is_idle) && matches!(solution, Solution::Source(_)) {
            self.refuse_a_twin(&source)?;
        }
        // A program that does not even start is less telling than why the other way did not build.
        let has_complaint = refusals.iter().any(|it| matches!(it, Refusal::Complaint(_)));
        match best.filter(|round| !(has_complaint && is_idle(round))) {
            Some(round) => self.outcome(solution, round, &cases, &refusals),
            None => Ok(Outcome::of(Finding::CompileError(complaint(&refusals)), &[])),
        }
    }

    fn runner<'a>(&'a self, program: &'a Program) -> Runner<'a> {
        Runner {
            program,
            reference: self.reference,
            purpose: Purpose::Testing,
            time_limit: self.time_limit,
            interrupted: self.tools.interrupted,
        }
    }

    fn attempts(&self, program: &Program, cases: &[&dyn Problem]) -> Result<Vec<Attempt>> {
        self.runner(program).run_until(cases, |_| true, || (self.progress)(Stage::Testing))
    }

    /// Files such as `input.txt` are offered only after a failure, since some programs take them as
    /// a sign to print more.
    fn round<'a>(&self, program: Program<'a>, cases: &[&dyn Problem]) -> Result<Round<'a>> {
        let attempts = self.attempts(&program, cases)?;
        let plain = Round { program, attempts, needs_local_files: false };
        let Some(failure) = plain.failure() else { return Ok(plain) };
        // One that read its input and printed something has no use for files.
        let is_silent = failure.actual.is_empty() && failure.verdict == Verdict::WrongAnswer;
        if plain.program.is_function() || plain.started() && !(is_silent && plain.passed() == 0) {
            return Ok(plain);
        }
        let program = plain.program.with_local_files();
        let attempts = self.attempts(&program, cases)?;
        let with_files = Round { program, attempts, needs_local_files: true };
        let helps =
            with_files.passed() > plain.passed() || with_files.started() && !plain.started();
        Ok(if helps { with_files } else { plain })
    }

    /// Fails if the source is a function for another problem that asks the same question.
    fn refuse_a_twin(&self, source: &Source) -> Result<()> {
        for twin in self.problem.twins() {
            let convention @ Convention::Function(_) = twin.convention() else { continue };
            let Ok(program) = source.program(&convention)? else { continue };
            let runner = Runner { reference: None, ..self.runner(&program) };
            let first = twin.tests(0, false)?.remove(0);
            let attempt = runner.run_until(&[&*first.case], |_| true, || {})?.remove(0);
            // A script's function of that name may take other arguments, and then the call fails.
            if attempt.started && attempt.verdict() != Some(Verdict::RuntimeError) {
                let id = twin.row.id;
                let own = self.problem.row.id;
                let cause = format!("this is a solution to {id}, not {own}; test it as {id}");
                return Err(Error::invalid(cause));
            }
        }
        Ok(())
    }

    fn outcome(
        &self,
        solution: &Solution,
        mut round: Round,
        cases: &[&dyn Problem],
        refusals: &[Refusal],
    ) -> Result<Outcome> {
        let mut outcome = Outcome::of(Finding::Accepted, &round.attempts);
        outcome.note_memory(self.problem.row.megabytes, solution.is_native());
        if round.needs_local_files {
            let note =
                "it uses a file in place of a standard stream; a real judge may not supply it";
            outcome.notes.push(Note::new(note));
        }
        if round.failure().is_some() && !round.started() {
            outcome.notes.extend(refusals.iter().map(|it| Note::new(it.message().trim_end())));
        }
        let Some(Attempt { elapsed, failure: Some(failure), .. }) = round.attempts.pop() else {
            return Ok(outcome);
        };
        if failure.verdict == Verdict::TimeLimit && solution.is_python() && !self.tools.has_python()
        {
            let hint = Hint::set("python", "pypy3", "if that is what you submit to, use {}");
            outcome.notes.push(Note::new("PyPy is often much faster").with_hint(hint));
        }
        let test = round.attempts.len();
        let runner = self.runner(&round.program);
        let usual = match failure.verdict {
            // Only a fresh run shows the time that the language takes to start.
            Verdict::TimeLimit if test > 0 => {
                self.attempts(&round.program, &cases[..1])?[0].elapsed
            }
            Verdict::TimeLimit => Duration::ZERO,
            _ => elapsed,
        };
        let (failure, shrinking) = self.shrink(runner, cases[test], failure, usual)?;
        let finding = Finding::Failed { test, failure: Box::new(failure), shrinking };
        Ok(Outcome { finding, ..outcome })
    }

    /// `usual` is how long a run that ends should take at most.
    fn shrink(
        &self,
        runner: Runner,
        case: &dyn Problem,
        failure: Failure,
        usual: Duration,
    ) -> Result<(Failure, Shrinking)> {
        // Waiting out the whole limit at each step would take minutes.
        let time_limit = (4 * usual).max(LEAST_TIME_LIMIT).min(runner.time_limit);
        let verdict = failure.verdict;
        let runner = Runner { purpose: Purpose::Shrinking(verdict), ..runner };
        let hurried = Runner { time_limit, ..runner };
        let run = |runner: Runner, cases: &[&dyn Problem], bytes| -> Result<Vec<_>> {
            let progress = || (self.progress)(Stage::Shrinking { bytes });
            let attempts = runner.run_until(cases, |found| found == verdict, progress)?;
            Ok(attempts.into_iter().map(|attempt| attempt.failure).collect())
        };
        let (smallest, shrinking) =
            problems::shrink(case, &failure, self.beyond_limits, &mut |cases, bytes| {
                run(hurried, cases, bytes)
            })?;
        let Some((case, last)) = smallest else { return Ok((failure, shrinking)) };
        if verdict != Verdict::TimeLimit || time_limit == runner.time_limit {
            return Ok((last, shrinking));
        }
        // Only a run under the full limit tells a hang from a slow program.
        Ok(match run(runner, &[&*case], last.input.len())?.pop().flatten() {
            Some(confirmed) if confirmed.verdict == verdict => (confirmed, shrinking),
            _ => (failure, Shrinking { steps: 0, stop: Stop::MerelySlow, ..shrinking }),
        })
    }
}

/// What was missing, and then the first thing that a compiler said.
pub fn complaint(refusals: &[Refusal]) -> String {
    let first = refusals.iter().position(|refusal| matches!(refusal, Refusal::Complaint(_)));
    refusals
        .iter()
        .take(first.map_or(usize::MAX, |first| first + 1))
        .map(Refusal::message)
        .collect()
}
