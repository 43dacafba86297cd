//! Interleaved timing, so that a noisy moment hits every runner alike.

use std::fmt::Debug;
use std::hint::black_box;
use std::time::Instant;

pub const RUNS: usize = 15;

/// The best time of each runner, in seconds.
pub fn best_of<const N: usize>(runs: usize, mut runners: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    for _ in 0..runs {
        for (best, runner) in best.iter_mut().zip(&mut runners) {
            let start = Instant::now();
            runner();
            *best = best.min(start.elapsed().as_secs_f64());
        }
    }
    best
}

/// Times ours beside the baseline, checks that they agree, and prints the ratio.
pub fn compare<T: PartialEq + Debug>(
    name: &str,
    runs: usize,
    mut ours: impl FnMut() -> T,
    mut baseline: impl FnMut() -> T,
) {
    let (mut got, mut expected) = (None, None);
    let [ours, baseline] = best_of(
        runs,
        [&mut || got = Some(black_box(ours())), &mut || expected = Some(black_box(baseline()))],
    );
    assert_eq!(got, expected, "{name}");
    report(name, ours, baseline);
}

pub fn report(name: &str, ours: f64, baseline: f64) {
    let (ours_ms, baseline_ms, ratio) = (ours * 1e3, baseline * 1e3, baseline / ours);
    println!("  {name:<40} {ours_ms:>9.3} ms  against {baseline_ms:>9.3} ms  {ratio:>7.2}×");
}
