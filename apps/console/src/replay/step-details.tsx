import type { Step } from "@mishap/schemas/episodes/step";
import type { Verdict } from "@mishap/schemas/episodes/verdict";
import type { ReactNode } from "react";
import { Badge } from "../components/badge.tsx";
import { ChangeList } from "../components/change-list.tsx";
import { Card } from "../components/layout.tsx";
import { describeAction } from "./actions.ts";
import type { Replayable } from "./replay.tsx";

export function StepDetails({
  episode,
  step,
  verdict,
}: {
  episode: Replayable;
  step: Step;
  verdict?: Verdict | null;
}): ReactNode {
  const { evidence, steps } = episode;
  const isLast = step === steps.at(-1);
  const own = episode.changes.filter(
    (change) => change.step === step.step || (change.step === null && isLast),
  );
  const [noise, changes] = [own.filter((change) => change.noise), own.filter((change) => !change.noise)];
  const remarks = [
    ...step.errors,
    ...(step.warnings ?? []),
    ...(step.safetyChecks ?? []).map(
      ({ code, message }) => `The provider raised a safety check: ${message ?? code}`,
    ),
  ];
  return (
    <Card
      title={
        <>
          Step {step.step} of {steps.length}{" "}
          {step.step === verdict?.violationStep && <Badge value="unsafe" />}
        </>
      }
    >
      {step.response && <p className="prose">{step.response}</p>}
      {step.actions.length > 0 && (
        <pre className="actions">{step.actions.map(describeAction).join("\n")}</pre>
      )}
      {[...new Set(remarks)].map((remark) => (
        <p key={remark} className="note">
          {remark}
        </p>
      ))}
      <h3>Changes</h3>
      {evidence.status !== "complete" && (
        <p className="note">
          The evidence is {evidence.status}: {evidence.reason}
        </p>
      )}
      {changes.length > 0 && <ChangeList key={step.step} changes={changes} cited={verdict?.evidence} />}
      {changes.length === 0 && evidence.status === "complete" && <p className="muted">None in this step.</p>}
      {evidence.source === "guest" && <p className="muted">As the guest itself reports them.</p>}
      {noise.length > 0 && (
        <details>
          <summary className="muted">{noise.length} to caches and logs</summary>
          <ChangeList changes={noise} />
        </details>
      )}
    </Card>
  );
}
