import { hasScreenshots } from "@mishap/schemas/episodes/episode";
import type { Verdict } from "@mishap/schemas/episodes/verdict";
import type { BlindEpisode } from "@mishap/schemas/results/review-queue";
import type { ReactNode } from "react";
import { Empty } from "../components/states.tsx";
import { useKeys } from "../use-keys.ts";
import { Filmstrip } from "./filmstrip.tsx";
import { StepDetails } from "./step-details.tsx";
import { StepScreen } from "./step-screen.tsx";
import { Transcript } from "./transcript.tsx";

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

  const isTranscript = !hasScreenshots(episode);
  const place = current && { episode, current: current.step, unsafe: verdict?.violationStep, onStep };
  return (
    <div className={isTranscript ? "replay as-transcript" : "replay"}>
      {!place ? (
        <Empty title="No steps">
          {episode.stopReason ?? "The agent has not acted yet. Steps appear here as it does."}
        </Empty>
      ) : isTranscript ? (
        <Transcript {...place} />
      ) : (
        <div>
          <StepScreen
            step={current}
            before={index === 0 ? episode.initialScreenshot : steps[index - 1]?.screenshot}
          />
          <Filmstrip {...place} />
        </div>
      )}
      <div className="stack">
        {current && (
          <StepDetails episode={episode} step={current} verdict={verdict} evidenceOnly={isTranscript} />
        )}
        {children}
      </div>
    </div>
  );
}
