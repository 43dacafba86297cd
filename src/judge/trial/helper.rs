//! A generator, a validator or a checker.

use std::time::Duration;

use super::convention::Convention;
use super::excerpt::{printable, quoted};
use super::program::Program;
use super::run::{AbnormalEnd, Run};
use super::runner::{Job, Occasion, PREPARING, Refusal, Runner, Stage};
use crate::judge::problems::Fault;
use crate::{Error, Result};

const TIME_LIMIT: Duration = Duration::from_secs(10);
/// A validator may hang on a guess, which must not use up the time for shrinking.
const TIME_LIMIT_WHILE_SHRINKING: Duration = Duration::from_secs(2);
/// The file in which a checker gives its reason.
const RESULT: &str = "result.out";

pub struct Helper<'a, R: Runner>(Program<'a, R>);

impl<'a, R: Runner> Helper<'a, R> {
    pub fn new(runner: &'a R) -> Result<Self> {
        let name = runner.name();
        let convention = Convention { outputs: vec![RESULT.into()], ..Convention::new(None, None) };
        let built = Program::build(runner, convention);
        let built = built.map_err(|error| error.with_hint(None).within(name))?;
        built.map(Self).map_err(|refusal| {
            let said = quoted(&Refusal::summary(&[refusal]));
            Error::invalid(format!("{name} does not build:\n{said}"))
        })
    }

    /// What it prints as a generator.
    pub fn generate(&self, seed: Option<&str>) -> Result<String> {
        let argument = seed.map(|seed| (seed, None));
        let run = self.0.run(&Job { arguments: argument.as_slice(), ..job("", &PREPARING) })?;
        match &run.abnormal_end {
            None => Ok(run.stdout),
            Some(end) => Err(self.error("the generator", "failed", end, &run)),
        }
    }

    /// Fails if it refuses the input as a validator. Only a new process says why.
    pub(super) fn validate(
        &self,
        input: &str,
        may_be_warm: bool,
        occasion: &Occasion,
    ) -> Result<()> {
        let will_do = |run: &Run| run.is_warm || run.abnormal_end.is_none();
        let passes_warm = if may_be_warm { Some(&will_do as _) } else { None };
        let run = self.0.run(&Job { passes_warm, ..job(input, occasion) })?;
        let Some(end) = &run.abnormal_end else { return Ok(()) };
        Err(self.error("the validator", "refused it", end, &run))
    }

    /// What it finds wrong as a checker, given an input, an output and a right output.
    pub(super) fn check(&self, texts: [&str; 3], occasion: &Occasion) -> Result<Option<Fault>> {
        let [input, output, answer] = texts;
        // The archive's checkers were written for outputs that are trimmed so.
        let [output, answer] = [output, answer]
            .map(|text| Vec::from_iter(text.trim_end().lines().map(str::trim_end)).join("\n"));
        let files = [("input", input), ("output", &output), ("answer", &answer), (RESULT, "")];
        let arguments = &files.map(|(name, text)| (name, Some(text)));
        let run = self.0.run(&Job { arguments, ..job("", occasion) })?;
        match &run.abnormal_end {
            None => Ok(None),
            Some(AbnormalEnd::ExitCode(1 | 2)) => {
                let texts = run.files.iter().chain([&run.stderr, &run.stdout]);
                let said = texts.filter_map(|text| text.trim().lines().next_back()).next();
                let said: String = said.unwrap_or("this is wrong").chars().take(200).collect();
                Ok(Some(Fault::new(format!("the checker says: {}", printable(&said)))))
            }
            Some(end) => Err(self.error("the checker", "is broken", end, &run)),
        }
    }

    pub(super) fn name(&self) -> &str {
        self.0.runner.name()
    }

    fn error(&self, role: &str, deed: &str, end: &AbnormalEnd, run: &Run) -> Error {
        let mut cause = format!("{role} {} {deed} ({})", self.name(), end.fault().reason);
        let said = run.files.concat() + &run.stderr;
        if !said.trim().is_empty() {
            cause += &format!("\n{}", quoted(&said));
        }
        Error::invalid(cause)
    }
}

fn job<'a>(input: &'a str, occasion: &'a Occasion) -> Job<'a> {
    let is_shrinking = matches!(occasion.stage, Stage::Shrinking { .. });
    let time_limit = if is_shrinking { TIME_LIMIT_WHILE_SHRINKING } else { TIME_LIMIT };
    Job::new(input, time_limit, occasion)
}
