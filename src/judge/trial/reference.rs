//! A program that the user knows to be right, whose outputs are the expected ones.

use std::time::Duration;

use super::convention::Convention;
use super::excerpt::quoted;
use super::program::Program;
use super::run::{AbnormalEnd, Run};
use super::runner::{Job, Occasion, PREPARING, Refusal, Runner, ends_the_trial};
use crate::judge::problems::{Problem, Test, TestInput, time_limit};
use crate::{Error, Hint, Result, Setting};

/// A reference that prints nothing for this many tests, spread over them all, is not one.
const SAMPLED_TESTS: usize = 8;

pub struct Reference<'a, R: Runner> {
    program: Program<'a, R>,
    time_limit: Duration,
}

impl<'a, R: Runner> Reference<'a, R> {
    /// Builds it for the first way of calling in which it answers the tests, if there are any.
    /// `stated` is the problem's time limit, and `asked` the user's.
    pub fn new(
        runner: &'a R,
        problem: Option<&Problem>,
        tests: &[Test],
        stated: Duration,
        asked: Option<Duration>,
    ) -> Result<Self> {
        let name = runner.name();
        // A tight limit is meant for the solution.
        let time_limit = asked.unwrap_or_default().max(time_limit(stated, runner.is_native()));
        let mut refusals = Vec::new();
        let mut failure = None;
        let mut is_built = false;
        for convention in Convention::all(problem, runner.source().is_some(), None)? {
            // The advice to run it as a command is for a solution.
            let built = Program::build(runner, convention);
            match built.map_err(|error| error.with_hint(None).within(name))? {
                Err(refusal) => refusals.push(refusal),
                Ok(program) => {
                    is_built = true;
                    let mut reference = Self { program, time_limit };
                    match reference.prove(tests) {
                        Ok(true) => return Ok(reference),
                        Ok(false) => {}
                        Err(error) if ends_the_trial(&error) => return Err(error),
                        Err(error) => failure = failure.or(Some(error)),
                    }
                }
            }
        }
        let cause = match is_built {
            true => "gives no answers".into(),
            false => format!("does not build:\n{}", quoted(&Refusal::summary(&refusals))),
        };
        Err(failure.unwrap_or_else(|| Error::invalid(format!("the reference {name} {cause}"))))
    }

    /// Whether it answers, with local files if it needs them.
    fn prove(&mut self, tests: &[Test]) -> Result<bool> {
        let Some(test) = tests.first() else { return Ok(true) };
        let first = self.run(&test.input, false, &PREPARING)?;
        let convention = &self.program.convention;
        let has_started = convention.has_started(&first);
        let uses_streams = has_started && !convention.answer(&first).is_empty();
        if !uses_streams && !convention.is_function() {
            self.program.offer_local_files();
        }
        for test in tests.iter().step_by(tests.len().div_ceil(SAMPLED_TESTS)) {
            if !self.answer(&test.input, false, &PREPARING)?.0.is_empty() {
                return Ok(true);
            }
        }
        // For one given input, nothing may be the right answer.
        Ok(tests.len() == 1 && has_started)
    }

    pub(super) fn name(&self) -> &str {
        self.program.runner.name()
    }

    pub(super) fn is_native(&self) -> bool {
        self.program.runner.is_native()
    }

    pub(super) fn answer(
        &self,
        input: &TestInput,
        may_be_warm: bool,
        occasion: &Occasion,
    ) -> Result<(String, Run)> {
        let run = self.run(input, may_be_warm, occasion)?;
        match &run.abnormal_end {
            Some(end) => Err(self.failure(end, input, &run.stderr)),
            None => Ok((self.program.convention.answer(&run).into(), run)),
        }
    }

    fn run(&self, input: &TestInput, may_be_warm: bool, occasion: &Occasion) -> Result<Run> {
        let ends_well = |run: &Run| run.abnormal_end.is_none();
        let too_slow = || self.failure(&AbnormalEnd::OutOfTime(self.time_limit), input, "");
        self.program.run(&Job {
            passes_warm: if may_be_warm { Some(&ends_well) } else { None },
            if_it_hangs: &|| (occasion.so_far)().ok_or_else(too_slow),
            ..Job::new(&input.text, self.time_limit, occasion)
        })
    }

    fn failure(&self, end: &AbnormalEnd, input: &TestInput, stderr: &str) -> Error {
        let name = self.name();
        let is_slow = matches!(end, AbnormalEnd::OutOfTime(_));
        let failed = if is_slow { "is too slow" } else { "crashed" };
        let mut cause = format!("the reference {name} {failed} on this input:\n");
        cause += &quoted(&input.text);
        if !stderr.trim().is_empty() {
            cause += &format!("\nIts standard error:\n{}", quoted(stderr));
        }
        cause += &format!("\nThe reference: {}", end.fault().reason);
        let hint = Hint::new(Setting::TimeLimit, "lower the sizes, or give it longer with {}");
        Error::invalid(cause).with_hint(is_slow.then_some(hint))
    }
}
