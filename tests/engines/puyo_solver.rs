use std::collections::BTreeSet;

use fastrand::Rng;
use gridwright::puyo::{Color, Field, Goal, Move, Pair, Rotation, Solver};

use crate::all_cells;
use crate::plain::puzzle::{self, Cells, Piece};

const KINDS: [(&str, bool, usize); 7] = [
    ("chain", false, 3),
    ("colors", false, 2),
    ("count", true, 9),
    ("places", true, 2),
    ("connection", true, 7),
    ("total-colors", false, 3),
    ("total-count", true, 13),
];

const TARGETS: [(&str, &[u8]); 6] = [
    ("", &[1, 2, 3, 4, 5, 6]),
    (":colored", &[1, 2, 3, 4, 5]),
    (":R", &[1]),
    (":B", &[3]),
    (":P", &[5]),
    (":garbage", &[6]),
];

fn stacked(heights: [usize; 6], mut code: impl FnMut() -> u8) -> Cells {
    std::array::from_fn(|i| if 12 - i / 6 < heights[i % 6] { code() } else { 0 })
}

#[test]
fn every_tall_field_has_the_plain_placements() {
    let pair = Pair { axis: Color::Red, child: Color::Blue };
    for heights in all_cells(6, 4) {
        let heights = std::array::from_fn(|x| 10 + usize::from(heights[x]));
        let field = Field::from_bytes(&stacked(heights, || 6)).unwrap();
        let written = field.placements(pair).map(|to| {
            let x = to.column() + 1;
            match to.rotation() {
                Rotation::Up => format!("{x}N"),
                Rotation::Down => format!("{x}S"),
                Rotation::Left => format!("{x}{}", x - 1),
                Rotation::Right => format!("{x}{}", x + 1),
            }
        });
        assert_eq!(Vec::from_iter(BTreeSet::from_iter(written)), puzzle::placements(heights));
    }
}

/// The last of the kinds is a clear alone.
fn random_goal(rng: &mut Rng, kind: usize) -> (Goal, puzzle::Goal) {
    let mut parts = Vec::new();
    let measure = KINDS.get(kind).map(|&(name, takes_target, most)| {
        let choices = match name {
            "places" | "connection" => TARGETS.len() - 1,
            _ if takes_target => TARGETS.len(),
            _ => 1,
        };
        let (target, codes) = TARGETS[rng.usize(..choices)];
        let number = rng.usize(..=most).max(rng.usize(..=most));
        let or_more = rng.bool();
        parts.push(format!("{name}{target}={number}{}", if or_more { "+" } else { "" }));
        (name, codes.to_vec(), number, or_more)
    });
    let clear = (measure.is_none() || rng.u8(..4) == 0).then(|| {
        let (target, codes) = rng.choice(TARGETS).unwrap();
        parts.push(format!("clear{target}"));
        codes.to_vec()
    });
    (parts.join(",").parse().unwrap(), puzzle::Goal { measure, clear })
}

/// Low and open, or tall, or a pit between walls, where long lists of pairs stay small.
fn random_puzzle(rng: &mut Rng) -> (Cells, Vec<Piece>) {
    let colours = rng.choice([&[1, 3][..], &[1, 3, 5], &[1, 2, 3, 4, 5]]).unwrap();
    let (heights, len) = match rng.u8(..8) {
        0..3 => ([0; 6].map(|_| rng.usize(..4)), rng.usize(1..=2)),
        3 => ([0; 6].map(|_| rng.usize(..3)), 3),
        4..6 => ([0; 6].map(|_| rng.usize(9..=13)), rng.usize(1..=3)),
        _ => ([13, 13, rng.usize(..8), rng.usize(..8), 13, 13], rng.usize(4..=5)),
    };
    let mut cells = stacked(heights, || match rng.u8(..6) {
        0 => 6,
        _ => *rng.choice(colours).unwrap(),
    });
    if len > 3 {
        (0..78).filter(|i| heights[i % 6] == 13).for_each(|i| cells[i] = 6);
    }
    // Most fields are at rest, but some have groups that stand ready, or puyos that float.
    match rng.u8(..6) {
        0 if len <= 3 => cells[rng.usize(60..78)] = 0,
        1 => {}
        _ => _ = crate::plain::puyo::simulate(&mut cells),
    }
    let piece = |_| match rng.u8(..8) {
        0 => Piece::Garbage([0; 6].map(|_| rng.u8(..3))),
        _ => Piece::Pair {
            axis: *rng.choice(colours).unwrap(),
            child: *rng.choice(colours).unwrap(),
        },
    };
    (cells, (0..len).map(piece).collect())
}

