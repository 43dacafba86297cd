// A view's state is a few strings, kept in the address: `#queens?n=8&queens=0.3`.
// No server sees what follows the `#`.

import { useEffect, useState } from "preact/hooks";
import { thisTab } from "./storage";

/** Browsers refuse to rewrite the address many times a second. */
const ADDRESS_DELAY_MS = 350;
/** Marks an address that the page wrote. This tab's storage may be newer than it. */
const OWN = "gridwright";

export type Update<State> = (change: Partial<State> | ((now: State) => Partial<State>)) => void;

export const viewInAddress = () => location.hash.slice(1).split("?")[0];

function initial<State extends Record<string, string>>(view: string, defaults: State): State {
  const linked = location.hash.split("?").slice(1).join("?");
  const kept = thisTab.get(view);
  const given = new URLSearchParams(history.state === OWN ? (kept ?? linked) : linked || kept);
  if (given.size === 0) return defaults;
  return Object.fromEntries(
    Object.keys(defaults).map((key) => [key, given.get(key) ?? ""]),
  ) as State;
}

const queryOf = (state: Record<string, string>) =>
  new URLSearchParams(Object.entries(state).filter(([, value]) => value)).toString();

/** The state, a way to change it, and the link that restores the part of it that is `shared`. */
export function useLinkState<State extends Record<string, string>>(
  view: string,
  defaults: () => State,
  shared = (state: State) => state,
): [State, Update<State>, string] {
  const [example] = useState(defaults);
  const [state, setState] = useState(() => initial(view, example));
  const query = queryOf(state);
  const link = new URL(`#${view}?${queryOf(shared(state))}`, location.href).href;
  const isExample = state === example;

  useEffect(() => {
    if (isExample) return;
    thisTab.set(view, query);
    const { hash } = location;
    const timer = setTimeout(() => {
      // The user may just have left for another view.
      if (location.hash === hash) history.replaceState(OWN, "", link);
    }, ADDRESS_DELAY_MS);
    return () => clearTimeout(timer);
  }, [view, query, link, isExample]);

  const update: Update<State> = (change) =>
    setState((now) => ({ ...now, ...(typeof change === "function" ? change(now) : change) }));
  return [state, update, link];
}

/** A whole number within limits, or `undefined` for any other text. */
export function whole(text: string, least: number, most: number): number | undefined {
  const number = /^\s*\d+\s*$/.test(text) ? Number(text) : Number.NaN;
  return number >= least && number <= most ? number : undefined;
}
