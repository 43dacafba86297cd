import { useState } from "preact/hooks";
import type { Placement, Square } from "#engine";
import { useJob, useLive } from "../engine/hooks";
import { useLinkState, whole } from "../link";
import { Button } from "../ui/buttons";
import { Radios, Stepper } from "../ui/fields";
import type { Brush } from "../ui/Grid";
import { Card, View } from "../ui/layout";
import { Busy, Notice } from "../ui/notices";
import { CountCard } from "./CountCard";
import { Crown, QueensBoard } from "./QueensBoard";
import { read, write } from "./squares";

const MAX_N = 40;
const EXAMPLE = { n: "8", queens: "4.4-5.2", blocks: "2.3-7.7" };

type Piece = "queens" | "blocks";

export function QueensView() {
  const [state, update, link] = useLinkState("queens", () => EXAMPLE);
  const [piece, setPiece] = useState<Piece>("queens");
  const n = whole(state.n, 1, MAX_N) ?? Number(EXAMPLE.n);
  const queens = read(state.queens, n);
  const blocks = read(state.blocks, n);
  const position = { n, queens: queens.squares, blocks: blocks.squares };
  const leftOut = [...queens.leftOut, ...blocks.leftOut];
  const attacks = useLive("queens_attacks", position);
  const placing = useJob<Placement>(link);
  const [isConstructed, setConstructed] = useState(false);

  const columns = placing.result?.value?.columns;
  const found = columns?.map((column, row): Square => [row, column]);
  const isBare = position.queens.length + position.blocks.length === 0;
  const showsOwn = !(found && isConstructed);

  const brush: Brush = (first) => {
    const name = (at: number) => write([[Math.floor(at / n), at % n]]);
    const isErasing = state[piece].split("-").includes(name(first));
    return (at) => {
      // Blocks can be dragged out, but a row of queens is never meant.
      if (piece === "queens" && at !== first) return;
      update((now) => {
        const without = (text: string) =>
          text.split("-").filter((word) => word && word !== name(at));
        const next = { queens: without(now.queens), blocks: without(now.blocks) };
        if (!isErasing) next[piece].push(name(at));
        return { queens: next.queens.join("-"), blocks: next.blocks.join("-") };
      });
    };
  };

  function place(construct: boolean) {
    setConstructed(construct);
    placing.start((engine) =>
      construct ? engine.call("queens_construct", n) : engine.call("queens_complete", position),
    );
  }

  function status() {
    if (found) {
      const how = isConstructed ? "Built by formula for an empty board" : "Completed";
      return (
        <Notice kind="success" text={`${how}. Columns: ${columns?.map((x) => x + 1).join(", ")}`} />
      );
    }
    const trouble =
      attacks.error?.message ?? placing.result?.error?.message ?? attacks.value?.conflict;
    if (trouble) return <Notice kind="error" text={trouble} />;
    if (placing.result) return <Notice kind="error" text="This board has no solution." />;
    const placed = position.queens.length;
    return (
      <Notice
        kind={placed === n ? "success" : "note"}
        text={`${placed} of ${n} queens placed, and none attacks another.`}
      />
    );
  }

  const tools = [
    [
      "queens",
      <>
        <Crown />
        Queen
      </>,
    ],
    [
      "blocks",
      <>
        <span class="swatch blocked" />
        Block
      </>,
    ],
  ] as const;
  return (
    <View
      title="N queens"
      lede="Place queens and block squares. Then complete the board, or count its solutions."
      link={link}
    >
      <div class="columns">
        <Card
          title="Board"
          class="stage"
          tools={<Radios label="Piece" value={piece} onChange={setPiece} choices={tools} />}
        >
          {showsOwn ? (
            <QueensBoard {...position} found={found} attacks={attacks.value} brush={brush} />
          ) : (
            <QueensBoard n={n} queens={[]} found={found} brush={() => placing.cancel} />
          )}
          {state.n !== "" && Number(state.n) !== n && (
            <Notice
              kind="error"
              text={`The link’s board size must be from 1 to ${MAX_N}, so this is ${n}.`}
            />
          )}
          {leftOut.length > 0 && (
            <Notice
              kind="note"
              text={`Not on this board, so left out: ${leftOut.slice(0, 8).join(", ")}${leftOut.length > 8 ? " and more" : ""}.`}
            />
          )}
          <p class="about">
            Click a square, or use the arrow keys and Space. A dot marks a square under attack.
          </p>
        </Card>
        <div class="side">
          <Card title="Solve">
            <div class="row ends">
              <Stepper
                label="Board size"
                value={n}
                least={1}
                most={MAX_N}
                onChange={(n) => update({ n: String(n) })}
              />
              <Button
                icon="eraser"
                disabled={isBare && leftOut.length === 0}
                onClick={() => update({ queens: "", blocks: "" })}
              >
                Clear
              </Button>
            </div>
            <div class="row">
              <Button kind="primary" onClick={() => place(false)}>
                Complete
              </Button>
              <Button onClick={() => place(true)}>Construct</Button>
            </div>
            {placing.progress ? (
              <Busy progress={placing.progress} onCancel={placing.cancel} />
            ) : (
              status()
            )}
            <p class="about">
              Complete keeps your queens and blocks, and draws its own in outline. Construct needs
              no search.
            </p>
          </Card>
          <CountCard position={position} isBare={isBare} />
        </div>
      </div>
    </View>
  );
}
