import type { PageError, Progress } from "#engine";
import type { Call, Calls, Reply } from "../worker/main";

export type Name = keyof Calls;
export type Request<N extends Name> = Parameters<Calls[N]>[0];
export type Answer<N extends Name> = Awaited<ReturnType<Calls[N]>>;
export type Result<T> = { value: T; error?: undefined } | { value?: undefined; error: PageError };

export interface Options {
  file?: Blob;
  onProgress?: (progress: Progress) => void;
}

/** The library in a worker of its own, which starts with the first call. */
export class Engine {
  #worker: Worker | undefined;
  #pending = new Set<(result?: Result<never>) => void>();

  /** Gives nothing if the worker is ended first. */
  call<N extends Name>(name: N, request: Request<N>, { file, onProgress }: Options = {}) {
    return new Promise<Result<Answer<N>> | undefined>((resolve) => {
      // A port for each call is out of reach of a learner's code.
      const { port1: replies, port2 } = new MessageChannel();
      let watchdog: ReturnType<typeof setTimeout> | undefined;
      const settle = (result?: Result<unknown>) => {
        clearTimeout(watchdog);
        replies.onmessage = null;
        replies.close();
        this.#pending.delete(settle);
        resolve(result as Result<Answer<N>> | undefined);
      };
      replies.onmessage = ({ data }: MessageEvent<Reply>) => {
        clearTimeout(watchdog);
        if ("value" in data || "error" in data) return settle(data);
        if ("crash" in data) return this.#fail(`the engine stopped: ${data.crash}`);
        const { deadline } = data.progress;
        if (deadline) {
          watchdog = setTimeout(() => {
            settle({ value: deadline.answer });
            this.end();
          }, deadline.seconds * 1000);
        }
        onProgress?.(data.progress);
      };
      this.#pending.add(settle);
      this.#worker ??= this.#start();
      this.#worker.postMessage({ name, request, file } satisfies Call, [port2]);
    });
  }

  /** Stops whatever it is doing. A later call starts a new worker. */
  end(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const settle of this.#pending) settle();
  }

  #start(): Worker {
    const worker = new Worker(new URL("../worker/main.ts", import.meta.url), { type: "module" });
    worker.onerror = () => this.#fail("the engine could not be loaded; reload the page");
    return worker;
  }

  #fail(message: string): void {
    for (const settle of this.#pending) settle({ error: { message, field: undefined } });
    this.end();
  }
}
