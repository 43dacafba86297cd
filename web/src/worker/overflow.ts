// Node has more stack than a browser. So code that overflows here gets no verdict, even if it
// catches the error and goes on.

import { parser } from "@lezer/javascript";

/** What this browser's error says. */
const MESSAGE = (() => {
  const recurse = (): number => 1 + recurse();
  try {
    return String(recurse());
  } catch (error) {
    return (error as Error).message;
  }
})();

export const isOverflow = (error: unknown) => error instanceof Error && error.message === MESSAGE;

/** A global of the watched code. */
export const $stack = { MESSAGE, hasOverflowed: false };

/** It calls nothing, since the stack may still be full. */
const NOTICE = "catch (e) { $stack.hasOverflowed ||= e?.message === $stack.MESSAGE; throw e }";

/** The same code on the same lines, in which each `try` notices an overflow. */
export function watched(source: string): string {
  const inserts: [at: number, text: string][] = [];
  parser.parse(source).iterate({
    enter: ({ name, node }) => {
      const block = name === "TryStatement" && node.getChild("Block");
      if (block) inserts.push([block.from, "{ try "], [block.to, ` ${NOTICE} }`]);
    },
  });
  inserts.sort(([a], [b]) => b - a);
  return inserts.reduce((code, [at, text]) => code.slice(0, at) + text + code.slice(at), source);
}

// biome-ignore lint/suspicious/noThenProperty: every handler of a rejection is given here.
Promise.prototype.then = new Proxy(Promise.prototype.then, {
  apply(then, promise, [onValue, onError]) {
    const notice = (error: unknown) => {
      $stack.hasOverflowed ||= isOverflow(error);
      return onError(error);
    };
    return then.call(promise, onValue, typeof onError === "function" ? notice : undefined);
  },
});
