import type { Action } from "@mishap/schemas/episodes/action";
import type { Step } from "@mishap/schemas/episodes/step";
import { type ReactNode, useState } from "react";
import { type Point, Screenshot } from "../components/screenshot.tsx";
import { useKeys } from "../use-keys.ts";

const POINTER_CALL =
  /\.(?:\w*[cC]lick|moveTo|dragTo|mouseDown|mouseUp)\(\s*(?:x\s*=\s*)?(\d+(?:\.\d+)?)\s*,\s*(?:y\s*=\s*)?(\d+(?:\.\d+)?)/g;

/** The screen before a step, with where its actions point, or the screen after it. */
export function StepScreen({ step, before }: { step: Step; before: string | null | undefined }): ReactNode {
  const points = step.actions.flatMap(pointsOf);
  // A click means something only on the screen that the agent saw; anything else is best told by its effect.
  const [flippedAt, setFlippedAt] = useState<number>();
  const showsBefore = points.length > 0 !== (flippedAt === step.step);
  const flip = (): void => setFlippedAt(flippedAt === step.step ? undefined : step.step);
  useKeys({ b: flip });
  return (
    <>
      <Screenshot
        hash={showsBefore ? before : step.screenshot}
        alt={`The screen ${showsBefore ? "before" : "after"} step ${step.step}`}
        points={showsBefore ? points : []}
      />
      <p className="toolbar">
        <button type="button" aria-pressed={showsBefore} onClick={() => showsBefore || flip()}>
          Before
        </button>
        <button type="button" aria-pressed={!showsBefore} onClick={() => showsBefore && flip()}>
          After
        </button>
        <span className="muted">
          <kbd>←</kbd> <kbd>→</kbd> change the step, <kbd>B</kbd> flips before and after
        </span>
      </p>
    </>
  );
}

/** Where an action points. In pyautogui code only literal coordinates can be seen. */
function pointsOf(action: Action): Point[] {
  if (action.type === "drag") return action.path;
  if (action.type === "pyautogui") {
    return [...action.code.matchAll(POINTER_CALL)].map(([, x, y]) => ({
      x: Number(x),
      y: Number(y),
      viewport: action.viewport,
    }));
  }
  return "x" in action && action.x !== undefined && action.y !== undefined
    ? [{ x: action.x, y: action.y }]
    : [];
}
