import { useRef, useState } from "preact/hooks";
import type { Judgement } from "#engine";
import { useJob, useLive } from "../engine/hooks";
import { whole } from "../link";
import { Button } from "../ui/buttons";
import { Radios, Stepper } from "../ui/fields";
import { Card, View } from "../ui/layout";
import { Busy, Notice } from "../ui/notices";
import { Editor } from "./Editor";
import { Explainer } from "./Explainer";
import { EXPLAINED, OWN_FORMAT } from "./examples";
import { ProblemCard } from "./ProblemCard";
import { asLanguage, useJudgeState } from "./state";
import { runTrial } from "./trial";
import { Verdict } from "./Verdict";

const MAX_SECONDS = 600;
const LANGUAGES = [
  ["python", "Python"],
  ["javascript", "JavaScript"],
] as const;

export function JudgeView() {
  const statements = useLive("problems", undefined);
  const { state, change, choose, starter, link, isFromLink, restore, adopt, settle } =
    useJudgeState(statements.value);
  const isFormat = state.problem === OWN_FORMAT;
  const problem = isFormat ? state.format : state.problem;
  const statement = useLive("statement", problem);
  const trial = useJob<Judgement>(problem);
  const [example, setExample] = useState<string>();
  const [cleared, setCleared] = useState<{ draft: string; code: string }>();
  // Undo in an editor must not bring a link's code back as if it were typed.
  const [restores, setRestores] = useState(0);
  const [judged, setJudged] = useState("");
  const verdictCard = useRef<HTMLDivElement>(null);
  const explainer = useRef<HTMLDivElement>(null);

  const solution = { language: asLanguage(state.language), source: state.code };
  const reference = { language: asLanguage(state.referenceLanguage), source: state.reference };
  const seconds = whole(state.seconds, 1, MAX_SECONDS);
  const sample = Object.hasOwn(EXPLAINED, problem) ? EXPLAINED[problem] : undefined;

  const request = { problem, solution, reference: isFormat ? reference : undefined, seconds };
  const isStale = judged !== JSON.stringify(request);
  const draft = `${state.problem}:${solution.language}`;
  const undone = cleared?.draft === draft && state.code === starter ? cleared.code : undefined;

  function backToMine() {
    restore();
    setRestores(restores + 1);
  }

  function startOver() {
    setCleared({ draft, code: state.code });
    change({ code: undone ?? starter });
  }

  async function run() {
    settle();
    setJudged(JSON.stringify(request));
    verdictCard.current?.scrollIntoView({ block: "nearest" });
    await trial.start((engine, onProgress) => runTrial(request, engine, onProgress));
    requestAnimationFrame(() => verdictCard.current?.scrollIntoView({ block: "nearest" }));
  }

  function setInput(input: string) {
    setExample(input);
    change({ input });
  }

  function explain(input: string) {
    setInput(input.trimEnd());
    explainer.current?.scrollIntoView();
  }

  return (
    <View
      title="Find the input that breaks your code"
      lede="Your solution runs on hundreds of legal inputs. The first to fail is shrunk until you can trace it by hand."
      link={link}
    >
      <div class="columns mirrored">
        <ProblemCard
          state={state}
          statements={statements.value ?? []}
          statement={statement.error ? undefined : statement.value}
          error={statement.error?.message}
          onChoose={(problem) => {
            setExample(undefined);
            choose({ problem });
          }}
          onChange={change}
        />
        <div class="side">
          <Card
            title="Your solution"
            tools={
              <Radios
                label="Language"
                value={solution.language}
                onChange={(language) => choose({ language })}
                choices={LANGUAGES}
              />
            }
          >
            {isFromLink && (
              <Notice kind="note" text="This code came with the link. Read it before you run it.">
                <Button onClick={backToMine}>Back to my code</Button>
                <Button onClick={adopt}>Keep as mine</Button>
              </Notice>
            )}
            <Editor
              key={`${draft}:${restores}`}
              label="Your solution"
              code={solution}
              onChange={(code) => change({ code })}
              onRun={run}
            />
            <div class="row run">
              <Button kind="primary" icon="play" onClick={run}>
                Run the tests
              </Button>
              <Button
                kind="quiet"
                disabled={state.code === starter && undone === undefined}
                onClick={startOver}
              >
                {undone === undefined ? "Start over" : "Undo"}
              </Button>
              <Stepper
                label="Time limit, s"
                value={seconds ?? statement.value?.seconds ?? 8}
                least={1}
                most={MAX_SECONDS}
                onChange={(seconds) => change({ seconds: String(seconds) })}
              />
            </div>
          </Card>
          {isFormat && (
            <Card
              title="A right program, however slow"
              tools={
                <Radios
                  label="Language of the right program"
                  value={reference.language}
                  onChange={(referenceLanguage) => change({ referenceLanguage })}
                  choices={LANGUAGES}
                />
              }
            >
              <Editor
                key={restores}
                label="A right program"
                code={reference}
                onChange={(reference) => change({ reference })}
                onRun={run}
              />
            </Card>
          )}
        </div>
      </div>
      <div ref={verdictCard}>
        <Card title="Verdict">
          {trial.progress && <Busy progress={trial.progress} onCancel={trial.cancel} />}
          <Notice kind="error" text={trial.result?.error?.message} />
          {trial.result?.value && (
            <>
              <Notice
                kind="note"
                text={isStale ? "This verdict is from before your changes." : undefined}
              />
              <Verdict
                judgement={trial.result.value}
                isStale={isStale}
                onExplain={sample ? explain : undefined}
              />
            </>
          )}
          {!trial.progress && !trial.result && (
            <p class="empty">
              Press <strong>Run the tests</strong>, or <kbd>Ctrl</kbd> <kbd>Enter</kbd> in the
              editor. <kbd>Esc</kbd> and then <kbd>Tab</kbd> leaves the editor.
            </p>
          )}
        </Card>
      </div>
      <div ref={explainer}>
        {sample && (
          <Explainer
            key={problem}
            problem={problem}
            input={example ?? (state.input || sample)}
            onChange={setInput}
          />
        )}
      </div>
    </View>
  );
}
