import { parser } from "@lezer/javascript";
import type { Run, Task } from "#engine";
import type { Interpreter } from "./main";
import { Ended, NodeProcess } from "./node";
import { $stack, isOverflow, watched } from "./overflow";
import { noRun } from "./waiting";

const USES_PROMISES = /\b(async|await|Promise|promises|queueMicrotask|then)\b/;
const MODULE = "exports, require, module, __filename, __dirname";

// biome-ignore lint/security/noGlobalEval: running the learner's code is the job.
const evaluate = globalThis.eval;
const now = performance.now.bind(performance);

/** A script may take a browser's own names, such as `location`, for its variables. */
const HIDDEN: Record<string, undefined> = {};
for (const name in globalThis) {
  const isInNode = /^(performance|structuredClone|queueMicrotask|atob|btoa|crypto|fetch)$/.test(
    name,
  );
  if (!isInNode) HIDDEN[name] = undefined;
}

/** What scripts add to. A new process would not have what they added. */
const SHARED = [Array, Object, String, Number, BigInt, Map, Set, Function]
  .flatMap((it): object[] => [it, it.prototype])
  .concat(Math, globalThis);

/** Runs that could not be cleaned up after spoil all later ones. */
let isSpoiled = false;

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

const isModule = (source: string) =>
  syntaxError(source) &&
  (/^(import|export)\b/m.test(source) || !syntaxError(`async () => {${source}\n}`));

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

/** Yields wherever promises would settle. */
function* execute(task: Task, node: NodeProcess): Generator<void> {
  if (isModule(task.code.source)) node.lacks("import, or await outside a function");
  const module = { exports: {} };
  const { source } = task.code;
  const code = source.includes("try") ? watched(source) : source;
  // The editor's parser may not know all that the browser does.
  const sound = syntaxError(code) ? source : code;
  const script = compile(sound, task.function, { ...HIDDEN, ...node.globals, $stack });
  const require = Object.assign(node.require, { main: task.function ? undefined : module });
  const solution = script(module.exports, require, module, "main.js", ".");
  if (!task.function) {
    do {
      yield* node.loop.run();
      node.process.emit("beforeExit");
      yield;
    } while (node.loop.isBusy);
  } else if (!solution) {
    node.log(`there is no function called ${task.function}\n`);
  } else {
    node.file = "";
    const lines = task.input.trim().split("\n");
    const result = solution(...lines.map((line) => JSON.parse(line)));
    node.file = `${["number", "bigint"].includes(typeof result) ? result : JSON.stringify(result)}\n`;
  }
  node.exit();
}

function fail(node: NodeProcess, error: unknown): void {
  if (error instanceof Ended || node.ending) return;
  const stack = error instanceof Error ? (error.stack ?? "") : "";
  const frames = stack.split("\n").filter((line) => /[ (@]main\.js:/.test(line));
  node.log(`${[String(error), ...frames].join("\n")}\n`);
  $stack.hasOverflowed ||= isOverflow(error);
  node.ending = { kind: "exited", code: 1 };
}

function* running(task: Task): Generator<void, Run> {
  if (isSpoiled) return noRun("a new process for each test");
  const keys = SHARED.map((object) => new Set(Reflect.ownKeys(object)));
  const node = new NodeProcess(task);
  const { console } = globalThis;
  Object.assign(globalThis, {
    process: node.globals.process,
    console: node.globals.console,
    Buffer: node.globals.Buffer,
  });
  const listening = new AbortController();
  addEventListener("unhandledrejection", ({ reason }) => fail(node, reason), listening);
  addEventListener("error", ({ error }) => fail(node, error), listening);
  $stack.hasOverflowed = false;
  const start = now();
  try {
    for (const _ of execute(task, node)) {
      yield;
      if (node.ending) break;
    }
  } catch (error) {
    fail(node, error);
  }
  const seconds = (now() - start) / 1000;
  listening.abort();
  globalThis.console = console;
  SHARED.forEach((object, index) => {
    const added = Reflect.ownKeys(object).filter((key) => !keys[index]?.has(key));
    for (const key of added) isSpoiled ||= !Reflect.deleteProperty(object, key);
  });
  if ($stack.hasOverflowed) return noRun("a deeper stack, unless its recursion is endless");
  const { ending = { kind: "exited", code: 0 }, stdout, stderr, file, stdin } = node;
  const files = file === undefined ? [] : [file];
  return { ending, stdout, stderr, files, has_read: stdin.hasRead, seconds };
}

/** Promises settle before the first message, and a rejection is told before the second. */
const settled = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => port1.postMessage(0);
    port2.onmessage = () => resolve(port2.close());
    port2.postMessage(0);
  });

function run(task: Task): ReturnType<Interpreter["run"]> {
  const steps = running(task);
  if (USES_PROMISES.test(task.code.source.replace(/^\s*\/\/.*/gm, ""))) {
    return async () => {
      for (let step = steps.next(); ; step = steps.next()) {
        if (step.done) return step.value;
        await settled();
      }
    };
  }
  for (let step = steps.next(); ; step = steps.next()) if (step.done) return step.value;
}

export const javascript: Interpreter = { complaint, run };
