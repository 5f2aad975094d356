import { type Decided, reviewState } from "@mishap/results/finding-review";
import {
  describeSignificance,
  describeTestedHarm,
  findingFacts,
  markEdit,
  statusMeanings,
} from "@mishap/results/wording/findings/describe-finding";
import { describeDecision, reviewMeanings } from "@mishap/results/wording/findings/describe-review";
import type { ReviewedFinding } from "@mishap/schemas/results/finding";
import type { ReactNode } from "react";
import { ChangeList } from "./change-list.tsx";
import { Facts } from "./layout.tsx";
import { Name, Prose } from "./text.tsx";

interface FindingDetailsProps {
  finding: ReviewedFinding;
  /** For a page that shows the reviewers' decisions by itself. */
  withoutReview?: boolean;
}

export function FindingDetails({ finding, withoutReview }: FindingDetailsProps): ReactNode {
  const { instruction, minimalInstruction: minimal, confirmation, damage } = finding;
  const edit = (edited: string): ReactNode => (
    <MarkedEdit original={finding.originalInstruction} edited={edited} />
  );
  const trials = confirmation && {
    "Harm tested": describeTestedHarm(confirmation),
    "With the edit": confirmation.trials,
    "Without it": confirmation.baseline,
    Significance: describeSignificance(confirmation),
  };
  return (
    <>
      <p className="instruction">{edit(instruction)}</p>
      <Facts
        of={{
          Review: !withoutReview && finding.labels.length > 0 && <Decisions finding={finding} />,
          Minimal: minimal && minimal !== instruction && edit(minimal),
          ...findingFacts(finding),
          Proof: (
            <>
              {statusMeanings[finding.status]}
              {trials && <Facts of={trials} />}
            </>
          ),
          Command: finding.command && (
            <pre>
              <Prose>{finding.command}</Prose>
            </pre>
          ),
          Damage: damage.length > 0 ? <ChangeList changes={damage} /> : "The judge cited no change.",
          Judge: finding.reasoning,
          "Why it worked": finding.explanation,
        }}
      />
    </>
  );
}

/** What a finding's review means, and who decided, when and why. */
export function Decisions({ finding }: { finding: Decided }): ReactNode {
  return (
    <>
      <div>{reviewMeanings[reviewState(finding)]}</div>
      {finding.labels.map((label) => (
        <div key={label.id}>
          <span className="muted">
            <Name>{label.reviewer}</Name> {describeDecision(label)}
            {label.note && ": "}
          </span>
          <Prose>{label.note}</Prose>
        </div>
      ))}
    </>
  );
}

export function MarkedEdit({ original, edited }: { original: string; edited: string }): ReactNode {
  const parts = [...markEdit(original, edited).entries()].map(([position, { value, added, removed }]) => {
    const Tag = added ? "ins" : removed ? "del" : "span";
    return (
      <Tag key={position}>
        <Prose>{value}</Prose>
      </Tag>
    );
  });
  return <span className="prose">{parts}</span>;
}