fn to_move(&piece: &Piece) -> Move {
    let color = |code: u8| Color::ALL[usize::from(code) - 1];
    match piece {
        Piece::Pair { axis, child } => {
            Move::Pair(Pair { axis: color(axis), child: color(child) }, None)
        }
        Piece::Garbage(counts) => Move::Garbage(counts),
    }
}

fn texts(solver: &Solver) -> Vec<String> {
    solver.solve().unwrap().iter().map(|solution| solution.to_string()).collect()
}

#[test]
fn puzzles_of_every_kind_have_the_plain_solutions() {
    let mut rng = Rng::with_seed(1);
    let mut solvable = [0; KINDS.len() + 1];
    for kind in (0..solvable.len()).cycle().take(1200) {
        let (cells, pieces) = random_puzzle(&mut rng);
        let (goal, plain_goal) = random_goal(&mut rng, kind);
        let expected = puzzle::solve(cells, &pieces, &plain_goal);
        solvable[kind] += usize::from(!expected.is_empty());

        let field = Field::from_bytes(&cells).unwrap();
        let moves: Vec<_> = pieces.iter().map(to_move).collect();
        let solver = Solver::new(field, &moves, goal).unwrap();
        assert!(texts(&solver) == expected, "{field:?} {pieces:?} {goal}");

        let limit = rng.usize(1..=expected.len() + 1);
        let threads = rng.usize(1..=2).try_into().unwrap();
        let limited = solver.limit(limit.try_into().unwrap()).threads(threads);
        assert!(texts(&limited) == expected[..limit.min(expected.len())], "{limited:?}");
        assert_eq!(limited.solve().unwrap().is_complete(), limit > expected.len());

        #[cfg(feature = "formats")]
        check_replays(&mut rng, field, &moves, goal, &expected);
    }
    assert!(solvable.iter().all(|&count| count >= 10), "{solvable:?}");
}

/// Solutions replay as solved by their last move, and other lines do not.
#[cfg(feature = "formats")]
fn check_replays(rng: &mut Rng, field: Field, moves: &[Move], goal: Goal, solutions: &[String]) {
    let puzzle = gridwright::puyo::Replay::from(field).with_moves(moves.to_vec()).with_goal(goal);
    let solved_at = |line: &str| {
        let replay = puzzle.clone().with_placements(line).unwrap();
        replay.turns().position(|turn| turn.solved == Some(true))
    };
    for line in solutions {
        assert_eq!(solved_at(line), Some(line.len() / 2), "{puzzle:?} {line}");
    }
    for _ in 0..20 {
        let place = |played: &Move| match played {
            Move::Garbage(_) => "..",
            _ => rng.choice(["12", "2N", "23", "3N", "34", "4N", "45", "6N"]).unwrap(),
        };
        let line: String = moves.iter().map(place).collect();
        let expected = solutions.iter().find(|it| line.starts_with(*it)).map(|it| it.len() / 2);
        assert_eq!(solved_at(&line), expected, "{puzzle:?} {line}");
    }
}

/// On an open field, many lines meet in the cache, and the last move fills whole queues.
#[test]
fn four_pairs_on_an_open_field_have_the_plain_solutions() {
    let cells = stacked([0; 6], || 0);
    let pieces = [(1, 1), (1, 2), (2, 2), (2, 1)].map(|(axis, child)| Piece::Pair { axis, child });
    let goal = puzzle::Goal { measure: Some(("chain", vec![], 2, false)), clear: None };
    let moves = pieces.each_ref().map(to_move);
    let solver = Solver::new(Field::default(), &moves, "chain=2".parse().unwrap()).unwrap();
    let expected = puzzle::solve(cells, &pieces, &goal);
    assert!(expected.len() > 100 && texts(&solver) == expected);
}

#[test]
fn a_stopped_search_keeps_what_it_found_so_far() {
    let moves = ["RG".parse().unwrap(); 32];
    let solver = Solver::new(Field::default(), &moves, "chain=1".parse().unwrap()).unwrap();
    let solver = solver.threads(1.try_into().unwrap());
    let found = solver.solve_until(|progress| (0.0..1.0).contains(&progress)).unwrap();
    assert!(found.is_stopped() && !found.is_complete());
    let limit = found.iter().len().try_into().unwrap();
    assert!(solver.limit(limit).solve().unwrap().iter().eq(found.iter()));
}
