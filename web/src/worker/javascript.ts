import { parser } from "@lezer/javascript";
import type { Ending, Run, Task } from "#engine";
import type { Interpreter } from "./main";
import { Ended, NodeProcess } from "./node";

/** On an input this small, running out of stack is far more often a fault than a need. */
const SHALLOW_INPUT_BYTES = 2000;
const STACK_NOTE =
  "A browser has less stack than Node. If thousands of calls are meant, use the command.";
const MODULE = "exports, require, module, __filename, __dirname";

// biome-ignore lint/security/noGlobalEval: running the learner's code is the job.
const evaluate = globalThis.eval;
const now = performance.now.bind(performance);

/** The source starts on line 1, so that a stack trace has its line numbers. */
function compile(source: string, name?: string, globals = {}) {
  const found = name ? `typeof ${name} == "function" && ${name}` : "";
  const body = `${source.replace(/^#!/, "//")}\n;return ${found}`;
  const script = `(${Object.keys(globals)}) => function (${MODULE}) {${body}\n}`;
  return evaluate(`${script}\n//# sourceURL=main.js`)(...Object.values(globals));
}

function syntaxError(source: string): unknown {
  try {
    compile(source);
    return undefined;
  } catch (error) {
    return error;
  }
}

const isModule = (source: string) => /^(import|export)\b/m.test(source) && syntaxError(source);

function complaint(source: string): string | undefined {
  const error = syntaxError(source);
  if (!error || isModule(source)) return undefined;
  // A browser does not say where.
  const cursor = parser.parse(source).cursor();
  while (cursor.next()) {
    if (cursor.type.isError) {
      return `main.js:${source.slice(0, cursor.from).split("\n").length}\n${error}`;
    }
  }
  return String(error);
}

function execute(task: Task, node: NodeProcess): void {
  if (isModule(task.code.source)) node.lacks("import, in place of require()");
  const { console, require } = node;
  const module = { exports: {} };
  const script = compile(task.code.source, task.function, node.globals);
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
    const isOverflow = /call stack|too much recursion/.test(String(error));
    if (isOverflow && task.input.length > SHALLOW_INPUT_BYTES) {
      return { kind: "unsupported", need: "a deeper stack" };
    }
    const stack = error instanceof Error ? (error.stack ?? "") : "";
    const frames = stack.split("\n").filter((line) => /[ (@]main\.js:/.test(line));
    node.console.error([String(error), ...frames, ...(isOverflow ? [STACK_NOTE] : [])].join("\n"));
    return { kind: "exited", code: 1 };
  }
  // A run cannot wait for a promise.
  const isWaiting = !node.stdout && !node.file && /\bawait\b|\.then\(/.test(task.code.source);
  return isWaiting
    ? { kind: "unsupported", need: "promises" }
    : { kind: "exited", code: Number(node.process.exitCode) | 0 };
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
