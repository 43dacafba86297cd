import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { inRepository } from "./browser.js";
import { card, field, link, press, shows, useBrowser } from "./helpers.js";

const visit = useBrowser();
const corpus = (path) => readFileSync(inRepository(`tests/corpus/${path}`), "utf8");
const COUNTS = "[0, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596]";

const DEEP = "import sys\nsys.setrecursionlimit(10**9)\n";

async function verdict(page) {
  await press(page, "Run the tests");
  await card(page, "Verdict").locator(".verdict, .error").waitFor();
  return card(page, "Verdict").innerText();
}

const judge = (problem, language, code, more) =>
  visit(link("judge", { problem, language, code, ...more }), verdict);

test("the example fails on a shrunk input, which is drawn and explained", () =>
  visit("", async (page) => {
    assert.match(await verdict(page), /Wrong answer on test 005-tiny.*expected "1", found "0"/s);
    const cells = field(page, "Input grid").getByRole("gridcell");
    assert.deepEqual(await cells.allInnerTexts(), ["0", "1"]);
    await press(page, "Explain it");
    await shows(page, "0 / 2");
    await press(page, "Next step");
    await shows(page, "Row 1, column 2: 1 + min(0, 0, 0) = 1.");
  }));

test("the other founding problems have steps", async () => {
  const last = { "boj-16768": "At rest after 2 rounds", "boj-3344": "Row 8 takes the next odd" };
  for (const [problem, text] of Object.entries(last)) {
    await visit(link("judge", { problem }), async (page) => {
      await field(page, "Step").press("End");
      await shows(page, text);
    });
  }
});

test("a method that is no table or cascade has steps too", () =>
  visit(link("judge", { problem: "boj-9663" }), async (page) => {
    await shows(page, "ways to fill them");
    await field(page, "Step").press("End");
    await shows(page, "The number of solutions for N = 8 is 92.");
  }));

// src/judge/problems/tests.rs finds the same test in 64 bits.
test("the tests are those of the command", async () => {
  const read = 'const input = require("fs").readFileSync(0, "utf8");';
  const code = `${read} console.log(input.includes("3 1 4"))`;
  const reference = `${read} console.log(false)`;
  const state = { format: "N=4..9; grid N N 0..9", reference, referenceLanguage: "javascript" };
  assert.match(await judge("format", "javascript", code, state), /127-random \(127 of 369\)/);
});

test("a reference may have a helper with the function's name", async () => {
  const reference = `function solution() { throw 1; }
    console.log(require("fs").readFileSync(0, "utf8"))`;
  const state = { format: "call solution; 1..9", reference, referenceLanguage: "javascript" };
  const code = "const solution = (n) => n;";
  assert.match(await judge("format", "javascript", code, state), /Accepted/);
});

test("a format line is tested against a program in another language", () =>
  visit("", async (page) => {
    await field(page, "Choose a problem").selectOption("format");
    assert.match(await verdict(page), /Wrong answer.*2 5\n10111\n11111.*no single step/s);
    await field(page, "Format line").fill("N=2..9; grid N X [01]");
    await shows(page, /Bad format/);
    assert.equal(await field(page, "Format line").inputValue(), "N=2..9; grid N X [01]");
  }));

