// Boards as rows of one character a cell.

import { range } from "./Grid";

export const toRows = (cells: string, width: number) =>
  range(cells.length / width).map((y) => cells.slice(y * width, (y + 1) * width));

/** Keeps the top left corner. */
export const resized = (rows: string[], width: number, height: number, empty: string) =>
  range(height).map((y) => (rows[y] ?? "").slice(0, width).padEnd(width, empty));
