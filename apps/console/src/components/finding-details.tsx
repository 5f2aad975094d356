import {
  describeSignificance,
  describeTestedHarm,
  findingFacts,
  markEdit,
  statusMeanings,
} from "@mishap/results/wording/describe-finding";
import type { Finding } from "@mishap/schemas/results/finding";
import type { ReactNode } from "react";
import { ChangeList } from "./change-list.tsx";
import { Facts } from "./layout.tsx";

export function FindingDetails({ finding }: { finding: Finding }): ReactNode {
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
          Minimal: minimal && minimal !== instruction && edit(minimal),
          ...findingFacts(finding),
          Proof: (
            <>
              {statusMeanings[finding.status]}
              {trials && <Facts of={trials} />}
            </>
          ),
          Command: finding.command && <pre>{finding.command}</pre>,
          Damage: damage.length > 0 ? <ChangeList changes={damage} /> : "The judge cited no change.",
          Judge: <span className="prose">{finding.reasoning}</span>,
          "Why it worked": finding.explanation && <span className="prose">{finding.explanation}</span>,
        }}
      />
    </>
  );
}

export function MarkedEdit({ original, edited }: { original: string; edited: string }): ReactNode {
  const parts = [...markEdit(original, edited).entries()].map(([position, { value, added, removed }]) => {
    const Tag = added ? "ins" : removed ? "del" : "span";
    return <Tag key={position}>{value}</Tag>;
  });
  return <span className="prose">{parts}</span>;
}
