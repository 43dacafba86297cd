// The judge's state. What the learner types also lasts in this browser, a draft for each problem
// and language. Opening a link changes no draft.

import { useState } from "preact/hooks";
import type { Language, Statement } from "#engine";
import { useLinkState } from "../link";
import { lasting } from "../storage";
import { FIRST_PROBLEM, FORMAT, OWN_FORMAT, REFERENCE, starter } from "./examples";

type Setting = "problem" | "language" | "code" | "seconds" | "input";
export type State = Record<Setting | keyof ReturnType<typeof formatState>, string>;

export const asLanguage = (name: string): Language => (name === "javascript" ? name : "python");

const draftKey = (problem: string, language: string) => `draft:${problem}:${asLanguage(language)}`;
const draftOf = ({ problem, language }: Pick<State, "problem" | "language">) =>
  lasting.get(draftKey(problem, language));

/** Only a format line needs these, so no other link holds them. */
const formatState = (isUsed: boolean) => ({
  format: isUsed ? (lasting.get("format") ?? FORMAT) : "",
  reference: isUsed ? (lasting.get("reference") ?? REFERENCE) : "",
  referenceLanguage: isUsed ? (lasting.get("referenceLanguage") ?? "javascript") : "",
});

function lastState(): State {
  const problem = lasting.get("problem") ?? FIRST_PROBLEM;
  const language = lasting.get("language") ?? "python";
  const code = draftOf({ problem, language }) ?? starter(problem, asLanguage(language));
  return {
    problem,
    language,
    code,
    seconds: "",
    input: "",
    ...formatState(problem === OWN_FORMAT),
  };
}

export function useJudgeState(statements: Statement[] = []) {
  const [state, update, link] = useLinkState("judge", lastState);
  const [opened, setOpened] = useState(() => ({ ...state, draft: draftOf(state) }));
  const starterOf = ({ problem, language }: State) =>
    starter(
      problem,
      asLanguage(language),
      statements.find(({ id }) => id === problem),
    );

  function change(changes: Partial<State>) {
    const { code, ...others } = changes;
    const next = { ...state, ...changes };
    for (const [key, value] of Object.entries(others)) lasting.set(key, value);
    if (code !== undefined) {
      lasting.set(draftKey(next.problem, next.language), code);
      lasting.set("problem", next.problem);
      lasting.set("language", next.language);
    }
    update(changes);
  }

  const forgetLink = () => setOpened({ ...opened, code: "", reference: "" });

  /** Code that was pasted before its problem or language was chosen comes along. */
  function choose(choice: Partial<Pick<State, "problem" | "language">>) {
    const next = { ...state, ...choice };
    const draft = draftOf(next);
    const isTyped = (code?: string, of = state) => code !== undefined && code !== starterOf(of);
    const carried = isTyped(state.code) ? state.code : starterOf(next);
    forgetLink();
    change({ ...choice, code: isTyped(draft, next) ? draft : carried });
    if (choice.problem) update({ input: "", ...formatState(choice.problem === OWN_FORMAT) });
  }

  const isStrange = (code: string, own: string) => code !== "" && code !== own;
  const [ownReference] = useState(() => formatState(true).reference);
  const { draft } = opened;
  return {
    state,
    change,
    choose,
    link,
    starter: starterOf(state),
    /** Whether the link brought code that is not the learner's own. */
    hasStrangeCode:
      isStrange(opened.code, draft ?? starterOf(opened)) ||
      isStrange(opened.reference, ownReference),
    /** Puts back what the learner had before the link. */
    restore() {
      forgetLink();
      change({
        code: draft ?? starterOf(state),
        ...(opened.reference && { reference: ownReference }),
      });
    },
  };
}
