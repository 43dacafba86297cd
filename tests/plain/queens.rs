//! Backtracking on three bit masks.

/// All solutions, with the first row halved by mirror symmetry.
pub fn count(n: u32) -> u64 {
    fn below(all: u32, columns: u32, left: u32, right: u32) -> u64 {
        if columns == all {
            return 1;
        }
        let (mut moves, mut count) = (all & !(columns | left | right), 0);
        while moves != 0 {
            let queen = moves & moves.wrapping_neg();
            moves ^= queen;
            count += below(all, columns | queen, (left | queen) << 1, (right | queen) >> 1);
        }
        count
    }
    let from = |x: u32| below(u32::MAX >> (32 - n), 1 << x, 2 << x, 1 << x >> 1);
    (0..n / 2).map(|x| 2 * from(x)).sum::<u64>() + if n % 2 == 1 { from(n / 2) } else { 0 }
}

/// The solutions whose queen in each row is on one of that row's `allowed` columns.
pub fn count_within(allowed: &[u64], columns: u64, left: u64, right: u64) -> u128 {
    let [row, rest @ ..] = allowed else { return 1 };
    let (mut moves, mut count) = (row & !(columns | left | right), 0);
    while moves != 0 {
        let queen = moves & moves.wrapping_neg();
        moves ^= queen;
        count += count_within(rest, columns | queen, (left | queen) << 1, (right | queen) >> 1);
    }
    count
}
