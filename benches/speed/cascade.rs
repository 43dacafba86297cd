//! Cascades. Each side starts from a copy of the board in its own form.

use gridwright::cascade::Board;

use crate::plain::cascade::Cascade;
use crate::race::{RUNS, compare};

fn full_boards(count: usize, cells: usize, colours: u8) -> Vec<Vec<u8>> {
    let mut rng = fastrand::Rng::with_seed(colours.into());
    (0..count).map(|_| (0..cells).map(|_| rng.u8(1..=colours)).collect()).collect()
}

fn race(name: &str, runs: usize, width: usize, k: usize, boards: &[Vec<u8>]) {
    let pack = |cells: &Vec<u8>| Board::from_bytes(width, cells.len() / width, k, cells).unwrap();
    let packed: Vec<_> = boards.iter().map(pack).collect();
    let mut plain = Cascade::default();
    let ours = || packed.iter().map(|board| board.clone().run().cleared).sum::<usize>();
    compare(name, runs, ours, || {
        let cleared = boards.iter().map(|cells| {
            plain.load(width, cells);
            plain.run(k).1
        });
        cleared.sum()
    });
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
    race("2000 × 2000, 4 colours, K = 4", 3, 2000, 4, &full_boards(1, 2000 * 2000, 4));
}
