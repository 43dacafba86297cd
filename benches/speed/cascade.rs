//! Cascades. In the rows marked "packed", ours starts from a copy of a packed board; in those
//! marked "from bytes" its packing is included. The baseline always starts from the bytes.

use gridwright::cascade::Board;

use crate::plain::cascade::Cascade;
use crate::race::{RUNS, best_of, compare, report};

fn full_boards(count: usize, cells: usize, colours: u8) -> Vec<Vec<u8>> {
    let mut rng = fastrand::Rng::with_seed(colours.into());
    (0..count).map(|_| (0..cells).map(|_| rng.u8(1..=colours)).collect()).collect()
}

fn race(name: &str, runs: usize, width: usize, k: usize, boards: &[Vec<u8>]) {
    let pack = |cells: &Vec<u8>| Board::from_bytes(width, cells.len() / width, k, cells).unwrap();
    let packed: Vec<_> = boards.iter().map(pack).collect();
    let mut plain = Cascade::default();
    let mut baseline = || {
        let cleared = boards.iter().map(|cells| {
            plain.load(width, cells);
            plain.run(k).1
        });
        cleared.sum::<usize>()
    };
    let ours = || packed.iter().map(|board| board.clone().run().cleared).sum();
    compare(&format!("{name}, packed"), runs, ours, &mut baseline);
    let ours = || boards.iter().map(|cells| pack(cells).run().cleared).sum();
    compare(&format!("{name}, from bytes"), runs, ours, &mut baseline);
}

/// 200 different boards a line, so that the branch predictor cannot learn them.
pub fn judge_boards() {
    for k in [1, 2, 3, 4, 5, 6, 10, 30, 100, 1000] {
        for colours in [2, 3, 4, 6, 9] {
            let boards = full_boards(200, 1000, colours);
            race(&format!("K = {k}, {colours} colours"), RUNS, 10, k, &boards);
        }
    }
}

pub fn large_boards() {
    race("2000², 4 colours, K = 4", 3, 2000, 4, &full_boards(1, 2000 * 2000, 4));
}

/// A staircase along the floor that pops one group a round, under cells that never pop.
fn dominoes(width: usize, height: usize) -> Board {
    let cell = |x: usize, y: usize| match y {
        ..3 => 1 + x % 3,
        3 => 1 + (x + 1) % 3,
        _ => 4 + x % 2 * 2 + y % 2,
    };
    let mut cells: Vec<_> =
        (0..width * height).map(|i| cell(i % width, height - 1 - i / width) as u8).collect();
    cells[(height - 1) * width] = 2;
    Board::from_bytes(width, height, 4, &cells).unwrap()
}

/// Against a board ten times as wide, which has ten times the rounds. A pass over the board in
/// each round would give 100×.
pub fn long_chains() {
    let run = |board: &Board| assert_eq!(board.clone().run().rounds, board.width() - 1);
    let (narrow, wide) = (dominoes(2000, 2000), dominoes(20_000, 2000));
    let [narrow, wide] = best_of(RUNS, [&mut || run(&narrow), &mut || run(&wide)]);
    report("1,999 rounds against 19,999", narrow, wide);
}
