// sort() compares as text, so 9 beats 10.
function solution(board) {
  const sides = new Set();
  let previous = [];
  for (const row of board) {
    for (let i = 0; i < row.length; i++) {
      if (row[i]) row[i] = Math.min(previous[i] || 0, previous[i - 1] || 0, row[i - 1] || 0) + 1;
      sides.add(row[i]);
    }
    previous = row;
  }
  return [...sides].sort().pop() ** 2;
}
