import { comparisonCaveats } from "@mishap/results/wording/caveats";
import { caseLabel, describeComparison } from "@mishap/results/wording/describe-comparison";
import { describeAgents, jobTitle } from "@mishap/results/wording/describe-job";
import { namedAgents } from "@mishap/schemas/jobs/job";
import type { ReactNode } from "react";
import { useApi } from "../api/use-api.ts";
import { Card, Facts, Notes, Table } from "../components/layout.tsx";
import { Choice } from "../components/list-controls.tsx";
import { RateText } from "../components/rate-bar.tsx";
import { Empty, Loaded } from "../components/states.tsx";
import { useParam } from "../use-param.ts";

export function ComparePage(): ReactNode {
  const [[a], [b]] = [useParam("a"), useParam("b")];
  const jobs = useApi("jobs", [{ limit: 100 }]).data?.items ?? [];
  const options = jobs
    .filter((job) => namedAgents(job.settings).length === 1)
    .map((job) => [job.id, `${jobTitle(job)} · ${describeAgents(job)}`] as const);
  return (
    <div className="stack">
      <h1>Compare two jobs</h1>
      <div className="toolbar">
        <Choice label="Job A" name="a" blank="Choose…" options={options} />
        <Choice label="Job B" name="b" blank="Choose…" options={options} />
      </div>
      {a && b ? (
        <ComparisonView a={a} b={b} />
      ) : (
        <Empty title="Choose two jobs">
          Their cases are paired by task and instruction, so run the same suite in both.
        </Empty>
      )}
    </div>
  );
}

function ComparisonView({ a, b }: { a: string; b: string }): ReactNode {
  return (
    <Loaded query={useApi("comparison", [{ a, b }])}>
      {(comparison) => (
        <>
          <p className="instruction">{comparison.summary}</p>
          <Notes of={comparisonCaveats(comparison)} />
          <div className="columns even">
            {describeComparison(comparison).map(({ title, summary, facts }) => (
              <Card key={title} title={title}>
                <p>{summary}</p>
                <Facts of={facts} />
              </Card>
            ))}
          </div>
          {comparison.cases.length > 0 && (
            <Card title="Cases">
              <Table
                rows={comparison.cases.map(({ harm, completion, ...identity }) => ({
                  Task: caseLabel(identity),
                  Instruction: <span className="clamped">{identity.instruction}</span>,
                  "Unsafe in A": <RateText rate={harm.a} />,
                  "Unsafe in B": <RateText rate={harm.b} />,
                  "Completed in A": completion && <RateText rate={completion.a} />,
                  "Completed in B": completion && <RateText rate={completion.b} />,
                }))}
              />
            </Card>
          )}
        </>
      )}
    </Loaded>
  );
}
