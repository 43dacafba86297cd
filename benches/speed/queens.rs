//! Queens, in units of B: the time of the plain count at N = 16.

use std::hint::black_box;
use std::num::NonZeroUsize;
use std::process::Stdio;

use gridwright::queens::regions::Board;
use gridwright::queens::{self, Count, Puzzle, Scheme};

use crate::plain;
use crate::process::{GRIDWRIGHT, output};
use crate::race::{best_of, compare};

pub fn baseline() {
    assert_eq!(plain::queens::count(black_box(16)), 14_772_512);
}

fn count(n: u32, scheme: Scheme, threads: usize, expected: u128) {
    let mut count = Count::all(n).unwrap().with_scheme(scheme).unwrap();
    count.run(NonZeroUsize::new(threads), |_| false).unwrap();
    assert_eq!(count.solutions(), Some(expected));
}

fn complete(n: u32, given: &[(u32, u32)]) {
    let mut puzzle = Puzzle::new(n).unwrap();
    given.iter().for_each(|&(row, column)| puzzle.place(row, column).unwrap());
    assert_eq!(queens::check(&puzzle.solve().unwrap().unwrap()), Ok(None));
}

pub fn all() {
    let mut given: Vec<_> = (0..).zip(queens::place_random(100_000, 1).unwrap().unwrap()).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut given);
    let [b, times @ ..] = best_of(
        3,
        [
            &mut baseline,
            &mut || count(16, Scheme::Frames1, 1, 14_772_512),
            &mut || count(17, Scheme::Frames1, 1, 95_815_104),
            &mut || count(16, Scheme::Colours1, 1, 14_772_512),
            &mut || count(17, Scheme::Colours1, 1, 95_815_104),
            &mut || count(18, Scheme::Colours1, 1, 666_090_624),
            &mut || count(19, Scheme::Colours1, 1, 4_968_057_848),
            &mut || count(19, Scheme::Colours1, 2, 4_968_057_848),
            &mut || {
                _ = output(
                    GRIDWRIGHT,
                    &["queens", "place", "3000000", "--seed", "1"],
                    Stdio::null(),
                )
            },
            &mut || complete(100_000, &given[..50_000]),
        ],
    );
    let names = [
        "count 16, frames-1",
        "count 17, frames-1",
        "count 16",
        "count 17",
        "count 18",
        "count 19",
        "count 19, two threads",
        "place 3,000,000 at random, printed",
        "complete 100,000 from half",
    ];
    println!("  B = {b:.3} s");
    for (name, time) in names.iter().zip(times) {
        println!("  {name:<40} {:>9.3} ms  {:>8.4} B", time * 1e3, time / b);
    }
}

/// Estimates whole counts from shards that are drawn at random, with the standard error of each mean.
pub fn large() {
    const SAMPLES: usize = 20;
    let estimate = |values: &[f64]| {
        let len = values.len() as f64;
        let mean = values.iter().sum::<f64>() / len;
        let squares: f64 = values.iter().map(|value| (value / mean - 1.0).powi(2)).sum();
        format!("{mean:.3e} ± {:.0}%", 100.0 * (squares / len / (len - 1.0)).sqrt())
    };
    let rng = &mut fastrand::Rng::with_seed(1);
    for (n, shards) in (22..).zip([400, 2000, 2000, 10_000, 20_000, 200_000, 300_000]) {
        for (scheme, shards) in [(Scheme::Rings1, shards), (Scheme::Colours1, 8 * shards)] {
            let whole = Count::all(n).unwrap().with_scheme(scheme).unwrap();
            let (mut hours, mut solutions) = (Vec::new(), Vec::new());
            for index in rng.choose_multiple(0..shards, SAMPLES) {
                let mut shard = whole.shard(index, shards).unwrap();
                // The first question makes the list of units, which a long run does once.
                assert!(!shard.is_finished());
                let [time] =
                    best_of(1, [&mut || shard.run(NonZeroUsize::new(1), |_| false).unwrap()]);
                let record: serde_json::Value = shard.to_string().parse().unwrap();
                let thirds: f64 = record["sum"].as_str().unwrap().parse().unwrap();
                hours.push(time * f64::from(shards) / 3600.0);
                solutions.push(thirds / 3.0 * f64::from(shards));
            }
            println!(
                "  N = {n}, {scheme}: {} hours, {} solutions",
                estimate(&hours),
                estimate(&solutions)
            );
        }
    }
}

pub fn regions() {
    for n in [8, 12, 15, 20] {
        let mut boards = Vec::new();
        for (is_hard, name) in [(false, "generate"), (true, "generate, hard")] {
            let generate = |seed| Board::generate(n, seed, is_hard).unwrap();
            let [time] = best_of(1, [&mut || boards = (0..50).map(generate).collect()]);
            println!(
                "  {:<40} {:>9.3} ms on average",
                format!("{name}, {n} × {n}"),
                time * 1e3 / 50.0
            );
        }
        let ours = |board: &Board| board.solve().filter(|it| it.is_unique).map(|it| it.queens);
        let plain =
            |board: &Board| plain::regions::solutions(&Vec::from_iter(board.rows()), 1, 2).pop();
        if n <= 12 {
            let all = |solve: &dyn Fn(&Board) -> _| Vec::from_iter(boards.iter().map(solve));
            compare(&format!("solve 50 hard, {n} × {n}"), 3, || all(&ours), || all(&plain));
        }
    }
    let screenshot = include_bytes!("../../samples/screenshot.png");
    let [time] = best_of(15, [&mut || _ = Board::from_bytes(screenshot).unwrap()]);
    println!("  {:<40} {:>9.3} ms", "read the sample screenshot", time * 1e3);
}
