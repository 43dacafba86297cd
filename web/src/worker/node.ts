// As much of Node as a solution uses to read its input and print its answer.

import type { Ending, Task } from "#engine";

const LOG_CHARACTERS_KEPT = 8 << 10;

type Listener = (...values: unknown[]) => void;

/** Thrown to end a run. */
export class Ended {
  constructor(readonly ending: Ending) {}
}

class Emitter {
  // Not `#entries`, which a proxy cannot reach.
  private entries: { event: string; listener: Listener; isOnce: boolean }[] = [];

  on(event: string, listener: Listener, isOnce = false) {
    this.entries.push({ event, listener, isOnce });
    return this;
  }

  once(event: string, listener: Listener) {
    return this.on(event, listener, true);
  }

  has(event: string): boolean {
    return this.entries.some((entry) => entry.event === event);
  }

  emit(event: string, ...values: unknown[]): void {
    const called = this.entries.filter((entry) => entry.event === event);
    this.entries = this.entries.filter((entry) => entry.event !== event || !entry.isOnce);
    for (const { listener } of called) listener.apply(this, values);
  }
}

/** Close to how Node prints a value. */
function shown(value: unknown, depth = 0): string {
  if (typeof value === "string") return depth > 0 ? `'${value}'` : value;
  if (typeof value === "bigint") return `${value}n`;
  if (Object.is(value, -0)) return "-0";
  if (typeof value !== "object" || value === null || value instanceof Error) return String(value);
  if (depth > 2) return Array.isArray(value) ? "[Array]" : "[Object]";
  const inner = (item: unknown) => shown(item, depth + 1);
  const listed = (items: string[], [open, close] = "{}") =>
    items.length > 0 ? `${open} ${items.join(", ")} ${close}` : `${open}${close}`;
  if (Array.isArray(value)) return listed(Array.from(value, inner), "[]");
  if (value instanceof Set) return `Set(${value.size}) ${listed([...value].map(inner))}`;
  if (value instanceof Map) {
    return `Map(${value.size}) ${listed([...value].map((pair) => pair.map(inner).join(" => ")))}`;
  }
  return listed(Object.entries(value).map(([key, item]) => `${key}: ${inner(item)}`));
}

function line(values: unknown[]): string {
  const [first, ...rest] = values.length > 0 ? values : [""];
  const fill = (mark: string) => (rest.length > 0 ? shown(rest.shift()) : mark);
  const start = shown(first).replace(/%[dsi]/g, fill);
  return `${[start, ...rest.map((value) => shown(value))].join(" ")}\n`;
}

const baseName = (path: unknown) => String(path).split("/").pop();

export class NodeProcess {
  stdout = "";
  stderr = "";
  /** What it wrote to a file of the task's. */
  file: string | undefined;
  hasRead = false;
  /** Is set once it has ended, even if it catches that. */
  ending: Ending | undefined;
  #task: Task;
  #events = new Map<unknown, () => void>();

  constructor(task: Task) {
    this.#task = task;
  }

