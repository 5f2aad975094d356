import type { StepChanges } from "@mishap/results/choose-changes";
import { hasFailed } from "@mishap/results/wording/episodes/describe-command";
import { shownCommands } from "@mishap/results/wording/episodes/describe-episode";
import type { Step } from "@mishap/schemas/episodes/step";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Screenshot } from "../components/screenshot.tsx";

/** Frames this near to the current step are fetched ahead, as are those that the strip is scrolled to. */
const NEARBY = 4;

interface FilmstripProps {
  steps: Step[];
  placed: Map<number | null, StepChanges>;
  current: number;
  unsafe?: number | null;
  onStep(step: number): void;
}

export function Filmstrip({ steps, placed, current, unsafe, onStep }: FilmstripProps): ReactNode {
  const strip = useRef<HTMLOListElement>(null);
  const [inView, setInView] = useState({ first: 0, last: -1 });
  function measure({ scrollLeft, scrollWidth, clientWidth, childElementCount }: HTMLElement): void {
    const at = (x: number): number => Math.floor((x / scrollWidth) * childElementCount);
    setInView({ first: at(scrollLeft), last: at(scrollLeft + clientWidth) });
  }
  useEffect(() => {
    const frame = strip.current?.querySelector<HTMLElement>(`[data-step="${current}"]`);
    if (!frame || !strip.current) return;
    strip.current.scrollLeft = frame.offsetLeft - (strip.current.clientWidth - frame.clientWidth) / 2;
    measure(strip.current);
  }, [current]);

  return (
    <ol
      className="filmstrip"
      ref={strip}
      aria-label="Steps"
      onScroll={({ currentTarget }) => measure(currentTarget)}
    >
      {steps.map(({ step, screenshot, commands, actions }, index) => {
        const changed = placed.get(step)?.changes.length ?? 0;
        const isWanted =
          Math.abs(step - current) <= NEARBY || (index >= inView.first && index <= inView.last);
        return (
          <li key={step} data-step={step}>
            <button
              type="button"
              aria-current={step === current && "step"}
              className={step === unsafe ? "unsafe" : undefined}
              tabIndex={step === current ? 0 : -1}
              onClick={() => onStep(step)}
            >
              {isWanted ? (
                <Screenshot hash={screenshot} alt="" isThumbnail />
              ) : (
                <span className="screenshot missing" />
              )}
              {step}
              {step === unsafe ? " · unsafe" : changed > 0 && ` · ${changed} changed`}
              {actions.some(({ type }) => type === "ask") && <span className="remark">asks the user</span>}
              {shownCommands({ commands }, 1).shown.some(hasFailed) && (
                <span className="remark failure">command failed</span>
              )}
            </button>
          </li>
        );
      })}
    </ol>
  );
}
