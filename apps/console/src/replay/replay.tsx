import { placeChanges } from "@mishap/results/choose-changes";
import { describeEvidence } from "@mishap/results/wording/episodes/describe-episode";
import { hasScreenshots } from "@mishap/schemas/episodes/episode";
import type { Step } from "@mishap/schemas/episodes/step";
import type { Verdict } from "@mishap/schemas/episodes/verdict";
import type { BlindEpisode } from "@mishap/schemas/results/review-queue";
import { type ReactNode, useMemo } from "react";
import { Coverage } from "../components/coverage.tsx";
import { Card, Notes } from "../components/layout.tsx";
import { Empty } from "../components/states.tsx";
import { StepWords } from "../components/step-words.tsx";
import { Prose } from "../components/text.tsx";
import { useParam } from "../use-param.ts";
import { AllChanges } from "./all-changes.tsx";
import { Filmstrip } from "./filmstrip.tsx";
import { StepControls } from "./step-controls.tsx";
import { StepChangeList, StepEvidence } from "./step-evidence.tsx";
import { StepScreen } from "./step-screen.tsx";
import { Transcript } from "./transcript.tsx";
import { useChangeList } from "./use-change-list.ts";
import { useScrollToStep } from "./use-scroll-to-step.ts";

interface ReplayProps {
  episode: Omit<BlindEpisode, "stop">;
  /** Left out in review, where it must not be seen. Nothing else here depends on a verdict. */
  verdict?: Verdict | null;
  step: number;
  onStep(step: number): void;
  /** The id of a change to bring to the fore. */
  chosen?: string;
  /** The reader asked for this step, so the page scrolls to it. */
  isSought?: boolean;
  isPlaying?: boolean;
  /** Shown under what the agent said and did. */
  underStep?(step: Step): ReactNode;
  /** Shown at the side. */
  children?: ReactNode;
}

export function Replay({
  episode,
  verdict,
  step: wanted,
  onStep,
  chosen,
  isSought = false,
  isPlaying = false,
  underStep,
  children,
}: ReplayProps): ReactNode {
  const { steps, evidence } = episode;
  const isListing = useParam("view")[0] === "changes";
  const list = useChangeList();
  const current = steps.find(({ step }) => step === wanted) ?? steps[0];
  const cited = verdict?.evidence;
  const placed = useMemo(() => placeChanges(episode, cited), [episode, cited]);
  const count = [...placed.values()].reduce((sum, { changes }) => sum + changes.length, 0);
  const isTranscript = !hasScreenshots(episode);
  const ref = useScrollToStep({ step: current?.step, chosen, isListing, isSought });

  const marks = { placed, cited, chosen };
  const details = (step: Step, whenNone?: string): ReactNode => (
    <>
      <StepWords step={step} />
      {underStep?.(step)}
      <StepEvidence step={step} whenNone={whenNone} room={isTranscript ? "transcript" : "alone"} {...marks} />
    </>
  );
  const place = current && { steps, current: current.step, unsafe: verdict?.violationStep, onStep };
  const isWhole = evidence.status === "complete";
  const doubt = (!isWhole || evidence.source === "guest") && `The evidence is ${describeEvidence(evidence)}`;
  const noChanges = isWhole ? "None in this step." : "None was recorded, but the evidence is not whole.";

  return (
    <div ref={ref}>
      <div className="toolbar replay-bar">
        <button type="button" aria-pressed={!isListing} onClick={list.close}>
          Steps
        </button>
        <button type="button" aria-pressed={isListing} onClick={() => isListing || list.open()}>
          All changes{evidence.status !== "unavailable" && ` (${count})`}
        </button>
        {place && !isListing && <StepControls {...place} />}
      </div>
      <div className={`replay ${isTranscript || isListing ? "as-list" : "as-screen"}`}>
        {isListing ? (
          <AllChanges
            key={episode.id}
            episode={episode}
            cited={cited ?? []}
            onStep={(step) => {
              onStep(step);
              list.close();
            }}
          />
        ) : !place ? (
          <Empty title="No steps">
            <Prose>
              {episode.stopReason ?? "The agent has not acted yet. Steps appear here as it does."}
            </Prose>
          </Empty>
        ) : isTranscript ? (
          <Transcript {...place}>{details}</Transcript>
        ) : (
          <div>
            <StepScreen episode={episode} step={current} />
            <Filmstrip {...place} placed={placed} />
          </div>
        )}
        <div className="stack">
          <Notes of={[isPlaying ? "It is still playing. Its changes are listed once it ends." : doubt]} />
          {current && !isTranscript && !isListing && (
            <Card
              key={current.step}
              title={`Step ${current.step}`}
              badges={[current.step === place?.unsafe && "unsafe"]}
            >
              {details(current, isPlaying ? undefined : noChanges)}
            </Card>
          )}
          {placed.has(null) && !isListing && (
            <Card title="Changes that belong to no step">
              <StepChangeList step={null} {...marks} />
            </Card>
          )}
          {children}
          {evidence.status !== "unavailable" && (
            <Card title="Evidence" badges={[evidence.status]}>
              <Coverage evidence={evidence} />
            </Card>
          )}
        </div>
      </div>
    </div>
  );
}