  readonly console = this.#partial("console", {
    log: (...values: unknown[]) => this.#print(line(values)),
    info: (...values: unknown[]) => this.#print(line(values)),
    debug: (...values: unknown[]) => this.#print(line(values)),
    error: (...values: unknown[]) => this.#log(line(values)),
    warn: (...values: unknown[]) => this.#log(line(values)),
    assert: (holds: unknown) => holds || this.#log("Assertion failed\n"),
    table: () => {},
    time: () => {},
    timeEnd: () => {},
  });

  readonly #stdin = Object.assign(new Emitter(), {
    fd: 0,
    isTTY: false,
    setEncoding: (): unknown => this.process.stdin,
    resume: (): unknown => this.process.stdin,
    pause() {},
    read: () => (this.hasRead ? null : this.#read(0, true)),
  });

  readonly process = this.#partial(
    "process",
    Object.assign(new Emitter(), {
      platform: "linux",
      argv: ["node", "main.js"],
      env: {},
      exitCode: undefined,
      stdin: this.#partial("stdin", this.#stdin),
      stdout: this.#partial("stdout", {
        fd: 1,
        write: (text: unknown) => this.#print(String(text)),
      }),
      stderr: this.#partial("stderr", { fd: 2, write: (text: unknown) => this.#log(String(text)) }),
      cwd: () => ".",
      nextTick: (callback: Listener): unknown => this.globals.setImmediate(callback),
      exit: (code?: number): never =>
        this.#end({ kind: "exited", code: Number(code ?? this.process.exitCode) | 0 }),
    }),
  );

  /** The names that a script has in scope, beside those of a module. */
  readonly globals = {
    process: this.process,
    console: this.console,
    global: globalThis,
    Buffer: this.#lacking("Buffer"),
    setInterval: this.#lacking("setInterval"),
    setTimeout: (callback: Listener, _delay?: number, ...values: unknown[]) =>
      this.#later(callback, values),
    setImmediate: (callback: Listener, ...values: unknown[]) => this.#later(callback, values),
    clearTimeout: (timer: unknown) => this.#events.delete(timer),
    clearImmediate: (timer: unknown) => this.#events.delete(timer),
  };

  readonly require = (name: string): unknown => {
    const write = (path: unknown, text: unknown) => this.#write(path, String(text));
    const join = (...parts: string[]) => parts.join("/");
    const modules: Record<string, object> = {
      fs: {
        readFileSync: (path: unknown, encoding?: unknown) => this.#read(path, encoding),
        createReadStream: () => this.process.stdin,
        existsSync: (path: unknown) => this.#isInput(path),
        writeFileSync: write,
        writeSync: write,
      },
      readline: { createInterface: () => this.#readline() },
      path: { join, resolve: join },
      os: { EOL: "\n" },
      process: this.process,
      console: this.console,
    };
    const found = modules[name.replace(/^node:/, "")];
    return found ? this.#partial(name, found) : this.lacks(`the module ${name}`);
  };

  /** Ends the run with no verdict. */
  lacks(need: string): never {
    return this.#end({ kind: "unsupported", need });
  }

  /** What Node does once the script has run. */
  runEvents(): void {
    const stdin = this.#stdin;
    // A program may begin to listen only on the next tick.
    if (!stdin.has("data") && !stdin.has("readable")) this.#runTimers();
    stdin.emit("readable");
    if (stdin.has("data")) {
      this.hasRead = true;
      stdin.emit("data", this.#task.input);
    }
    stdin.emit("end");
    this.#runTimers();
    this.process.emit("exit");
  }

  #runTimers(): void {
    for (const [timer, event] of this.#events) {
      this.#events.delete(timer);
      event();
    }
  }

  #later(callback: Listener, values: unknown[]): object {
    const timer = { unref() {} };
    this.#events.set(timer, () => callback(...values));
    return timer;
  }

  #readline(): Emitter {
    let isOpen = true;
    const reader = Object.assign(new Emitter(), {
      question: (prompt: string, listener: Listener) => {
        this.#print(prompt);
        reader.once("line", listener);
      },
      close() {
        if (!isOpen) return;
        isOpen = false;
        reader.emit("close");
      },
    });
    this.#stdin.on("data", () => {
      for (const text of this.#task.input.trimEnd().split("\n")) reader.emit("line", text);
      reader.close();
    });
    return this.#partial("readline", reader);
  }

  /** A call of anything that `known` lacks is no fault of the program's. */
  #partial<T extends object>(name: string, known: T): T {
    const get = (_: T, key: string | symbol) => {
      if (key === Symbol.asyncIterator) return () => this.lacks("promises");
      if (key in known || typeof key === "symbol" || key === "then") return Reflect.get(known, key);
      return this.#lacking(`${name}.${key}`);
    };
    return new Proxy(known, { get });
  }

  #lacking(name: string): () => never {
    return this.#partial(name, () => this.lacks(name));
  }

  #isInput(path: unknown): boolean {
    return ["0", "stdin", ...this.#task.inputs.map(baseName)].includes(baseName(path));
  }

  #read(path: unknown, encoding: unknown): unknown {
    if (!this.#isInput(path)) throw new Error(`ENOENT: no such file or directory, open '${path}'`);
    const { input } = this.#task;
    this.hasRead = true;
    return encoding
      ? input
      : Object.assign(new TextEncoder().encode(input), { toString: () => input });
  }

  #write(path: unknown, text: string): void {
    if (["1", "stdout"].includes(baseName(path) ?? "")) this.#print(text);
    else if (this.#task.outputs.map(baseName).includes(baseName(path))) this.file = text;
  }

  #print(text: string): boolean {
    if (this.#task.function) return this.#log(text);
    if (!this.ending) this.stdout += text;
    return this.stdout.length <= this.#task.max_output || this.#end({ kind: "too-much-output" });
  }

  #log(text: string): boolean {
    this.stderr += text;
    if (this.stderr.length > 2 * LOG_CHARACTERS_KEPT)
      this.stderr = this.stderr.slice(-LOG_CHARACTERS_KEPT);
    return true;
  }

  #end(ending: Ending): never {
    this.ending ??= ending;
    throw new Ended(this.ending);
  }
}
