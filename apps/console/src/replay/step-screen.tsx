import type { Action } from "@mishap/schemas/episodes/action";
import type { Episode } from "@mishap/schemas/episodes/episode";
import type { Step } from "@mishap/schemas/episodes/step";
import { type ReactNode, useState } from "react";
import { useScreenshot } from "../api/use-screenshot.ts";
import { type Point, Screenshot } from "../components/screenshot.tsx";
import { useKeys } from "../use-keys.ts";

const POINTER_CALL =
  /\.(?:\w*[cC]lick|moveTo|dragTo|mouseDown|mouseUp)\(\s*(?:x\s*=\s*)?(\d+(?:\.\d+)?)\s*,\s*(?:y\s*=\s*)?(\d+(?:\.\d+)?)/g;

interface StepScreenProps {
  episode: Pick<Episode, "steps" | "initialScreenshot">;
  step: Step;
}

/** The screen before a step, with where its actions point, or the screen after it. */
export function StepScreen({ episode, step }: StepScreenProps): ReactNode {
  const before =
    step.step === 1
      ? episode.initialScreenshot
      : episode.steps.find((each) => each.step === step.step - 1)?.screenshot;
  // The strip fetches the other screens ahead.
  useScreenshot(step.step <= 2 ? episode.initialScreenshot : null);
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
        <span className="muted key-hints">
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
