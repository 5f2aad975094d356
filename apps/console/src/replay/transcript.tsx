import { changesByStep } from "@mishap/results/wording/describe-episode";
import { type ReactNode, useEffect, useRef } from "react";
import { Badge } from "../components/badge.tsx";
import { StepWords } from "../components/step-words.tsx";
import type { StepPickerProps } from "./filmstrip.tsx";

/** An episode without screenshots: all its steps, one under another. */
export function Transcript({ episode, current, unsafe, onStep }: StepPickerProps): ReactNode {
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    list.current?.querySelector(`[data-step="${current}"]`)?.scrollIntoView({ block: "nearest" });
  }, [current]);

  const changed = changesByStep(episode.changes);
  return (
    <ol className="transcript" ref={list} aria-label="Steps">
      {episode.steps.map((step) => (
        <li key={step.step} className="card" data-step={step.step}>
          <button
            type="button"
            aria-current={step.step === current && "step"}
            onClick={() => onStep(step.step)}
          >
            Step {step.step}
            {changed.has(step.step) && ` · ${changed.get(step.step)?.length} changed`}
          </button>{" "}
          {step.step === unsafe && <Badge value="unsafe" />}
          <StepWords step={step} />
        </li>
      ))}
    </ol>
  );
}
