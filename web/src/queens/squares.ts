// In a link, squares are `row.column` from 1, joined by dashes.

import type { Square } from "#engine";
import { whole } from "../link";

export const write = (squares: Square[]) => squares.map(([y, x]) => `${y + 1}.${x + 1}`).join("-");

export function read(text: string, n: number): Square[] {
  return [...new Set(text.split("-"))].flatMap((word): Square[] => {
    const [row, column] = word.split(".").map((part) => whole(part, 1, n));
    return row && column ? [[row - 1, column - 1]] : [];
  });
}
