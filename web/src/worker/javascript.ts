import { parser } from "@lezer/javascript";
import type { Ending, Run, Task } from "#engine";
import type { Interpreter } from "./main";
import { Ended, NodeProcess } from "./node";

/** No right program recurses past a browser's stack on an input of this size. */
const SHALLOW_INPUT_BYTES = 2000;
const GLOBALS = "process, console, global, setTimeout, setImmediate";
const MODULE = "exports, require, module, __filename, __dirname";

// biome-ignore lint/security/noGlobalEval: running the learner's code is the job.
const evaluate = globalThis.eval;
const now = performance.now.bind(performance);

/** The source starts on line 1, so that a stack trace has its line numbers. */
function compile(source: string, name?: string) {
  const found = name ? `typeof ${name} == "function" && ${name}` : "";
  const body = `${source.replace(/^#!/, "//")}\n;return ${found}`;
  return evaluate(`(${GLOBALS}) => function (${MODULE}) {${body}\n}\n//# sourceURL=main.js`);
}

function complaint(source: string): string | undefined {
  try {
    compile(source);
    return undefined;
  } catch (error) {
    if (/^\s*(import|export)\s/m.test(source)) {
      return "The page runs scripts, not modules: use require() in place of import.";
    }
    // A browser does not say where.
    const cursor = parser.parse(source).cursor();
    while (cursor.next()) {
      if (cursor.type.isError)
        return `main.js:${source.slice(0, cursor.from).split("\n").length}\n${error}`;
    }
    return String(error);
  }
}

function execute(task: Task, node: NodeProcess): void {
  const { process, console, require, setTimeout } = node;
  const module = { exports: {} };
  const script = compile(task.code.source, task.function)(
    process,
    console,
    globalThis,
    setTimeout,
    setTimeout,
  );
  const main = task.function ? undefined : module;
  const solution = script(module.exports, Object.assign(require, { main }), module, "main.js", ".");
  if (!task.function) {
    node.runEvents();
  } else if (!solution) {
    console.error(`there is no function called ${task.function}`);
  } else {
    node.file = "";
    const result = solution(
      ...task.input
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line)),
    );
    node.file = `${["number", "bigint"].includes(typeof result) ? result : JSON.stringify(result)}\n`;
  }
}

function endingOf(task: Task, node: NodeProcess): Ending {
  try {
    execute(task, node);
  } catch (error) {
    if (error instanceof Ended) return error.ending;
    if (
      /call stack|too much recursion/.test(String(error)) &&
      task.input.length > SHALLOW_INPUT_BYTES
    ) {
      return { kind: "unsupported", need: "a deeper stack" };
    }
    const stack = error instanceof Error ? (error.stack ?? "") : "";
    const frames = stack.split("\n").filter((line) => /[ (@]main\.js:/.test(line));
    node.console.error([String(error), ...frames].join("\n"));
    return { kind: "exited", code: 1 };
  }
  // A run cannot wait for a promise.
  const isWaiting = !node.stdout && !node.file && /\bawait\b|\.then\(/.test(task.code.source);
  return isWaiting ? { kind: "unsupported", need: "promises" } : { kind: "exited", code: 0 };
}

function run(task: Task): Run {
  const globals = new Set(Object.keys(globalThis));
  const node = new NodeProcess(task);
  const start = now();
  const ending = endingOf(task, node);
  const seconds = (now() - start) / 1000;
  for (const key of Object.keys(globalThis)) {
    if (!globals.has(key)) Reflect.deleteProperty(globalThis, key);
  }
  const { stdout, stderr, file, hasRead } = node;
  const files = file === undefined ? [] : [file];
  return { ending: node.ending ?? ending, stdout, stderr, files, has_read: hasRead, seconds };
}

export const javascript: Interpreter = { complaint, run };
