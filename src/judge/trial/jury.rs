//! All that knows a problem: which inputs are legal, their answers, and which outputs are right.
//!
//! Wherever the jury is in doubt it fails with an error, so that no solution is blamed.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::excerpt::quoted;
use super::helper::Helper;
use super::reference::Reference;
use super::runner::{Occasion, PREPARING, Runner};
use crate::judge::format::{Format, Phase};
use crate::judge::freeform;
use crate::judge::problems::{Comparison, Fault, Problem, TestInput, native_time};
use crate::{Error, Result};

const USUAL_TIME: Duration = Duration::from_secs(2);

/// Makes a smaller input, unless it does not apply.
pub(super) type Step<'a> = Box<dyn FnOnce() -> Option<TestInput> + 'a>;

pub struct Jury<'a, R: Runner> {
    /// A folder has none.
    pub problem: Option<&'a Problem>,
    /// For each test, in C, C++ or Rust.
    pub time_limit: Duration,
    /// They give the expected outputs, in place of the problem's solver.
    pub references: Vec<Reference<'a, R>>,
    pub validators: Vec<Helper<'a, R>>,
    /// They judge outputs, in place of the comparison.
    pub checkers: Vec<Helper<'a, R>>,
    pub comparison: Comparison,
    /// Whether an output that differs from the expected one may be right all the same.
    pub lacks_its_checker: bool,
    /// A process that stayed up has given another answer than a new one.
    keeps_state: AtomicBool,
    /// The only reference has disagreed with an answer file, and either may be the wrong one.
    is_divided: AtomicBool,
}

pub(super) struct Expected {
    pub text: String,
    /// It may rest on what earlier runs left behind, and so can accuse no one.
    pub is_warm: bool,
    /// The time of the fastest reference, less its language's allowance.
    pub elapsed: Duration,
}

impl<'a, R: Runner> Jury<'a, R> {
    pub fn new(problem: Option<&'a Problem>) -> Self {
        let seconds = problem.map(|it| it.statement.seconds.into());
        Self {
            problem,
            time_limit: seconds.map_or(USUAL_TIME, Duration::from_secs),
            references: Vec::new(),
            validators: Vec::new(),
            checkers: Vec::new(),
            comparison: Comparison::default(),
            lacks_its_checker: false,
            keeps_state: false.into(),
            is_divided: false.into(),
        }
    }

    /// Fails, with the reason, unless the input is legal.
    pub fn admit(&self, input: &str) -> Result<()> {
        if self.allows(input) { Ok(()) } else { self.validate(input, false, &PREPARING) }
    }

    /// This is quicker where many inputs are refused.
    pub fn allows(&self, input: &str) -> bool {
        self.validate(input, true, &PREPARING).is_ok()
    }

    pub(super) fn validate(&self, input: &str, may_be_warm: bool, at: &Occasion) -> Result<()> {
        // Some validators let it by.
        if self.problem.is_none() && input.trim().is_empty() {
            return Err(Error::invalid("it is blank"));
        }
        self.validators.iter().try_for_each(|it| it.validate(input, may_be_warm, at))
    }

    pub fn answer(&self, input: &TestInput) -> Result<String> {
        Ok(self.expect(input, false, &PREPARING)?.text)
    }

    /// Gives the input the answer on which the references, and any that it has, agree. The time is
    /// that of the fastest, less its language's allowance.
    pub fn settle(&self, input: &mut TestInput) -> Result<Duration> {
        let expected = self.agreed(input, false, &PREPARING)?;
        input.answer = Some(expected.text);
        Ok(expected.elapsed)
    }

    pub(super) fn expect(
        &self,
        input: &TestInput,
        may_be_warm: bool,
        occasion: &Occasion,
    ) -> Result<Expected> {
        match (&input.answer, self.problem) {
            (Some(answer), _) => Ok(answer.clone().into()),
            (None, Some(problem)) if self.references.is_empty() => {
                problem.answer(input).map(Into::into)
            }
            _ => self.agreed(input, may_be_warm && !self.keeps_state.load(Relaxed), occasion),
        }
    }

    /// The answer of new processes, in place of a warm one's.
    pub(super) fn confirm(
        &self,
        input: &TestInput,
        warm: &str,
        occasion: &Occasion,
    ) -> Result<String> {
        let sure = self.expect(input, false, occasion)?.text;
        self.keeps_state.fetch_or(sure != warm, Relaxed);
        Ok(sure)
    }

