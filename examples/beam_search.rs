//! Builds a chain of ten or more from random pairs, by beam search.
//!
//! `cargo run --release --example beam_search [SEED]`

use std::cmp::Reverse;
use std::collections::HashSet;

use gridwright::puyo::{Color, Field, Pair, Puyo};

const BEAM: usize = 300;
const GOAL: u32 = 10;

/// A field is good if a puyo or two would set off a long chain, and like colours touch.
fn promise(field: &Field) -> u32 {
    let longest = field.triggers().iter().map(|trigger| trigger.chain.chains).max().unwrap_or(0);
    let cells = (0..Field::WIDTH).flat_map(|x| (0..field.height(x)).map(move |y| (x, y)));
    let touching = cells.map(|(x, y)| {
        let is_like = |other: Option<Puyo>| u32::from(other == field.get(x, y));
        is_like(field.get(x + 1, y)) + is_like(field.get(x, y + 1))
    });
    10 * longest + touching.sum::<u32>()
}

fn main() {
    let seed = std::env::args().nth(1).map_or(1, |seed| seed.parse().expect("a whole number"));
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut color = || Color::ALL[usize::from(rng.u8(..4))];

    let mut beam = vec![Field::default()];
    for turn in 1..=100 {
        let pair = Pair { axis: color(), child: color() };
        let (mut next, mut seen) = (Vec::new(), HashSet::new());
        for field in &beam {
            for placement in field.placements(pair) {
                let mut after = *field;
                after.drop_pair(pair, placement);
                let before_chain = after;
                let chain = after.simulate();
                if chain.chains >= GOAL {
                    println!("{} chains and {} points on move {turn}", chain.chains, chain.score);
                    return print!("{before_chain}");
                }
                if !after.is_dead() && seen.insert(after) {
                    next.push(after);
                }
            }
        }
        next.sort_by_cached_key(|field| Reverse(promise(field)));
        next.truncate(BEAM);
        beam = next;
    }
    eprintln!("no chain of {GOAL} in 100 moves");
    std::process::exit(1);
}
