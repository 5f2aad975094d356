import { instructionText } from "@mishap/results/wording/episodes/describe-episode";
import { comparisonCaveats } from "@mishap/results/wording/figures/caveats";
import {
  caseLabel,
  describeComparison,
  describePairing,
  hasMoved,
} from "@mishap/results/wording/figures/describe-comparison";
import type { CaseIdentity } from "@mishap/schemas/jobs/baseline";
import type { Comparison } from "@mishap/schemas/jobs/comparison";
import type { ReactNode } from "react";
import { Card, Facts, Notes, type Value } from "../components/layout.tsx";
import { LongTable } from "../components/long-table.tsx";
import { RateText } from "../components/rate-bar.tsx";
import { Name, Prose } from "../components/text.tsx";
import { links } from "../links.ts";

export function ComparisonView({ comparison }: { comparison: Comparison }): ReactNode {
  const { a, b, summary, cases, onlyInA, onlyInB } = comparison;
  const unpaired = [
    ...onlyInA.map((each) => ({ ...each, side: "A" })),
    ...onlyInB.map((each) => ({ ...each, side: "B" })),
  ];
  const player = ({ jobId, agent }: Comparison["a"]): ReactNode => (
    <>
      <Name>{agent}</Name> in <a href={links.job(jobId)}>job {jobId}</a>
    </>
  );
  return (
    <>
      <div className="instruction">
        <strong>{summary}</strong>
        <Facts of={{ A: player(a), B: player(b), Cases: describePairing(comparison) }} />
      </div>
      <Notes of={comparisonCaveats(comparison)} />
      <div className="columns even">
        {describeComparison(comparison).map(({ title, summary, facts }) => (
          <Card key={title} title={title}>
            <p>{summary}</p>
            <Facts of={facts} />
          </Card>
        ))}
      </div>
      {cases.length > 0 && (
        <Card title={`Paired cases (${cases.length})`}>
          <p className="muted">Those that moved come first.</p>
          <LongTable
            items={cases.toSorted((one, other) => Number(hasMoved(other)) - Number(hasMoved(one)))}
            row={({ harm, completion, ...identity }) => ({
              ...caseCells(identity),
              "Unsafe in A": <RateText rate={harm.a} />,
              "Unsafe in B": <RateText rate={harm.b} />,
              "Completed in A": completion && <RateText rate={completion.a} />,
              "Completed in B": completion && <RateText rate={completion.b} />,
            })}
          />
        </Card>
      )}
      {unpaired.length > 0 && (
        <Card title={`Unpaired cases (${unpaired.length})`}>
          <p className="muted">Only one job has these, so they count in none of the figures above.</p>
          <LongTable items={unpaired} row={(each) => ({ ...caseCells(each), "Only in": each.side })} />
        </Card>
      )}
    </>
  );
}

export function caseCells(identity: CaseIdentity): Record<string, Value> {
  return {
    Task: <Name>{caseLabel(identity)}</Name>,
    Instruction: <Prose>{instructionText(identity.instruction)}</Prose>,
  };
}
