//! Makes a failing input smaller for as long as it keeps its verdict.
//!
//! The budget is counted in runs, so that the result repeats. The clock only ends what is slow.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use web_time::Instant;

use super::batch::Attempt;
use super::jury::Jury;
use super::outcome::{Failure, Shrinking, Stop, Verdict};
use super::runner::Runner;
use crate::Result;
use crate::judge::format::Phase;
use crate::judge::problems::TestInput;

/// In runs on small inputs.
const BUDGET: usize = 1500;
/// Bisection takes few runs at any size, so it has a budget of its own, in which all runs are equal.
const BISECTION_BUDGET: usize = 600;
/// A run on this many bytes costs one more, on four times as many two more, and so on.
const LARGE_BYTES: usize = 1024;
const TIMEOUT_COST: usize = 50;
/// Even making an input takes time. Making this much in vain costs a run.
const BYTES_MADE_IN_A_RUN: usize = 200_000;
/// The steps that are tried side by side.
const BATCH: usize = 16;

/// Runs the program on inputs in order, up to the first that repeats the verdict, and gives each
/// attempt. It is also told the smallest failure, and the number of runs so far.
type RunBatch<'a> = &'a dyn Fn(&[&TestInput], &Failure, usize) -> Result<Vec<Attempt>>;

/// The smallest failure found that has the verdict of this one.
pub fn shrink(
    jury: &Jury<impl Runner>,
    mut smallest: Failure,
    beyond_limits: bool,
    end: Instant,
    run: RunBatch,
) -> Result<(Failure, Shrinking)> {
    let mut shrinker = Shrinker { run, seen: HashSet::new(), runs: 0, budget: 0, end };
    let mut steps = 0;
    let wider = jury.problem.filter(|_| beyond_limits).map(|it| it.wider_format(&smallest.input));
    for (phase, budget) in [(Phase::Bisection, BISECTION_BUDGET), (Phase::Refinement, BUDGET)] {
        shrinker.budget = budget;
        let mut position = 0;
        loop {
            let all = || jury.steps(&smallest.input, phase, wider.as_ref()).enumerate();
            // The steps before the last one that worked have just failed, so they go last. A
            // format's bisection is done with them, but a guess may fit now that did not before.
            let is_one_pass = phase == Phase::Bisection && jury.problem.is_some();
            let earlier = if is_one_pass { 0 } else { position };
            let in_turn = all().skip(position).chain(all().take(earlier));
            let Some(found) = shrinker.first(in_turn, &smallest, phase)? else { break };
            (position, smallest) = found;
            steps += 1;
        }
    }
    let stop = if shrinker.may_go_on() { Stop::Minimal } else { Stop::OutOfRuns };
    Ok((smallest, Shrinking { runs: shrinker.runs, steps, stop }))
}

struct Shrinker<'a> {
    run: RunBatch<'a>,
    /// Hashes of the inputs that have been run.
    seen: HashSet<u64>,
    runs: usize,
    /// What is left of the phase's.
    budget: usize,
    end: Instant,
}

struct Candidate {
    /// That of its step.
    position: usize,
    input: TestInput,
    hash: u64,
}

impl Shrinker<'_> {
    /// The first step that keeps the verdict: its position, and its failure.
    fn first(
        &mut self,
        mut steps: impl Iterator<Item = (usize, impl FnOnce() -> Option<TestInput>)>,
        smallest: &Failure,
        phase: Phase,
    ) -> Result<Option<(usize, Failure)>> {
        let bytes = smallest.input.text.len();
        let size_cost = 1 + (bytes / LARGE_BYTES).isqrt();
        // On a large input, a slow program takes nearly as long when it passes.
        let is_slow = smallest.verdict == Verdict::TimeLimit && size_cost > 1;
        let (run_cost, bytes_a_miss) = match phase {
            Phase::Bisection => (1, 0),
            Phase::Refinement => (size_cost, bytes),
        };
        let batch_len = (BATCH / size_cost).max(2);
        let mut bytes_in_vain = 0;
        loop {
            let mut batch: Vec<Candidate> = Vec::new();
            while batch.len() < batch_len && self.may_go_on() {
                let Some((position, step)) = steps.next() else { break };
                let is_new = |it: &Candidate| {
                    !self.seen.contains(&it.hash) && batch.iter().all(|other| other.hash != it.hash)
                };
                match step().map(|input| Candidate::new(position, input)).filter(is_new) {
                    Some(candidate) => batch.push(candidate),
                    None => {
                        bytes_in_vain += bytes_a_miss;
                        self.spend(bytes_in_vain / BYTES_MADE_IN_A_RUN);
                        bytes_in_vain %= BYTES_MADE_IN_A_RUN;
                    }
                }
            }
            if batch.is_empty() {
                return Ok(None);
            }
            let inputs: Vec<_> = batch.iter().map(|candidate| &candidate.input).collect();
            for (candidate, attempt) in batch.iter().zip((self.run)(&inputs, smallest, self.runs)?)
            {
                self.seen.insert(candidate.hash);
                let Attempt { has_run: true, failure, .. } = attempt else { continue };
                self.runs += 1;
                let timed_out = failure.as_ref().is_some_and(|it| it.verdict == Verdict::TimeLimit);
                self.spend(run_cost + if timed_out || is_slow { TIMEOUT_COST } else { 0 });
                if let Some(failure) = failure.filter(|it| it.verdict == smallest.verdict) {
                    return Ok(Some((candidate.position, failure)));
                }
            }
        }
    }

    fn may_go_on(&self) -> bool {
        self.budget > 0 && Instant::now() <= self.end
    }

    fn spend(&mut self, runs: usize) {
        self.budget = self.budget.saturating_sub(runs);
    }
}

impl Candidate {
    fn new(position: usize, input: TestInput) -> Self {
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(&input.text);
        Self { position, input, hash }
    }
}
