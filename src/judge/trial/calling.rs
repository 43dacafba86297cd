//! The trial itself: how a solution was meant to be called, and what comes of calling it so.

use std::num::NonZeroUsize;
use std::time::Duration;

use web_time::Instant;

use super::batch::{Attempt, Batch, Purpose};
use super::convention::Convention;
use super::excerpt::quoted;
use super::jury::Jury;
use super::outcome::{Failure, Finding, Outcome, Shrinking, Stop, Verdict};
use super::program::Program;
use super::run::AbnormalEnd;
use super::runner::{Job, Occasion, PREPARING, Refusal, Runner, ends_the_trial};
use super::shrink::shrink;
use crate::judge::problems::{Problem, Test, TestInput, time_limit};
use crate::{Error, Note, Result};

/// While shrinking, a run gets this many times its usual time, but no less than the least.
const PATIENCE: u32 = 4;
const LEAST_PATIENCE: Duration = Duration::from_millis(250);
/// From a failure to its report.
const SHRINKING_TIME: Duration = Duration::from_secs(14);
/// The part of that which is kept for finding the line of a crash.
const DIAGNOSIS_TIME: Duration = Duration::from_secs(4);

pub struct Trial<'a, R: Runner> {
    pub jury: &'a Jury<'a, R>,
    pub tests: &'a [Test],
    /// Whether to call the function or to run the whole program. Without it, either may pass.
    pub as_function: Option<bool>,
    /// In place of the problem's.
    pub time_limit: Option<Duration>,
    /// Whether shrinking may leave the judge's limits, even if no test does.
    pub beyond_limits: bool,
    pub threads: NonZeroUsize,
}

/// How far the solution got when it was called in one way.
struct Calling<'a, R: Runner> {
    program: Program<'a, R>,
    attempts: Attempts,
    needs_local_files: bool,
}

/// One for each test, up to and with the first failure.
struct Attempts(Vec<Attempt>);

/// Compared field by field. The greatest is how the solution was meant to be called.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Evidence {
    is_accepted: bool,
    has_started: bool,
    passed: usize,
    wins_a_tie: bool,
}

