import type { Language, Statement } from "#engine";
import maze from "../../../samples/maze.py?raw";

export const FIRST_PROBLEM = "programmers-12905";
/** Stands in place of an id for the user's own format line. */
export const OWN_FORMAT = "format";
export const FOUNDING = [FIRST_PROBLEM, "boj-16768", "boj-3344"];
export const FORMAT = "N=2..100 M=2..100; grid N M [01], path 1";

export const REFERENCE = `// A right solution to the maze: breadth-first search.
const [sizes, ...maze] = require("fs").readFileSync(0, "utf8").trim().split("\\n");
const [n, m] = sizes.split(" ").map(Number);
const steps = maze.map(() => []);
steps[0][0] = 1;
const queue = [[0, 0]];
for (const [y, x] of queue) {
  for (const [b, a] of [[y, x + 1], [y + 1, x], [y, x - 1], [y - 1, x]]) {
    if (maze[b]?.[a] === "1" && !steps[b][a]) {
      steps[b][a] = steps[y][x] + 1;
      queue.push([b, a]);
    }
  }
}
console.log(steps[n - 1][m - 1]);
`;

const SQUARE = `# This has a common mistake. Run the tests to find it.
def solution(board):
    side = board[0][0]
    for y in range(1, len(board)):
        above, row = board[y - 1], board[y]
        for x in range(1, len(row)):
            if row[x] == 1:
                row[x] += min(above[x - 1], above[x], row[x - 1])
                side = max(side, row[x])
    return side * side
`;

const PYTHON: Record<string, string> = {
  [FIRST_PROBLEM]: SQUARE,
  [OWN_FORMAT]: maze,
};

/** An input for each problem that has an explanation. */
export const EXPLAINED: Record<string, string> = {
  [FIRST_PROBLEM]: "[[0,1,1,1,0],\n [1,1,1,1,1],\n [1,1,1,1,0],\n [0,0,1,1,1]]",
  "boj-16768": "5 3\n0003000000\n0022000000\n0011004000\n0321244000\n1334551200",
  "boj-3344": "8",
  "boj-1915": "4 5\n01110\n11111\n11110\n00111",
  "cses-1147": "3 6\n..*...\n.....*\n*.....",
  "boj-11559": `${"......\n".repeat(9)}R.....\nGGGGB.\nRRRYB.`,
  "boj-9663": "8",
  "boj-30242": "6\n0 0 6 0 0 0",
};

/** What the editor holds before anything is typed. */
export function starter(problem: string, language: Language, statement?: Statement): string {
  const [name, count = 0] = statement?.function ?? [];
  const parameters = count === 1 ? "board" : [..."abcdefgh"].slice(0, count).join(", ");
  if (language === "python") {
    const program = "import sys\n\nlines = sys.stdin.read().splitlines()\n\nprint(0)\n";
    return PYTHON[problem] ?? (name ? `def ${name}(${parameters}):\n    return 0\n` : program);
  }
  return name
    ? `function ${name}(${parameters}) {\n  return 0;\n}\n`
    : 'const lines = require("fs").readFileSync(0, "utf8").trim().split("\\n");\n\nconsole.log(0);\n';
}
