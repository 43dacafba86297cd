//! Puyo Puyo against an ordinary search, and in fields a B: the time of the plain queens count at
//! N = 16.
//!
//! The rows marked "packed" start from fields in each side's own form, as a game-tree search has
//! them. The rows marked "from bytes" start from one byte a cell, and include the packing.

use std::hint::black_box;
use std::num::NonZeroUsize;

use gridwright::puyo::{Chain, Field, Replay, simulate_many};

use crate::plain::puyo::Search;
use crate::queens;
use crate::race::{RUNS, best_of, report};

/// Found by a search backwards from the empty field. `CHAIN` in the environment replaces it.
const CHAIN: &str =
    "RYRG../RGBGYB/BYYYGR/YRGGRB/YGRRGB/YBBBRR/GGRRYY/RGYYBB/BBRRYG/BRYYBB/YGGGBY/GYYBGB/GGGYBB";

/// Cut from a late step of that chain, by taking puyos off the top and giving them as pairs.
const PUZZLES: [&str; 2] = [
    "ips.karou.jp/simu/pn.html?w00j14br3Ai9raAyr9rpAs_e1E10141C1o1__u09",
    "ips.karou.jp/simu/pn.html?148r3Ai9raAyr9rpAs_E101e1s141C1o1C1__u0a",
];

/// Enough different fields that the branch predictor cannot learn them.
const FIELDS: usize = 100_000;

fn pack(cells: &[u8; 78]) -> Field {
    Field::from_bytes(cells).unwrap()
}

fn each<T: Copy, R>(items: &[T], run: impl Fn(T) -> R) {
    items.iter().for_each(|&item| _ = black_box(run(item)));
}

/// Races every way to run these fields, after a check that the two sides agree.
fn race(name: &str, b: f64, grids: &[[u8; 78]]) {
    let fields: Vec<_> = grids.iter().map(pack).collect();
    let searches: Vec<_> = grids.iter().map(Search::new).collect();
    for (mut field, mut search) in fields.iter().copied().zip(searches.iter().copied()) {
        let Chain { chains, score, .. } = field.simulate();
        assert_eq!((search.simulate(), search.cells()), ((chains, score), field.to_bytes()));
    }

    let mut batch = fields.clone();
    let mut packed_batch = fields.clone();
    let [scored, unscored, many, search, scored_bytes, many_bytes, search_bytes] = best_of(
        RUNS,
        [
            &mut || each(&fields, |mut field| field.simulate()),
            &mut || each(&fields, |mut field| field.simulate_unscored()),
            &mut || {
                batch.copy_from_slice(&fields);
                black_box(simulate_many(&mut batch));
            },
            &mut || each(&searches, |mut search| search.simulate()),
            &mut || each(grids, |cells| pack(&cells).simulate()),
            &mut || {
                packed_batch.clear();
                packed_batch.extend(grids.iter().map(pack));
                black_box(simulate_many(&mut packed_batch));
            },
            &mut || each(grids, |cells| Search::new(&cells).simulate()),
        ],
    );
    for (way, ours, baseline) in [
        ("packed", scored, search),
        ("packed, ours unscored", unscored, search),
        ("packed, batch", many, search),
        ("from bytes", scored_bytes, search_bytes),
        ("from bytes, batch", many_bytes, search_bytes),
    ] {
        report(&format!("{name}, {way}"), ours, baseline);
        let time = ours / grids.len() as f64;
        println!("  {:<40} {:>9.1} ns  {:>7.1} million a B", "", time * 1e9, b / time / 1e6);
    }
}

pub fn all() {
    let [b] = best_of(3, [&mut queens::baseline]);
    println!("  B = {b:.3} s; {FIELDS} fields a line");

    let letters = std::env::var("CHAIN").unwrap_or(CHAIN.into());
    let codes: Vec<_> =
        letters.chars().filter_map(|letter| Some(".RGBY".find(letter)? as u8)).collect();
    let mut chain = Field::from_bytes(&codes).unwrap();
    let grids = vec![chain.to_bytes(); FIELDS];
    assert_eq!(chain.simulate().chains, 19);
    race("19-chain", b, &grids);

    let mut rng = fastrand::Rng::with_seed(1);
    let grids: Vec<[u8; 78]> =
        (0..FIELDS).map(|_| std::array::from_fn(|i| rng.u8(1..=4) * u8::from(i >= 6))).collect();
    race("random", b, &grids);

    let mut grids = grids;
    grids.iter_mut().for_each(|cells| _ = crate::plain::puyo::simulate(cells));
    race("nothing pops", b, &grids);
}

/// Times the solver on one thread, in B. `PUZZLES` in the environment, a list of ips links split
/// by spaces, replaces the puzzles.
pub fn puzzles() {
    let [b] = best_of(3, [&mut queens::baseline]);
    println!("  B = {b:.3} s");
    for link in std::env::var("PUZZLES").unwrap_or(PUZZLES.join(" ")).split_whitespace() {
        let puzzle: Replay = link.parse().unwrap();
        let solver = puzzle.solver().unwrap().threads(NonZeroUsize::MIN);
        let mut count = 0;
        let [time] = best_of(3, [&mut || count = solver.solve().unwrap().iter().len()]);
        let name = format!("{} moves, {}", puzzle.moves().len(), puzzle.goal().unwrap());
        println!("  {name:<40} {:>9.3} ms  {:>7.4} B  solutions: {count}", time * 1e3, time / b);
    }
}
