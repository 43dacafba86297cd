// A function that borrows the board.
fn solution(board: &[Vec<u8>]) -> usize {
    let mut sides = vec![vec![0usize; board[0].len() + 1]; board.len() + 1];
    for (y, row) in board.iter().enumerate() {
        for x in (0..row.len()).filter(|&x| row[x] == 1) {
            sides[y + 1][x + 1] = 1 + sides[y][x].min(sides[y][x + 1]).min(sides[y + 1][x]);
        }
    }
    sides.concat().into_iter().max().unwrap().pow(2)
}
