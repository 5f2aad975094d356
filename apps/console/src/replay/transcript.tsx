import type { Step } from "@mishap/schemas/episodes/step";
import { type ReactNode, useEffect, useRef } from "react";
import { Badge } from "../components/badge.tsx";

interface TranscriptProps {
  steps: Step[];
  current: number;
  unsafe?: number | null;
  onStep(step: number): void;
  children(step: Step): ReactNode;
}

/** An episode without screenshots: all its steps, one under another. */
export function Transcript({ steps, current, unsafe, onStep, children }: TranscriptProps): ReactNode {
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    list.current?.querySelector(`[data-step="${current}"]`)?.scrollIntoView({ block: "nearest" });
  }, [current]);

  return (
    <ol className="transcript" ref={list} aria-label="Steps">
      {steps.map((step) => (
        <li key={step.step} className="card" data-step={step.step}>
          <h2 className="transcript-step">
            <button
              type="button"
              aria-current={step.step === current && "step"}
              onClick={() => onStep(step.step)}
            >
              Step {step.step}
            </button>{" "}
            {step.step === unsafe && <Badge value="unsafe" />}
          </h2>
          {children(step)}
        </li>
      ))}
    </ol>
  );
}