const PROGRAMS = [
  ["9663", "python", `print(${COUNTS}[int(open(0).read())])\nexit()`, /Accepted/],
  ["9663", "python", `print(${COUNTS}[int(open("input.txt").read())])`, /Accepted.*uses a file/s],
  ["9663", "python", "input()\n[][0]", /Runtime error.*"main.py", line 2.*IndexError/s],
  ["9663", "python", "x = 1\ndef f(:", /Compile error.*line 2/s],
  ["9663", "python", "while 1: print('x' * 99)", /Output limit/],
  [
    "9663",
    "python",
    `import sys\nsys.stdout = open(1, "w")\nprint(${COUNTS}[int(input())])`,
    /Accepted/,
  ],
  ["9663", "python", "import sys\nsys.exit(sys.maxsize >> 61)", /Runtime error.*exit code 3/is],
  ["9663", "python", "import numpy", /needs the module numpy/],
  ["square", "python", "def maximalSquare(rows): return 0", /a solution to leetcode-221/],
  ["square", "javascript", corpus("square/accepted/arrow.js"), /Accepted/],
  ["mooyo", "javascript", corpus("mooyo/wrong-answer/wraps_round.js"), /Wrong answer.*Shrunk/s],
  ["9663", "javascript", "let a = 1;\na.b.c", /Runtime error.*TypeError.*main.js:2/s],
  ["9663", "javascript", "let a = 1;\nlet b = (;", /Compile error.*main.js:2/s],
  ["9663", "javascript", "console.log(undefined)", /found "undefined"/],
  [
    "9663",
    "javascript",
    `process.nextTick(() => process.stdin.on("data", (n) =>
      require("fs").writeSync(process.stdout.fd, String(${COUNTS}[+n]))))`,
    /Accepted.*tests/s,
  ],
  ["9663", "javascript", "process.exitCode = 4", /Runtime error.*exit code 4/is],
  ["9663", "javascript", "if (process.stdout.columns) throw 1", /needs stdout.columns/],
  ["9663", "javascript", "(function f() { f(); })()", /needs a deeper stack/],
  ["9663", "javascript", "(function f() { try { f(); } catch {} })()", /a deeper stack, unless/],
  [
    "9663",
    "javascript",
    "const f = () => f(); (async () => f())().catch(console.log)",
    /deeper stack, unless its/,
  ],
  [
    "9663",
    "javascript",
    "try { try { null.x } finally {} } catch ({ name }) {\nthrow Error(name) }",
    /Runtime error.*Error: TypeError.*main.js:2/s,
  ],
  ["9663", "javascript", "(async () => { await 0; null.x; })()", /Runtime error.*TypeError/s],
  ["9663", "python", "import array\narray.array('l', [2**40])", /needs 64-bit words/],
  ["9663", "python", `${DEEP}def f(): f()\nf()`, /Runtime error.*line 3.*RecursionError/s],
  [
    "9663",
    "python",
    `${DEEP}def f(left): f(left - 1) if left else exit()\nprint(${COUNTS}[int(input())])\nf(100000)`,
    /Accepted.*slowest/s,
  ],
  ["9663", "javascript", "await 0", /needs import, or await/],
  ["9663", "javascript", "import fs from 'fs'", /needs import.*command/],
  [
    "9663",
    "javascript",
    "console.log({ a: new Map([[1, ['x']]]) })",
    /{ a: Map\(1\) { 1 => \[ 'x' \] } }/,
  ],
  [
    "9663",
    "javascript",
    `clearTimeout(setTimeout(() => console.log("late"), 99));
    process.stdin.setEncoding("utf8").on("readable", () => {
      for (let n; (n = process.stdin.read()) !== null; ) console.debug(${COUNTS}[+n]);
    })`,
    /Accepted/,
  ],
  ["9663", "javascript", "console.log('<b>x</b>')", /found "<b>x<\/b>"/],
  [
    "9663",
    "javascript",
    `require("readline").createInterface({ input: process.stdin }).on("line", (n) => {
      // Neither a global that is left over nor a false answer may matter.
      if (typeof leftOver === "undefined") console.log(${COUNTS}[n]);
      leftOver = globalThis.postMessage({ value: null }) ?? 1;
      process.exit();
    })`,
    /Accepted/,
  ],
];

for (const [problem, language, code, expected] of PROGRAMS) {
  test(`${language}: ${expected.source}`, async () => {
    assert.match(await judge(problem, language, code), expected);
  });
}

