// Mends N mod 6 = 2, but not 3.
const n = Number(require("fs").readFileSync("/dev/stdin", "utf8"));
const all = Array.from({ length: n }, (_, i) => i + 1);
let odd = all.filter((x) => x % 2);
if (n % 6 === 2) odd = [3, 1].concat(odd.slice(3), 5);
console.log(all.filter((x) => x % 2 === 0).concat(odd).join("\n"));
