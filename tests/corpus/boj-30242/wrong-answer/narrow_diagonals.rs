// Keeps 39 diagonals in 32 bits.
fn bits(n: usize, row: usize, column: usize) -> [u32; 3] {
    [column, row + column, n + row - column].map(|line| 1u32.wrapping_shl(line as u32))
}

fn solve(board: &mut [usize], taken: [u32; 3]) -> bool {
    let Some(row) = board.iter().position(|&column| column == 0) else { return true };
    for column in 1..=board.len() {
        let new = bits(board.len(), row, column);
        board[row] = column;
        if (0..3).all(|i| taken[i] & new[i] == 0) && solve(board, [0, 1, 2].map(|i| taken[i] | new[i])) {
            return true;
        }
    }
    board[row] = 0;
    false
}

fn main() {
    let line = std::io::stdin().lines().nth(1).unwrap().unwrap();
    let mut board: Vec<usize> = line.split(' ').map(|word| word.parse().unwrap()).collect();
    let mut taken = [0; 3];
    for (row, &column) in board.iter().enumerate().filter(|queen| *queen.1 > 0) {
        taken = [0, 1, 2].map(|i| taken[i] | bits(board.len(), row, column)[i]);
    }
    match solve(&mut board, taken) {
        true => println!("{}", board.iter().map(usize::to_string).collect::<Vec<_>>().join(" ")),
        false => println!("-1"),
    }
}