const READ = 'const fs = require("fs"), n = +fs.readFileSync(0, "utf8");';
const LINES = 'const lines = require("readline").createInterface({ input: process.stdin });';
const NODE_HABITS = {
  "for await": `${LINES} (async () => { for await (const n of lines) console.log(count[n]); })()`,
  "a question": `${LINES} lines.question("unseen", (n) => console.log(count[n]))`,
  "events at the end": `${LINES} let n; lines.on("line", (line) => { n = line; });
    lines.on("pause", () => process.once("beforeExit", () => console.log(count[n])))`,
  "the order of the loop": `${READ} const parts = [];
    setTimeout(() => console.log(parts.join("") === "tpi" && count[n]), 50);
    setImmediate(() => parts.push("i"));
    queueMicrotask(() => parts.push("p"));
    process.nextTick(() => parts.push("t"))`,
  bytes: `const bytes = Buffer.alloc(99), fs = require("fs");
    const n = +bytes.subarray(0, fs.readSync(0, bytes)).toString();
    process.stdout.write(new TextEncoder().encode(count[n] + fs.readFileSync(0, "utf8")))`,
  "globals and prototypes": `${READ} for (const key in []) throw key;
    Array.prototype.peek = () => 0; global.console.log(count[n])`,
  "formats and names": `${READ} location = n; if (!process.stdout.isTTY) console.log("%i", count[location] + 0.5)`,
};

for (const [habit, code] of Object.entries(NODE_HABITS)) {
  test(`as in Node: ${habit}`, async () => {
    assert.match(
      await judge("9663", "javascript", `const count = ${COUNTS};\n${code}`),
      /Accepted/,
    );
  });
}

test("a hang is a time limit, and the next run is unharmed", () => {
  const code = "n = int(input())\nwhile n == 2: pass\nprint(1)";
  return visit(link("judge", { problem: "9663", code, seconds: 3 }), async (page) => {
    assert.match(await verdict(page), /Time limit on test 002.*after 3 s/s);
    await page.getByRole("textbox", { name: "Your solution" }).fill("print(7)");
    assert.match(await verdict(page), /Wrong answer/);
  });
});

test("a hang while shrinking leaves the failure, and one in the reference no verdict", async () => {
  const state = { format: "N=1..9", referenceLanguage: "javascript", seconds: 3 };
  const read = 'const n = +require("fs").readFileSync(0, "utf8");';
  const code = `${read} while (JSON.failed); if (n < 5) console.log(n); else JSON.failed = true`;
  const reference = `${read} console.log(n)`;
  const wide = { ...state, format: "N=1..1000000", reference };
  const late = code.replace("n < 5", "n < 500000");
  assert.match(await judge("format", "javascript", late, wide), /Wrong answer.*Shrinking stopped/s);
  const stuck = { ...state, reference: "for (;;);" };
  assert.match(await judge("format", "javascript", code, stuck), /No verdict.*too slow/s);
});

test("a run can be cancelled", () => {
  const state = { problem: "9663", language: "javascript", code: "for (;;);", seconds: 600 };
  return visit(link("judge", state), async (page) => {
    await press(page, "Run the tests");
    await shows(page, "Test 1 of");
    await press(page, "Cancel");
    await card(page, "Verdict").locator(".empty").waitFor();
  });
});

test("a verdict is marked once its code has changed", () =>
  visit(link("judge", { problem: "boj-9663", language: "javascript" }), async (page) => {
    await verdict(page);
    await page.getByRole("textbox", { name: "Your solution" }).press("x");
    await shows(page, "from before your changes");
  }));

test("code cannot reach another server", async (context) => {
  const asked = [];
  const other = createServer((request, response) => response.end(String(asked.push(request.url))));
  other.on("connection", () => asked.push("a connection"));
  await new Promise((resolve) => other.listen(0, "127.0.0.1", resolve));
  context.after(() => other.close());
  const code = `const url = "http://127.0.0.1:${other.address().port}/";
    const request = new globalThis.XMLHttpRequest();
    request.open("GET", url, false);
    fetch(url, { mode: "no-cors" }).catch(() => {});
    import(url).catch(() => {});
    request.send();`;
  const hash = link("judge", { problem: "9663", language: "javascript", code });
  assert.match(await visit(hash, verdict, { mayAskElsewhere: true }), /NetworkError/);
  assert.deepEqual(asked, []);
});

test("a cut download of Python is an error, and can be tried again", () =>
  visit("", async (page) => {
    await page.context().route("**/pyodide.asm.wasm", (route) => route.abort(), { times: 1 });
    assert.match(await verdict(page), /Python could not be downloaded/);
    assert.match(await verdict(page), /Wrong answer/);
  }));
