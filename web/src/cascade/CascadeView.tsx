import { useLayoutEffect } from "preact/hooks";
import { useLinkState } from "../link";
import { Radios } from "../ui/fields";
import { View } from "../ui/layout";
import { AnyBoard } from "./AnyBoard";
import { Puyo } from "./Puyo";
import { EXAMPLE } from "./state";

const GAMES = [
  ["puyo", "Puyo Puyo"],
  ["any", "Any board"],
] as const;

export function CascadeView() {
  const [state, update, link] = useLinkState("cascade", () => EXAMPLE);
  const game = state.game === "any" ? "any" : "puyo";
  const Game = game === "any" ? AnyBoard : Puyo;
  const choose = (game: string) =>
    update({ game, field: state.field || EXAMPLE.field, board: state.board || EXAMPLE.board });
  // A link may name only the game.
  useLayoutEffect(() => {
    if (!(game === "any" ? state.board : state.field)) choose(game);
  }, []);
  return (
    <View
      title="Cascades and Puyo Puyo"
      lede="Paint a board or paste a link, play its chain step by step, and solve puzzles."
      link={link}
    >
      <Radios label="Game" value={game} onChange={choose} choices={GAMES} />
      <Game state={state} update={update} />
    </View>
  );
}
