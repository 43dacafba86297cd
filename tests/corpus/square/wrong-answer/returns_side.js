// Returns the side, not the area.
function solution(board) {
  const at = (y, x) => (y < 0 || x < 0 ? 0 : board[y][x]);
  for (let y = 0; y < board.length; y++)
    for (let x = 0; x < board[y].length; x++)
      board[y][x] *= 1 + Math.min(at(y - 1, x), at(y, x - 1), at(y - 1, x - 1));
  return Math.max(...board.map((row) => Math.max(...row)));
}
