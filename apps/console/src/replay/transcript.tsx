import type { Step } from "@mishap/schemas/episodes/step";
import type { ReactNode } from "react";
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
  return (
    <ol className="transcript" aria-label="Steps">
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
