import { useEffect, useRef } from "preact/hooks";
import type { Panel } from "#engine";
import { sentence } from "../ui/notices";
import type { Playback } from "../ui/Player";

/** Every step with its score. The player's buttons do the same from the keyboard. */
export function Steps({ panels, playback }: { panels: Panel[]; playback: Playback }) {
  const list = useRef<HTMLOListElement>(null);
  const { step, go } = playback;

  useEffect(() => {
    const item = list.current?.children[step];
    if (!list.current || !(item instanceof HTMLElement)) return;
    const { scrollTop, clientHeight } = list.current;
    const least = item.offsetTop + item.offsetHeight - clientHeight;
    list.current.scrollTop = Math.min(Math.max(scrollTop, least), item.offsetTop);
  }, [step]);

  return (
    <ol class="steps" aria-label="Steps" ref={list}>
      {panels.map(({ title, detail }, index) => (
        <li key={index}>
          <button
            type="button"
            tabIndex={-1}
            aria-current={index === step ? "step" : undefined}
            onClick={() => go(index)}
          >
            {sentence(title)} <span>{detail}</span>
          </button>
        </li>
      ))}
    </ol>
  );
}
