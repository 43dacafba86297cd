// As much of Node as a solution uses to read its input and print its answer.

import type { Ending, Task } from "#engine";

const LOG_CHARACTERS_KEPT = 8 << 10;

type Listener = (...values: unknown[]) => void;

/** Thrown to end a run. */
export class Ended {
  constructor(readonly ending: Ending) {}
}

class Emitter {
  #listeners: { event: string; listener: Listener; isOnce: boolean }[] = [];

  on(event: string, listener: Listener, isOnce = false) {
    this.#listeners.push({ event, listener, isOnce });
    return this;
  }

  once(event: string, listener: Listener) {
    return this.on(event, listener, true);
  }

  has(event: string): boolean {
    return this.#listeners.some((entry) => entry.event === event);
  }

  emit(event: string, ...values: unknown[]): void {
    const called = this.#listeners.filter((entry) => entry.event === event);
    this.#listeners = this.#listeners.filter((entry) => entry.event !== event || !entry.isOnce);
    for (const { listener } of called) listener.apply(this, values);
  }
}

/** Close to how Node prints a value. */
function shown(value: unknown, isInner = false): string {
  if (Array.isArray(value)) {
    return value.length > 0 ? `[ ${value.map((item) => shown(item, true)).join(", ")} ]` : "[]";
  }
  if (typeof value === "string") return isInner ? `'${value}'` : value;
  if (typeof value === "bigint") return `${value}n`;
  if (Object.is(value, -0)) return "-0";
  if (value?.constructor !== Object) return String(value);
  return `{ ${Object.keys(value).join(", ")} }`;
}

function line([first = "", ...rest]: unknown[]): string {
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
  #events: (() => void)[] = [];

  constructor(task: Task) {
    this.#task = task;
  }

  readonly console = {
    log: (...values: unknown[]) => this.#print(line(values)),
    info: (...values: unknown[]) => this.#print(line(values)),
    error: (...values: unknown[]) => this.#log(line(values)),
    warn: (...values: unknown[]) => this.#log(line(values)),
    table: () => {},
    time: () => {},
    timeEnd: () => {},
  };

  readonly process = Object.assign(new Emitter(), {
    platform: "linux",
    argv: ["node", "main.js"],
    env: {},
    stdin: this.#withoutPromises(
      Object.assign(new Emitter(), { fd: 0, setEncoding() {}, resume() {}, pause() {} }),
    ),
    stdout: { write: (text: unknown) => this.#print(String(text)) },
    stderr: { write: (text: unknown) => this.#log(String(text)) },
    cwd: () => ".",
    nextTick: (callback: Listener) => this.setTimeout(callback),
    exit: (code = 0) => this.#end({ kind: "exited", code: Number(code) | 0 }),
  });

  readonly setTimeout = (callback: Listener) => this.#events.push(callback);

  readonly require = (name: string): unknown => {
    const write = (path: unknown, text: unknown) => this.#write(path, String(text));
    const join = (...parts: string[]) => parts.join("/");
    const modules: Record<string, unknown> = {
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
    return found ?? this.#end({ kind: "unsupported", need: `the module ${name}` });
  };

  /** What Node does once the script has run. */
  runEvents(): void {
    const { stdin } = this.process;
    if (stdin.has("data")) {
      this.hasRead = true;
      stdin.emit("data", this.#task.input);
    }
    stdin.emit("end");
    for (const event of this.#events) event();
    this.process.emit("exit");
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
    this.process.stdin.on("data", () => {
      for (const text of this.#task.input.trimEnd().split("\n")) reader.emit("line", text);
      reader.close();
    });
    return this.#withoutPromises(reader);
  }

  #withoutPromises<T extends object>(stream: T): T {
    const refuse = () => this.#end({ kind: "unsupported", need: "promises" });
    return Object.assign(stream, { [Symbol.asyncIterator]: refuse });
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