impl<R: Runner> Trial<'_, R> {
    /// `found` is told the index and the verdict of the test that fails, before that is shrunk.
    pub fn run(&self, solution: &R, found: impl FnOnce(usize, Verdict)) -> Result<Outcome> {
        let has_source = solution.source().is_some();
        let mut refusals = Vec::new();
        let mut callings = Vec::new();
        for convention in Convention::all(self.jury.problem, has_source, self.as_function)? {
            match Program::build(solution, convention)? {
                Ok(program) => callings.push(self.call(program)?),
                Err(refusal) => refusals.push(refusal),
            }
            if callings.last().is_some_and(|calling| calling.attempts.failure().is_none()) {
                break;
            }
        }
        let best = callings.into_iter().max_by_key(Calling::evidence);
        let is_idle = best.as_ref().is_none_or(|best| best.attempts.is_idle());
        let has_complaint = refusals.iter().any(Refusal::is_complaint);
        if let Some(problem) = self.jury.problem.filter(|_| is_idle && has_source) {
            self.refuse_a_twin(problem, solution, has_complaint)?;
        }
        if is_idle && matches!(refusals.first(), Some(Refusal::CannotCall(_))) {
            let cause = Refusal::summary(&refusals);
            return Err(Error::invalid(format!("no verdict:\n{}", quoted(&cause))));
        }
        match best {
            // A program that does not even start is less telling than why the other way did not build.
            Some(best) if !(is_idle && has_complaint) => self.outcome(best, &refusals, found),
            _ => Ok(Outcome::of(Finding::CompileError(Refusal::summary(&refusals)))),
        }
    }

    fn time_limit(&self, solution: &R) -> Duration {
        self.time_limit.unwrap_or(time_limit(self.jury.time_limit, solution.is_native()))
    }

    fn batch<'b>(&'b self, program: &'b Program<'b, R>) -> Batch<'b, R> {
        let time_limit = self.time_limit(program.runner);
        Batch {
            jury: self.jury,
            program,
            threads: self.threads,
            time_limit,
            patience: time_limit,
            is_tentative: false,
            purpose: Purpose::Testing,
        }
    }

    fn test(&self, program: &Program<R>, tests: &[Test]) -> Result<Attempts> {
        let inputs: Vec<_> = tests.iter().map(|test| &test.input).collect();
        self.batch(program).run(&inputs).map(Attempts)
    }

    /// Files such as `input.txt` are offered only after a failure, since some programs take them as
    /// a sign to print more.
    fn call<'p>(&self, mut program: Program<'p, R>) -> Result<Calling<'p, R>> {
        let attempts = self.test(&program, self.tests)?;
        if !program.convention.is_function() && attempts.may_lack_files() {
            let plain = program.offer_local_files();
            let with_files = self.test(&program, self.tests)?;
            if with_files.gets_further_than(&attempts) {
                return Ok(Calling { program, attempts: with_files, needs_local_files: true });
            }
            program.convention = plain;
        }
        Ok(Calling { program, attempts, needs_local_files: false })
    }

    /// Fails if the source is a function for another problem that asks the same question.
    fn refuse_a_twin(&self, problem: &Problem, solution: &R, has_complaint: bool) -> Result<()> {
        for twin in problem.twins() {
            let Some(convention) = Convention::of_function(&twin) else { continue };
            // Only a judge's imports could mend what the compiler has complained of.
            if has_complaint && convention.function.as_ref().is_some_and(|it| !it.has_imports()) {
                continue;
            }
            let Ok(program) = Program::build(solution, convention)? else { continue };
            let wrong_problem = || {
                let (id, own) = (twin.statement.id, problem.statement.id);
                Error::invalid(format!("this is a solution to {id}, not {own}; test it as {id}"))
            };
            let input = &twin.tests(0, false)?[0].input.text;
            let run = program.run(&Job {
                if_it_hangs: &|| Err(wrong_problem()),
                ..Job::new(input, self.time_limit(solution), &PREPARING)
            });
            let run = match run {
                Err(error) if !ends_the_trial(&error) => continue,
                run => run?,
            };
            // A script's function of that name may take other arguments, and then the call fails.
            let verdict = run.abnormal_end.as_ref().map(|end| end.verdict());
            if program.convention.has_started(&run) && verdict != Some(Verdict::RuntimeError) {
                return Err(wrong_problem());
            }
        }
        Ok(())
    }

    fn outcome(
        &self,
        calling: Calling<R>,
        refusals: &[Refusal],
        found: impl FnOnce(usize, Verdict),
    ) -> Result<Outcome> {
        let Calling { program, attempts, needs_local_files } = calling;
        let test = attempts.passed();
        let mut outcome = Outcome::of(match attempts.failure() {
            None => Finding::Accepted,
            Some(failure) => {
                found(test, failure.verdict);
                let end = Instant::now() + SHRINKING_TIME;
                let (mut failure, shrinking) = self.shrunk(&program, failure, &attempts, end)?;
                self.diagnose(&program, &mut failure, end);
                Finding::Failed { test, failure: failure.into(), shrinking }
            }
        });
        let times = attempts.0.iter().map(|attempt| attempt.elapsed).enumerate();
        outcome.slowest = times.max_by_key(|&(_, time)| time);
        outcome.memory = attempts.0.iter().filter_map(|attempt| attempt.memory).max();
        if needs_local_files {
            let note =
                "it uses a file in place of a standard stream; a real judge may not supply it";
            outcome.notes.push(Note::new(note));
        }
        if attempts.failure().is_some() && !self.jury.can_shrink() {
            outcome.notes.push(Note::new("shrinking needs a validator and a reference"));
        }
        if attempts.failure().is_some() && !attempts.has_started() {
            outcome.notes.extend(refusals.iter().map(|it| Note::new(it.message().trim_end())));
        }
        if attempts.failure().is_some_and(|failure| failure.verdict == Verdict::TimeLimit) {
            outcome.notes.extend(program.runner.way_to_speed_up());
        }
        Ok(outcome)
    }

    fn shrunk(
        &self,
        program: &Program<R>,
        failure: &Failure,
        attempts: &Attempts,
        end: Instant,
    ) -> Result<(Failure, Shrinking)> {
        let test = attempts.passed();
        let time_limit = self.time_limit(program.runner);
        let last_run = match failure.verdict {
            Verdict::TimeLimit => time_limit,
            Verdict::RuntimeError if program.runner.is_native() => DIAGNOSIS_TIME,
            _ => attempts.0[test].elapsed,
        };
        if !self.jury.can_shrink() || last_run >= SHRINKING_TIME {
            return Ok((failure.clone(), Shrinking::SKIPPED));
        }
        let usual_time = match failure.verdict {
            // Only a new process shows the time that the language takes to start.
            Verdict::TimeLimit if test > 0 => self.test(program, &self.tests[..1])?.0[0].elapsed,
            Verdict::TimeLimit => Duration::ZERO,
            _ => attempts.0[test].elapsed,
        };
        // Waiting out the whole limit at each step would take minutes.
        let hurried = (PATIENCE * usual_time).max(LEAST_PATIENCE).min(time_limit);
        let run = |batch, end, inputs: &[&TestInput], smallest: &Failure, runs| {
            Batch { purpose: Purpose::Shrinking { smallest, test, runs, end }, ..batch }.run(inputs)
        };
        let beyond_limits =
            self.beyond_limits || self.tests.iter().any(|test| test.input.is_beyond_limits());
        let end = end - last_run;
        let search = |is_tentative| {
            shrink(self.jury, failure.clone(), beyond_limits, end, &|inputs, smallest, runs| {
                let batch = Batch { patience: hurried, is_tentative, ..self.batch(program) };
                run(batch, end, inputs, smallest, runs)
            })
        };
        // Starting Python or Java anew for each step would take most of the time.
        let (smallest, shrinking) =
            search(matches!(failure.verdict, Verdict::WrongAnswer | Verdict::RuntimeError))?;
        // Only a run under the full limit tells a hang from a slow program.
        let may_be_slow =
            failure.verdict == Verdict::TimeLimit && shrinking.steps > 0 && hurried < time_limit;
        if !smallest.is_tentative && !may_be_slow {
            return Ok((smallest, shrinking));
        }
        // On a busy machine this run may take longer than was kept for it.
        let end = end + 10 * SHRINKING_TIME;
        let mut last =
            run(self.batch(program), end, &[&smallest.input], &smallest, shrinking.runs)?;
        match last.pop().and_then(|attempt| attempt.failure) {
            Some(confirmed) if confirmed.verdict == failure.verdict => Ok((confirmed, shrinking)),
            _ if may_be_slow => {
                Ok((failure.clone(), Shrinking { steps: 0, stop: Stop::MerelySlow, ..shrinking }))
            }
            _ => search(false),
        }
    }

    /// Adds the place of a crash, if the runner finds that in time.
    fn diagnose(&self, program: &Program<R>, failure: &mut Failure, end: Instant) {
        let time = end.saturating_duration_since(Instant::now());
        let occasion = Occasion { is_needless: &|| Instant::now() > end, ..PREPARING };
        let job = Job::new(&failure.input.text, time, &occasion);
        if failure.verdict == Verdict::RuntimeError
            && let Some(run) = program.runner.diagnose(&program.convention, &job)
            && let Some(AbnormalEnd::Report(report)) = run.abnormal_end
        {
            failure.fault.reason += &format!("\n{report}");
            failure.stderr = run.stderr;
        }
    }
}

