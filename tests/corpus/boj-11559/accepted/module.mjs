// An ES module.
import { readFileSync } from "fs";

const lines = readFileSync(0, "utf8").trim().split("\n").reverse();
let columns = [0, 1, 2, 3, 4, 5].map((x) => lines.map((line) => line[x]).filter((c) => c !== "."));
function size(x, y, colour, seen) {
  if (columns[x]?.[y] !== colour || seen.has(x * 20 + y)) return 0;
  seen.add(x * 20 + y);
  return [1, -1].reduce((sum, d) => sum + size(x + d, y, colour, seen) + size(x, y + d, colour, seen), 1);
}
for (let rounds = 0; ; rounds++) {
  const next = columns.map((column, x) => column.filter((c, y) => size(x, y, c, new Set()) < 4));
  if (next.flat().length === columns.flat().length) {
    console.log(rounds);
    break;
  }
  columns = next;
}
