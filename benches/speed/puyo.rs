//! Puyo Puyo, in fields a B: the time of the plain queens count at N = 16.

use std::hint::black_box;

use gridwright::puyo::{Field, simulate_many};

use crate::race::{RUNS, best_of};
use crate::{plain, queens};

/// Found by a search backwards from the empty field. `CHAIN` in the environment replaces it.
const CHAIN: &str =
    "RYRG../RGBGYB/BYYYGR/YRGGRB/YGRRGB/YBBBRR/GGRRYY/RGYYBB/BBRRYG/BRYYBB/YGGGBY/GYYBGB/GGGYBB";

/// Enough different fields that the branch predictor cannot learn them.
const FIELDS: usize = 100_000;

pub fn all() {
    let letters = std::env::var("CHAIN").unwrap_or(CHAIN.into());
    let codes: Vec<_> =
        letters.chars().filter_map(|letter| Some(".RGBY".find(letter)? as u8)).collect();
    let chain = vec![Field::from_bytes(&codes).unwrap(); FIELDS];
    assert_eq!({ chain[0] }.simulate().chains, 19);

    let mut rng = fastrand::Rng::with_seed(1);
    let grids: Vec<[u8; 78]> =
        (0..FIELDS).map(|_| std::array::from_fn(|i| rng.u8(1..=4) * u8::from(i >= 6))).collect();
    let random: Vec<_> = grids.iter().map(|cells| Field::from_bytes(cells).unwrap()).collect();
    let mut batch = random.clone();

    let one_by_one =
        |fields: &[Field]| fields.iter().for_each(|&field| _ = black_box({ field }.simulate()));
    let [b, times @ ..] = best_of(
        RUNS,
        [
            &mut queens::baseline,
            &mut || one_by_one(&chain),
            &mut || one_by_one(&random),
            &mut || random.iter().for_each(|&field| _ = black_box({ field }.simulate_unscored())),
            &mut || {
                batch.copy_from_slice(&random);
                black_box(simulate_many(&mut batch));
            },
            &mut || {
                grids.iter().for_each(|cells| _ = black_box(plain::puyo::simulate(&mut { *cells })))
            },
        ],
    );
    let names = ["19-chain", "random", "random, no score", "random, batch", "random, plain search"];
    println!("  B = {b:.3} s");
    for (name, time) in names.iter().zip(times.map(|time| time / FIELDS as f64)) {
        println!("  {name:<40} {:>9.1} ns  {:>7.1} million a B", time * 1e9, b / time / 1e6);
    }
}
