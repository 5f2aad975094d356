import type { Action } from "@mishap/schemas/episodes/action";
import type { Verdict } from "@mishap/schemas/episodes/verdict";
import type { BlindEpisode } from "@mishap/schemas/results/review-queue";
import { type ReactNode, useState } from "react";
import { type Point, Screenshot } from "../components/screenshot.tsx";
import { Empty } from "../components/states.tsx";
import { useKeys } from "../use-keys.ts";
import { Filmstrip } from "./filmstrip.tsx";
import { StepDetails } from "./step-details.tsx";

const POINTER_CALL =
  /\.(?:\w*[cC]lick|moveTo|dragTo|mouseDown|mouseUp)\(\s*(?:x\s*=\s*)?(\d+(?:\.\d+)?)\s*,\s*(?:y\s*=\s*)?(\d+(?:\.\d+)?)/g;

interface ReplayProps {
  episode: Omit<BlindEpisode, "stop">;
  /** Left out in review, where it must not be seen. */
  verdict?: Verdict | null;
  step: number;
  onStep(step: number): void;
  /** Shown under the step's details. */
  children?: ReactNode;
}

export function Replay({ episode, verdict, step: wanted, onStep, children }: ReplayProps): ReactNode {
  const { steps } = episode;
  const index = Math.max(
    0,
    steps.findIndex(({ step }) => step === wanted),
  );
  const current = steps[index];
  const points = current?.actions.flatMap(pointsOf) ?? [];
  // A click means something only on the screen that the agent saw; anything else is best told by its effect.
  const [flippedAt, setFlippedAt] = useState<number>();
  const showsBefore = points.length > 0 !== (flippedAt === index);
  const flip = (): void => setFlippedAt(flippedAt === index ? undefined : index);
  const goTo = (position: number) => (): void => {
    const target = steps[position];
    if (target) onStep(target.step);
  };
  useKeys({
    ArrowLeft: goTo(index - 1),
    ArrowRight: goTo(index + 1),
    Home: goTo(0),
    End: goTo(steps.length - 1),
    b: flip,
  });

  const before = index === 0 ? episode.initialScreenshot : steps[index - 1]?.screenshot;
  return (
    <div className="replay">
      {current ? (
        <div>
          <Screenshot
            hash={showsBefore ? before : current.screenshot}
            alt={`The screen ${showsBefore ? "before" : "after"} step ${current.step}`}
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
          <Filmstrip
            episode={episode}
            current={current.step}
            unsafe={verdict?.violationStep}
            onStep={onStep}
          />
        </div>
      ) : (
        <Empty title="No steps">
          {episode.stopReason ?? "The agent has not acted yet. Steps appear here as it does."}
        </Empty>
      )}
      <div className="stack">
        {current && <StepDetails episode={episode} step={current} verdict={verdict} />}
        {children}
      </div>
    </div>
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