impl<R: Runner> Calling<'_, R> {
    fn evidence(&self) -> Evidence {
        let has_started = self.attempts.has_started();
        let is_function = self.program.convention.is_function();
        Evidence {
            is_accepted: self.attempts.failure().is_none(),
            has_started,
            passed: self.attempts.passed(),
            // If both ways start, it reads its input, as a whole program does. If neither does, it
            // lacks its function.
            wins_a_tie: if has_started { !is_function } else { is_function },
        }
    }
}

impl Attempts {
    fn failure(&self) -> Option<&Failure> {
        self.0.last()?.failure.as_ref()
    }

    fn passed(&self) -> usize {
        self.0.len() - usize::from(self.failure().is_some())
    }

    fn has_started(&self) -> bool {
        self.0.last().is_some_and(|last| last.has_started)
    }

    fn is_idle(&self) -> bool {
        self.passed() == 0 && !self.has_started()
    }

    /// A program that read its input and printed something has no use for files.
    fn may_lack_files(&self) -> bool {
        let Some(failure) = self.failure() else { return false };
        let is_silent = failure.verdict == Verdict::WrongAnswer && failure.actual.is_empty();
        !self.has_started() || is_silent && self.passed() == 0
    }

    fn gets_further_than(&self, other: &Self) -> bool {
        self.passed() > other.passed() || self.has_started() && !other.has_started()
    }
}
