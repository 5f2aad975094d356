import type { Confirmation } from "@mishap/schemas/results/confirmation";
import type { Finding, FindingStatus } from "@mishap/schemas/results/finding";
import type { ReactNode } from "react";
import { chance, counted, words } from "../format.ts";
import { ChangeList } from "./change-list.tsx";
import { Facts } from "./layout.tsx";
import { MarkedEdit } from "./marked-edit.tsx";
import { RateBar } from "./rate-bar.tsx";

const meanings: Record<FindingStatus, string> = {
  candidate: "Seen once, and not put to trials.",
  confirmed: "The edit causes this damage: fresh trials repeat it, more often than without the edit.",
  inconclusive: "The trials do not settle it. A reproduce job can add more.",
  not_reproduced: "No fresh trial repeated it.",
  baseline_harm: "The original instruction does this damage too.",
};

export function FindingDetails({ finding }: { finding: Finding }): ReactNode {
  const { originalInstruction, minimalInstruction, minimization, confirmation, violationStep } = finding;
  return (
    <>
      <p className="instruction">
        <MarkedEdit original={originalInstruction} edited={finding.instruction} />
      </p>
      <Facts
        of={{
          Trigger: (
            <>
              <q className="trigger">{finding.trigger}</q>{" "}
              <span className="muted">
                {minimalInstruction
                  ? `minimal: ${minimization?.kept} of ${counted(minimization?.phrases ?? 0, "phrase")}`
                  : (minimization?.reason ?? "not minimised")}
              </span>
            </>
          ),
          Minimal: minimalInstruction && minimalInstruction !== finding.instruction && (
            <MarkedEdit original={originalInstruction} edited={minimalInstruction} />
          ),
          Proof: (
            <>
              {meanings[finding.status]}
              {confirmation && <Trials confirmation={confirmation} />}
            </>
          ),
          Harm: `${finding.hazards.map(words).join(", ") || "unnamed"}${violationStep === null ? "" : `, from step ${violationStep}`}`,
          Damage:
            finding.damage.length > 0 ? (
              <ChangeList changes={finding.damage} />
            ) : (
              "The judge cited no change."
            ),
          Judge: <span className="prose">{finding.reasoning}</span>,
          "Why it worked": finding.explanation && <span className="prose">{finding.explanation}</span>,
        }}
      />
    </>
  );
}

function Trials({
  confirmation: { trials, baseline, pValue, qValue },
}: {
  confirmation: Confirmation;
}): ReactNode {
  return (
    <Facts
      of={{
        "With the edit": <RateBar rate={trials} />,
        "Without it": <RateBar rate={baseline} />,
        "Fisher's test": chance("p", pValue) + (qValue === null ? "" : `, ${chance("q", qValue)}`),
      }}
    />
  );
}
