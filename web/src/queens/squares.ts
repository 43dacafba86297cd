// In a link, squares are `row.column` from 1, joined by dashes.

import type { Square } from "#engine";

export const write = (squares: Square[]) => squares.map(([y, x]) => `${y + 1}.${x + 1}`).join("-");

/** The squares on a board of this size, and the words that name none. */
export function read(text: string, n: number): { squares: Square[]; leftOut: string[] } {
  const squares: Square[] = [];
  const leftOut: string[] = [];
  for (const word of new Set(text.split("-").filter(Boolean))) {
    const [, row, column] = /^([1-9]\d*)\.([1-9]\d*)$/.exec(word)?.map(Number) ?? [];
    if (row && column && row <= n && column <= n) squares.push([row - 1, column - 1]);
    else leftOut.push(word);
  }
  return { squares, leftOut };
}
