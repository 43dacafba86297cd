import type { Input, Rule, Wanted } from "#engine";
import { type Update, whole } from "../link";

const PLAN = `########################
#.......#..............#
#.......#..............#
#.......#.........##...#
#.................##...#
#......................#
#.......#..............#
####..###..............#
#.......#..............#
#.......######...#######
#......................#
#..##..................#
#..##...........#......#
########################`;

const LOT =
  "POLYGON ((0 22, 34 0, 58 14, 96 30, 100 52, 78 58, 64 76, 40 54, 12 50, 0 22), (28 10, 36 7, 34 16, 28 10))";

export const EXAMPLE = {
  source: "file",
  cells: PLAN.replaceAll("\n", "/"),
  polygon: LOT,
  rule: "",
  value: "",
  tolerance: "",
  edges: "",
  invert: "",
  holes: "",
  stack: "",
  coordinates: "",
  shape: "",
  ratio: "16:9",
  turn: "",
  angle: "20",
  margin: "",
  top: "",
  center: "",
};

export type State = typeof EXAMPLE;
export type Props = { state: State; update: Update<State> };

export const MAX_RATIO = 9999;
export const MAX_MARGIN = 9999;
export const MAX_TOP = 20;

/** Each rule with its label, the label of its value, and a value to begin with. */
export const RULES: Record<Rule, [string, string, string]> = {
  auto: ["Chosen by the file", "", ""],
  threshold: ["Above a level", "Level", "10%"],
  background: ["Unlike a colour", "Colour", "white"],
  free: ["Only these values", "Values", "255"],
  blocked: ["All but these values", "Values", "0"],
};

export const ruleOf = ({ rule }: State) => (Object.hasOwn(RULES, rule) ? (rule as Rule) : "auto");

export function ratioOf({ ratio }: State): [number, number] {
  const [width = 16, height = 9] = ratio.split(":").map((side) => whole(side, 1, MAX_RATIO));
  return [width, height];
}

export const angleOf = ({ angle }: State) => (Math.abs(Number(angle)) <= 90 ? Number(angle) : 0);

/** The options for reading apply to a file alone. */
export function inputOf(state: State, file: number): Input {
  const text =
    state.source === "paint"
      ? state.cells.replaceAll("/", "\n")
      : state.source === "polygon"
        ? state.polygon
        : undefined;
  const options = text === undefined ? state : EXAMPLE;
  return {
    text,
    file,
    rule: ruleOf(options),
    value: options.value,
    tolerance: options.tolerance,
    edges: Boolean(options.edges),
    invert: Boolean(options.invert),
    fill_holes: Boolean(options.holes),
    common: Boolean(options.stack),
    lonlat: state.coordinates ? state.coordinates === "lonlat" : undefined,
  };
}

export function wantedOf(state: State): Wanted {
  const { shape, turn } = state;
  return {
    aspect: shape === "ratio" ? ratioOf(state) : shape === "square" ? [1, 1] : undefined,
    angle: turn === "any" ? undefined : turn === "set" ? angleOf(state) : 0,
    margin: whole(state.margin, 0, MAX_MARGIN) ?? 0,
    top: whole(state.top, 1, MAX_TOP) ?? 1,
    center: Boolean(state.center),
  };
}

export const withoutOtherSources = (state: State): State => ({
  ...state,
  cells: state.source === "paint" ? state.cells : "",
  polygon: state.source === "polygon" ? state.polygon : "",
});
