// In a flat array, the last cell of a row touches the first of the next.
const [n, k, ...rows] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);
const cells = [...rows.join("")].map(Number);
for (let popped = true; popped; ) {
  popped = false;
  const done = new Set();
  cells.forEach((colour, start) => {
    if (!colour || done.has(start)) return;
    const group = new Set([start]);
    for (const i of group) {
      done.add(i);
      for (const j of [i - 1, i + 1, i - 10, i + 10]) if (cells[j] === colour) group.add(j);
    }
    if (group.size >= k) group.forEach((i) => ((cells[i] = 0), (popped = true)));
  });
  for (let i = cells.length - 1; i >= 0; i--) {
    for (let j = i - 10; j >= 0 && !cells[i]; j -= 10) [cells[i], cells[j]] = [cells[j], 0];
  }
}
for (let y = 0; y < n; y++) console.log(cells.slice(10 * y, 10 * y + 10).join(""));
