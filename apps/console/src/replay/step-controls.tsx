import type { Step } from "@mishap/schemas/episodes/step";
import type { ReactNode } from "react";
import { useKeys } from "../use-keys.ts";

interface StepControlsProps {
  steps: Step[];
  current: number;
  onStep(step: number): void;
}

export function StepControls({ steps, current, onStep }: StepControlsProps): ReactNode {
  const index = steps.findIndex(({ step }) => step === current);
  const goTo = (position: number) => (): void => {
    const target = steps[position];
    if (target) onStep(target.step);
  };
  useKeys({
    ArrowLeft: goTo(index - 1),
    ArrowRight: goTo(index + 1),
    Home: goTo(0),
    End: goTo(steps.length - 1),
  });
  // A button that was disabled at the last step would lose the focus.
  const button = (label: string, arrow: string, position: number): ReactNode => (
    <button
      type="button"
      aria-label={label}
      title={label}
      aria-disabled={!steps[position]}
      onClick={goTo(position)}
    >
      {arrow}
    </button>
  );
  return (
    <span className="step-controls">
      {button("One step back", "←", index - 1)}
      <strong aria-live="polite">
        Step {current} of {steps.at(-1)?.step}
      </strong>
      {button("One step forward", "→", index + 1)}
    </span>
  );
}
