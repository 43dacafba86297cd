// The judge's state. What the learner types also lasts in this browser, a draft for each problem
// and language. Any other code came with a link, and replaces no draft unless they say so.

import { useRef } from "preact/hooks";
import type { Language, Statement } from "#engine";
import { useLinkState } from "../link";
import { lasting } from "../storage";
import { FIRST_PROBLEM, FORMAT, OWN_FORMAT, REFERENCE, starter } from "./examples";

type Choice = Record<"problem" | "language", string>;
type Work = Record<"code" | keyof typeof FORMAT_WORK, string>;
export type State = Choice & Work & Record<"seconds" | "input", string>;

const FORMAT_WORK = { format: FORMAT, reference: REFERENCE, referenceLanguage: "javascript" };
/** Only a format line needs these, so no other link holds them. */
const NO_FORMAT = { format: "", reference: "", referenceLanguage: "" };

export const asLanguage = (name: string): Language => (name === "javascript" ? name : "python");

/** What this tab wrote, since storage may be full, or changed by another tab. */
const written = new Map<string, string>();
const kept = (key: string) => written.get(key) ?? lasting.get(key);

function keep(key: string, value: string): void {
  written.set(key, value);
  lasting.set(key, value);
}

const keyOf = (part: string, { problem, language }: Choice) =>
  part === "code" ? `draft:${problem}:${asLanguage(language)}` : part;

function startingWork({ problem, language }: Choice, statements: Statement[]): Work {
  const statement = statements.find(({ id }) => id === problem);
  const code = starter(problem, asLanguage(language), statement);
  return { code, ...(problem === OWN_FORMAT ? FORMAT_WORK : NO_FORMAT) };
}

const partsOf = ({ problem }: Choice) =>
  ["code", ...(problem === OWN_FORMAT ? Object.keys(FORMAT_WORK) : [])] as (keyof Work)[];

function ownWork(choice: Choice, statements: Statement[]): Work {
  const work = startingWork(choice, statements);
  for (const part of partsOf(choice)) work[part] = kept(keyOf(part, choice)) ?? work[part];
  return work;
}

function save(state: State): void {
  for (const part of partsOf(state)) keep(keyOf(part, state), state[part]);
  keep("problem", state.problem);
  keep("language", state.language);
}

function lastState(): State {
  const choice = {
    problem: kept("problem") ?? FIRST_PROBLEM,
    language: kept("language") ?? "python",
  };
  return { ...choice, ...ownWork(choice, []), seconds: "", input: "" };
}

export function useJudgeState(statements: Statement[] = []) {
  const [linked, update, link] = useLinkState("judge", lastState);
  const state = { ...linked, problem: linked.problem || FIRST_PROBLEM };
  const own = ownWork(state, statements);
  // What a link leaves out is the learner's own, but what they delete stays deleted.
  const edited = useRef(new Set<string>());
  for (const part of partsOf(state)) if (!edited.current.has(part)) state[part] ||= own[part];
  const differ = (a: Work, b: Work) => partsOf(state).some((part) => a[part] !== b[part]);
  const start = startingWork(state, statements);
  const isFromLink = differ(state, own);
  /** The code as it was last opened or run. */
  const settled = useRef(state.code);

  function change(changes: Partial<State>) {
    for (const part of Object.keys(changes)) edited.current.add(part);
    const isEdit = partsOf(state).some((part) => part in changes);
    if (isEdit && (!isFromLink || !differ(own, start))) save({ ...state, ...changes });
    update(changes);
  }

  /** A link's code comes along, and so does code that was pasted before the choice was made. */
  function choose(choice: Partial<Choice>) {
    const chosen = { ...state, ...choice };
    const work = ownWork(chosen, statements);
    const isPasted = state.code !== settled.current && state.code !== start.code;
    const isUnused = work.code === startingWork(chosen, statements).code;
    const code = isFromLink || (isPasted && isUnused) ? state.code : work.code;
    const next = { ...chosen, ...(choice.problem && { ...work, input: "" }), code };
    if (code === work.code) settled.current = code;
    if (!isFromLink) save(next);
    update(next);
  }

  return {
    state,
    change,
    choose,
    link,
    starter: start.code,
    isFromLink,
    /** Puts back what the learner had before the link. */
    restore: () => update(own),
    adopt() {
      save(state);
      update({});
    },
    /** Code that has been run belongs to its problem and language. */
    settle() {
      settled.current = state.code;
    },
  };
}