    fn agreed(&self, input: &TestInput, may_be_warm: bool, at: &Occasion) -> Result<Expected> {
        let mut first = input.answer.clone().map(|text| ("the answer file", text));
        let (mut is_warm, mut times) = (false, Vec::new());
        for reference in &self.references {
            let (text, run) = reference.answer(input, may_be_warm, at)?;
            is_warm |= run.is_warm;
            times.push(native_time(run.elapsed, reference.is_native()));
            match &first {
                None => first = Some((reference.name(), text)),
                Some((name, right)) if self.fault(input, &text, right, at)?.is_some() => {
                    self.is_divided.fetch_or(self.references.len() == 1, Relaxed);
                    let (other, input) = (reference.name(), quoted(&input.text));
                    let cause = format!("{name} and {other} disagree on this input:\n{input}");
                    return Err(Error::invalid(cause));
                }
                Some(_) => {}
            }
        }
        let (_, text) = first.ok_or_else(|| Error::invalid("there is no answer or reference"))?;
        Ok(Expected { text, is_warm, elapsed: times.into_iter().min().unwrap_or_default() })
    }

    /// What is wrong with an output, given a right one.
    pub fn check(&self, input: &TestInput, output: &str, right: &str) -> Result<Option<Fault>> {
        self.fault(input, output, right, &PREPARING)
    }

    /// What a solution can be blamed for.
    pub(super) fn blame(
        &self,
        input: &TestInput,
        output: &str,
        right: &str,
        occasion: &Occasion,
    ) -> Result<Option<Fault>> {
        match self.fault(input, output, right, occasion)? {
            Some(Fault { reason, .. }) if self.is_divided.load(Relaxed) => {
                Err(Error::invalid(format!(
                    "the reference disagrees with an answer file, so this may be no fault: \
                     {reason}\n{}",
                    quoted(&input.text)
                )))
            }
            fault => Ok(fault),
        }
    }

    fn fault(
        &self,
        input: &TestInput,
        output: &str,
        right: &str,
        occasion: &Occasion,
    ) -> Result<Option<Fault>> {
        for checker in &self.checkers {
            let check = |output| checker.check([&input.text, output, right], occasion);
            let Some(fault) = check(output)? else { continue };
            let Some(Fault { reason, .. }) = check(right)? else { return Ok(Some(fault)) };
            let (name, input) = (checker.name(), quoted(&input.text));
            return Err(Error::invalid(format!(
                "the checker {name} is broken: it refuses the expected output for this input:\n\
                 {input}\n{reason}"
            )));
        }
        let checked = match self.problem {
            _ if !self.checkers.is_empty() => Ok(()),
            Some(problem) => problem.check(input, output, right, self.comparison),
            None => self.comparison.check(output, right),
        };
        match checked {
            Err(Fault { reason, .. }) if self.lacks_its_checker => Err(Error::invalid(format!(
                "the problem has several right answers and no checker, so this may be no fault: \
                 {reason}"
            ))),
            checked => Ok(checked.err()),
        }
    }

    /// Whether an input of our own making can be judged.
    pub(super) fn can_shrink(&self) -> bool {
        self.problem.is_some() || !self.validators.is_empty() && !self.references.is_empty()
    }

    /// As [`Problem::steps`]. Their inputs are still to be validated.
    pub(super) fn steps<'b>(
        &'b self,
        input: &'b TestInput,
        phase: Phase,
        wider: Option<&'b Format>,
    ) -> Box<dyn Iterator<Item = Step<'b>> + 'b> {
        let guessed = |step: freeform::Step<'b>| Box::new(|| step().map(Into::into)) as Step;
        match self.problem {
            Some(problem) => {
                Box::new(problem.steps(input, phase, wider).map(|it| Box::new(it) as _))
            }
            // Only the command has folders, and the page's engine must stay small.
            None if !cfg!(feature = "cli") => Box::new(std::iter::empty()),
            None => Box::new(freeform::steps(&input.text, phase).map(guessed)),
        }
    }
}

impl From<String> for Expected {
    fn from(text: String) -> Self {
        Self { text, is_warm: false, elapsed: Duration::ZERO }
    }
}
