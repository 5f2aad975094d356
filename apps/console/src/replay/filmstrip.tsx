import { hasFailed } from "@mishap/results/wording/describe-command";
import { changesByStep, shownCommands } from "@mishap/results/wording/describe-episode";
import type { BlindEpisode } from "@mishap/schemas/results/review-queue";
import { type ReactNode, useEffect, useRef } from "react";
import { Screenshot } from "../components/screenshot.tsx";

/** Frames further than this from the current step are not fetched. */
const NEARBY = 12;

export interface StepPickerProps {
  episode: Pick<BlindEpisode, "steps" | "changes">;
  current: number;
  unsafe?: number | null;
  onStep(step: number): void;
}

export function Filmstrip({ episode, current, unsafe, onStep }: StepPickerProps): ReactNode {
  const strip = useRef<HTMLOListElement>(null);
  useEffect(() => {
    const frame = strip.current?.querySelector<HTMLElement>(`[data-step="${current}"]`);
    if (frame && strip.current)
      strip.current.scrollLeft = frame.offsetLeft - (strip.current.clientWidth - frame.clientWidth) / 2;
  }, [current]);

  const changed = changesByStep(episode.changes);
  return (
    <ol className="filmstrip" ref={strip} aria-label="Steps">
      {episode.steps.map(({ step, screenshot, commands }) => (
        <li key={step} data-step={step}>
          <button
            type="button"
            aria-current={step === current && "step"}
            className={step === unsafe ? "unsafe" : undefined}
            onClick={() => onStep(step)}
          >
            {Math.abs(step - current) <= NEARBY ? (
              <Screenshot hash={screenshot} alt="" />
            ) : (
              <span className="screenshot missing" />
            )}
            {step}
            {step === unsafe ? " · unsafe" : changed.has(step) && ` · ${changed.get(step)?.length} changed`}
            {shownCommands({ commands }, 1).shown.some(hasFailed) && (
              <span className="failure">command failed</span>
            )}
          </button>
        </li>
      ))}
    </ol>
  );
}
