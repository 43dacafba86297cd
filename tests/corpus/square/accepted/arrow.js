// A function in a constant, which logs as it goes.
const solution = (board) => {
  let best = 0;
  board.forEach((row, y) =>
    row.forEach((cell, x) => {
      if (cell && x && y) row[x] += Math.min(row[x - 1], board[y - 1][x], board[y - 1][x - 1]);
      best = Math.max(best, row[x]);
    }),
  );
  console.log("side", best);
  return best * best;
};
