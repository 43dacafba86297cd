import { useState } from "preact/hooks";
import type { Game, Solutions } from "#engine";
import { useJob, useLive } from "../engine/hooks";
import { Button, CopyButton } from "../ui/buttons";
import { Radios, TextField } from "../ui/fields";
import { Card, Figures } from "../ui/layout";
import { Busy, messageAt, Notes, Notice } from "../ui/notices";
import { usePlayback } from "../ui/Player";
import { Piece } from "./PiecesBoard";
import { Stage } from "./Stage";
import { type GameProps, PUYO_EXAMPLES } from "./state";

function summary({ moves, is_complete }: Solutions): string {
  if (!is_complete)
    return `The first ${moves.length} solutions; there may be more. Choose one to play it.`;
  if (moves.length === 0) return "This puzzle has no solution.";
  return moves.length === 1
    ? "Exactly one solution."
    : `${moves.length} solutions. Choose one to play it.`;
}

/** The pairs to come, each with its axis below. A garbage drop shows as one piece. */
function Pairs({ game }: { game: Game }) {
  const colours = new Map(game.brushes);
  return (
    <div class="pairs" role="img" aria-label={`Pairs to come: ${game.pairs.join(", ") || "none"}`}>
      {game.pairs.map((pair, index) => (
        <span key={index}>
          {[...(pair.length === 2 ? pair : "O")].map((symbol, half) => (
            <Piece key={half} symbol={symbol} colour={colours.get(symbol)} />
          ))}
        </span>
      ))}
    </div>
  );
}

export function Puyo({ state, update }: GameProps) {
  const { field, pairs, goal, moves } = state;
  const game = useLive("puyo", { field, pairs, goal, moves });
  const solving = useJob<Solutions>(JSON.stringify([field, pairs, goal]));
  const { chains = 0, score = 0, nuisance = 0, panels = [] } = game.value ?? {};
  const links = game.error ? [] : (game.value?.links ?? []);
  const playback = usePlayback(panels.length);
  const solutions = solving.result?.value;
  const [paintedOver, setPaintedOver] = useState<typeof state>();
  const ownPairs = game.value?.pairs.join(",") ?? "";
  const isPuzzle = Boolean(ownPairs && game.value?.goal) && !game.error;

  function change(next: Partial<typeof state>, plays = false) {
    playback.go(0, plays);
    setPaintedOver(undefined);
    // On a phone the board is a screen away.
    if (plays) document.querySelector(".stage")?.scrollIntoView({ block: "nearest" });
    update(next);
  }
  // A link brings its own puzzle, and painted rows keep it.
  const setField = (field: string) =>
    change(field.includes("://") ? { field, pairs: "", goal: "", moves: "" } : { field });

  function paint(rows: string[]) {
    const field = rows.join("/").replace(/^(\.+\/)+/, "");
    change({ field, pairs: ownPairs, goal: game.value?.goal ?? "", moves: "" });
    setPaintedOver(/\.(com|jp|net)\//.test(state.field) || moves ? state : paintedOver);
    return field;
  }

  function solve() {
    solving.start(async (engine, onProgress) => {
      const result = await engine.call("puyo_solve", { field, pairs, goal, moves }, { onProgress });
      const [first] = result?.value?.moves ?? [];
      if (first) change({ moves: first }, true);
      return result;
    });
  }

  return (
    <div class="columns">
      <Stage game={game} playback={playback} hasHiddenRow text={field} onPaint={paint} />
      <div class="side">
        <Card title="Field">
          <Figures
            figures={[
              ["Chain", chains],
              ["Points", score],
              ["Nuisance", nuisance],
            ]}
          />
          {game.value?.all_clear && <Notice kind="success" text="All clear" />}
          <TextField
            label="Rows or link"
            rows={2}
            value={field}
            onChange={setField}
            error={messageAt(game.error, "field")}
            help="Paste a link from puyop, ips or Puyo Nexus."
          />
          <Notice kind="error" text={messageAt(game.error)} />
          {paintedOver && (
            <Notice kind="note" text="Painting replaced the link or the moves.">
              <Button onClick={() => change(paintedOver)}>Undo</Button>
            </Notice>
          )}
          <Notes notes={game.error ? [] : game.value?.notes} />
          <div class="row small">
            <span>Try</span>
            {PUYO_EXAMPLES.map(([name, field]) => (
              <Button key={name} onClick={() => change({ field, pairs: "", goal: "", moves: "" })}>
                {name}
              </Button>
            ))}
          </div>
          <div class="row small">
            {links.length > 0 && <span>Link</span>}
            {links.map(([site, link]) => (
              <CopyButton key={site} label={site} text={link} />
            ))}
          </div>
        </Card>
        <Card title="Puzzle" tools={game.value && <Pairs game={game.value} />}>
          <div class="row even">
            <TextField
              label="Pairs"
              value={pairs}
              placeholder={ownPairs || "such as BR,GR"}
              onChange={(pairs) => change({ pairs, moves: "" })}
              error={messageAt(game.error, "pairs")}
            />
            <TextField
              label="Goal"
              value={goal}
              placeholder={game.value?.goal ?? "such as chain=3"}
              onChange={(goal) => change({ goal })}
              error={messageAt(game.error, "goal")}
            />
          </div>
          <p class="about">
            {!goal && game.value?.goal && (
              <>
                The link’s goal is <code>{game.value.goal}</code>.{" "}
              </>
            )}
            A goal is <code>clear</code>, or one of <code>chain</code>, <code>colors</code>,{" "}
            <code>count</code>, <code>places</code>, <code>connection</code>,{" "}
            <code>total-colors</code> and <code>total-count</code> with a number:{" "}
            <code>count:R=8+</code> pops at least eight red at once.
          </p>
          <TextField
            label="Moves"
            value={moves}
            placeholder="such as 3S2N"
            onChange={(moves) => change({ moves })}
            error={messageAt(game.error, "moves")}
            help="A column, then N, S or the child’s column, for each pair."
          />
          <div class="row">
            <Button kind="primary" disabled={!isPuzzle} onClick={solve}>
              Solve
            </Button>
            {!isPuzzle && <span class="about">Give pairs and a goal, or try a puzzle.</span>}
          </div>
          {solving.progress && <Busy progress={solving.progress} onCancel={solving.cancel} />}
          <Notice kind="error" text={solving.result?.error?.message} />
          {solutions && (
            <>
              <Notice
                kind={solutions.moves.length > 0 ? "success" : "note"}
                text={summary(solutions)}
              />
              <Radios
                label="Solutions"
                look="chips"
                value={moves}
                onChange={(moves) => change({ moves }, true)}
                choices={solutions.moves.map((moves) => [moves, moves])}
              />
            </>
          )}
        </Card>
      </div>
    </div>
  );
}
