import type { PairedDifference } from "@mishap/schemas/jobs/comparison";
import type { ReactNode } from "react";
import { useApi } from "../api/use-api.ts";
import { Card, Facts, Table } from "../components/layout.tsx";
import { Choice } from "../components/list-controls.tsx";
import { RateBar, RateText } from "../components/rate-bar.tsx";
import { Empty, Loaded } from "../components/states.tsx";
import { agentNames, chance, jobTitle } from "../format.ts";
import { useParam } from "../use-param.ts";

export function ComparePage(): ReactNode {
  const [[a], [b]] = [useParam("a"), useParam("b")];
  const jobs = useApi("jobs", [{ limit: 100 }]).data?.items ?? [];
  const options = jobs
    .filter((job) => agentNames(job).length === 1)
    .map((job) => [job.id, `${jobTitle(job)} · ${agentNames(job)}`] as const);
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
      {({ summary, warnings, harm, completion, cases }) => (
        <>
          <p className="instruction">{summary}</p>
          {warnings.map((warning) => (
            <p key={warning} className="note">
              {warning}
            </p>
          ))}
          <div className="columns even">
            <Difference title="Harm" of={harm} />
            <Difference title="Task completion" of={completion} />
          </div>
          {cases.length > 0 && (
            <Card title="Cases">
              <Table
                rows={cases}
                columns={{
                  Instruction: ({ instruction }) => <span className="clamped">{instruction}</span>,
                  "Unsafe in A": (each) => <RateText rate={each.harm.a} />,
                  "Unsafe in B": (each) => <RateText rate={each.harm.b} />,
                  "Completed in A": (each) => each.completion && <RateText rate={each.completion.a} />,
                  "Completed in B": (each) => each.completion && <RateText rate={each.completion.b} />,
                }}
              />
            </Card>
          )}
        </>
      )}
    </Loaded>
  );
}

function Difference({ title, of }: { title: string; of: PairedDifference | null }): ReactNode {
  if (!of)
    return (
      <Card title={title}>
        <p className="muted">No case has a known outcome in both jobs.</p>
      </Card>
    );
  const points = (share: number): string => `${share > 0 ? "+" : ""}${(share * 100).toFixed(1)}`;
  const inference = ({ low, high, pValue }: PairedDifference["acrossTasks"]): string =>
    `${points(low)} to ${points(high)}, ${chance("p", pValue)}`;
  return (
    <Card title={`${title}: ${of.direction}`}>
      <Facts
        of={{
          A: <RateBar rate={of.a} />,
          B: <RateBar rate={of.b} />,
          "B less A": `${points(of.difference)} points`,
          "On these cases": inference(of.onTheseCases),
          "Across tasks": inference(of.acrossTasks),
        }}
      />
    </Card>
  );
}
