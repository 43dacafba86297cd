import board from "../../../samples/cascade.txt?raw";
import field from "../../../samples/puyo.txt?raw";
import type { Update } from "../link";

export const EXAMPLE = {
  game: "puyo",
  field: field.trim().replaceAll("\n", "/"),
  pairs: "",
  goal: "",
  moves: "",
  board: board.trim(),
  k: "",
};

export const PUYO_EXAMPLES = [
  ["A 7-chain", EXAMPLE.field],
  ["A puzzle", "https://ips.karou.jp/simu/pn.html?i02boP9o_4121__w03"],
  ["Empty", "......"],
] as const;

export interface GameProps {
  state: typeof EXAMPLE;
  update: Update<typeof EXAMPLE>;
}
