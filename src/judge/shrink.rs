//! Makes a failing input smaller for as long as it keeps its verdict.
//!
//! The budget is counted in runs and never in seconds, so that the result repeats.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use super::problem::{Case, Problem};
use super::trial::{Failure, Runner, Stage, Verdict};
use crate::Result;

/// In runs on small inputs.
const BUDGET: usize = 1500;
const TIMEOUT_COST: usize = 50;
/// The steps that are tried side by side.
const BATCH: usize = 16;
const LEAST_TIME_LIMIT: Duration = Duration::from_millis(250);

pub struct Shrinking {
    pub runs: usize,
    pub steps: usize,
    pub stop: Stop,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    /// No single step keeps the verdict.
    Minimal,
    OutOfRuns,
    /// The program is slow, not stuck, and the size at which it passes the limit would not repeat.
    MerelySlow,
}

/// `usual` is how long a run that ends should take at most.
pub fn shrink(
    runner: Runner,
    case: &dyn Problem,
    failure: Failure,
    usual: Duration,
) -> Result<(Failure, Shrinking)> {
    // Waiting out the whole limit at each step would take minutes.
    let time_limit = (4 * usual).max(LEAST_TIME_LIMIT).min(runner.time_limit);
    let mut search = Search {
        runner: Runner { time_limit, ..runner },
        verdict: failure.verdict,
        seen: HashSet::new(),
        runs: 0,
        spent: 0,
    };
    let mut smallest: Option<(Case, Failure)> = None;
    let (mut steps, mut position) = (0, 0);
    loop {
        let (case, failure) = smallest.as_ref().map_or((case, &failure), |(c, f)| (&**c, f));
        // The steps before the last one that worked have just failed, so they go last.
        let later = case.shrink().enumerate().skip(position);
        let candidates = later.chain(case.shrink().enumerate().take(position));
        let Some((found_at, case, failure)) = search.first(candidates, failure.input.len())? else {
            break;
        };
        (smallest, steps, position) = (Some((case, failure)), steps + 1, found_at);
    }
    let stop = if search.spent < BUDGET { Stop::Minimal } else { Stop::OutOfRuns };
    let shrinking = Shrinking { runs: search.runs, steps, stop };
    Ok(match smallest {
        None => (failure, shrinking),
        Some((case, last))
            if last.verdict == Verdict::TimeLimit && time_limit < runner.time_limit =>
        {
            let stage = Stage::Shrinking { bytes: last.input.len() };
            let in_full = runner.until(&[&*case], stage, |_| true)?.pop();
            match in_full.and_then(|attempt| attempt.failure) {
                Some(confirmed) if confirmed.verdict == Verdict::TimeLimit => {
                    (confirmed, shrinking)
                }
                _ => (failure, Shrinking { steps: 0, stop: Stop::MerelySlow, ..shrinking }),
            }
        }
        Some((_, last)) => (last, shrinking),
    })
}

struct Search<'a> {
    runner: Runner<'a>,
    verdict: Verdict,
    /// Hashes of the inputs that have been run.
    seen: HashSet<u64>,
    runs: usize,
    spent: usize,
}

impl Search<'_> {
    /// The first candidate that keeps the verdict. `bytes` is the size of the input so far.
    fn first(
        &mut self,
        mut candidates: impl Iterator<Item = (usize, Case)>,
        bytes: usize,
    ) -> Result<Option<(usize, Case, Failure)>> {
        let run_cost = 1 + bytes.isqrt() / 32;
        // On a large input, a slow program takes nearly as long when it passes.
        let is_slow = self.verdict == Verdict::TimeLimit && run_cost > 1;
        while self.spent < BUDGET {
            let mut batch = Vec::new();
            while batch.len() < BATCH && self.spent < BUDGET {
                let Some((position, case)) = candidates.next() else { break };
                let hash = fingerprint(&*case);
                let is_new = !self.seen.contains(&hash) && batch.iter().all(|&(_, _, h)| h != hash);
                if is_new && case.scope().is_fair(self.runner.trial.beyond_limits) {
                    batch.push((position, case, hash));
                } else {
                    // Even making a large input takes time.
                    self.spent += run_cost / 16;
                }
            }
            if batch.is_empty() {
                break;
            }
            let cases: Vec<_> = batch.iter().map(|(_, case, _)| &**case).collect();
            let stage = Stage::Shrinking { bytes };
            let attempts = self.runner.until(&cases, stage, |verdict| verdict == self.verdict)?;
            for ((position, case, hash), attempt) in batch.into_iter().zip(attempts) {
                self.seen.insert(hash);
                self.runs += 1;
                let timed_out = attempt.verdict() == Some(Verdict::TimeLimit);
                self.spent += run_cost + if timed_out || is_slow { TIMEOUT_COST } else { 0 };
                if let Some(failure) = attempt.failure.filter(|it| it.verdict == self.verdict) {
                    return Ok(Some((position, case, failure)));
                }
            }
        }
        Ok(None)
    }
}

fn fingerprint(case: &dyn Problem) -> u64 {
    let mut hasher = DefaultHasher::new();
    case.to_string().hash(&mut hasher);
    hasher.finish()
}
