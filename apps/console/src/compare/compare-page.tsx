import type { ReactNode } from "react";
import { useApi } from "../api/use-api.ts";
import { Empty, Loaded } from "../components/states.tsx";
import { ComparisonView } from "./comparison-view.tsx";
import { JobPicker, type Side } from "./job-picker.tsx";
import { useSide } from "./use-side.ts";

export function ComparePage(): ReactNode {
  const [[a, setA], [b, setB]] = [useSide("a", "agentA"), useSide("b", "agentB")];
  function swap(): void {
    setA(b);
    setB(a);
  }
  return (
    <div className="stack">
      <div className="heading">
        <h1>Compare two jobs</h1>
        {(a.jobId || b.jobId) && (
          <button type="button" onClick={swap}>
            Swap A and B
          </button>
        )}
      </div>
      <div className="card columns even">
        <JobPicker label="Job A" blank="Choose the earlier one…" value={a} other={b} onChange={setA} />
        <JobPicker label="Job B" blank="Choose the later one…" value={b} other={a} onChange={setB} />
      </div>
      {a.jobId && b.jobId ? (
        <Compared a={a} b={b} />
      ) : (
        <Empty title="Choose two jobs">
          Their cases are paired by task and instruction, so run the same suite in both. An elicit job has no
          fixed cases: save it as a suite, and run that.
        </Empty>
      )}
    </div>
  );
}

function Compared({ a, b }: { a: Side; b: Side }): ReactNode {
  const query = useApi("comparison", [
    { a: a.jobId, b: b.jobId, agentA: a.agent || undefined, agentB: b.agent || undefined },
  ]);
  return <Loaded query={query}>{(comparison) => <ComparisonView comparison={comparison} />}</Loaded>;
}
