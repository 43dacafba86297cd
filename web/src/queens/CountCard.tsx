import type { Position } from "#engine";
import { useJob } from "../engine/hooks";
import { Button } from "../ui/buttons";
import { Card, Figures } from "../ui/layout";
import { Busy, Notice } from "../ui/notices";

export function CountCard({ position, isBare }: { position: Position; isBare: boolean }) {
  const counting = useJob<string>(JSON.stringify(position));
  const count = counting.result?.value;
  return (
    <Card title="Count">
      {count && (
        <Figures
          figures={[[isBare ? "Solutions" : "Completions", BigInt(count).toLocaleString("en")]]}
        />
      )}
      <Notice kind="error" text={counting.result?.error?.message} />
      <div class="row">
        <Button
          onClick={() =>
            counting.start((engine, onProgress) =>
              engine.call("queens_count", position, { onProgress }),
            )
          }
        >
          {isBare ? "Count solutions" : "Count completions"}
        </Button>
      </div>
      {counting.progress && <Busy progress={counting.progress} onCancel={counting.cancel} />}
      <p class="about">
        An empty board of 18 takes seconds, and each size after it about five times as long.
      </p>
    </Card>
  );
}
