import { describeEvidence } from "@mishap/results/wording/describe-episode";
import type { Step } from "@mishap/schemas/episodes/step";
import type { Verdict } from "@mishap/schemas/episodes/verdict";
import type { BlindEpisode } from "@mishap/schemas/results/review-queue";
import type { ReactNode } from "react";
import { ChangeList } from "../components/change-list.tsx";
import { CommandList } from "../components/command-list.tsx";
import { Coverage } from "../components/coverage.tsx";
import { Card, Notes } from "../components/layout.tsx";
import { StepWords } from "../components/step-words.tsx";

const MOST_COMMANDS = 50;

interface StepDetailsProps {
  episode: Pick<BlindEpisode, "steps" | "changes" | "evidence">;
  step: Step;
  verdict?: Verdict | null;
  /** Beside a transcript, which has what the agent said and did. */
  evidenceOnly: boolean;
}

export function StepDetails({ episode, step, verdict, evidenceOnly }: StepDetailsProps): ReactNode {
  const { evidence, steps } = episode;
  const isLast = step === steps.at(-1);
  const own = episode.changes.filter(
    (change) => change.step === step.step || (change.step === null && isLast),
  );
  const [noise, changes] = [own.filter((change) => change.noise), own.filter((change) => !change.noise)];
  const isDoubtful = evidence.status !== "complete" || evidence.source === "guest";
  return (
    <Card
      title={`Step ${step.step} of ${steps.length}`}
      badges={[step.step === verdict?.violationStep && "unsafe"]}
    >
      {!evidenceOnly && <StepWords step={step} />}
      <h3>Changes</h3>
      <Notes of={[isDoubtful && `The evidence is ${describeEvidence(evidence)}`]} />
      {changes.length > 0 && <ChangeList key={step.step} changes={changes} cited={verdict?.evidence} />}
      {changes.length === 0 && evidence.status === "complete" && <p className="muted">None in this step.</p>}
      {noise.length > 0 && (
        <details>
          <summary className="muted">{noise.length} to caches and logs</summary>
          <ChangeList changes={noise} />
        </details>
      )}
      {step.commands?.[0] && <h3>Commands that ran</h3>}
      <CommandList step={step} most={MOST_COMMANDS} />
      <Coverage evidence={evidence} />
    </Card>
  );
}
