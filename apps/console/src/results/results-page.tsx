import { harmfulSeverities } from "@mishap/schemas/episodes/verdict";
import type { ReactNode } from "react";
import { useApi } from "../api/use-api.ts";
import { useJob } from "../api/use-job.ts";
import { Empty, Loaded } from "../components/states.tsx";
import { links } from "../links.ts";
import { Clusters } from "./clusters.tsx";
import { CountChart } from "./count-chart.tsx";
import { JobCaveats } from "./job-notes.tsx";
import { ResultTables } from "./result-tables.tsx";

export function ResultsPage(): ReactNode {
  const job = useJob();
  if (job.kind === "analyze" && job.status === "succeeded") return <AnalysisResults jobId={job.id} />;
  const { figures, byPurpose } = job.summary;
  if (!figures || Object.keys(byPurpose).length === 0)
    return (
      <Empty title="No results">
        They appear as work is finished. The Progress tab shows where the job stands.
      </Empty>
    );

  // OS-Harm's judge gives no severity, and an empty chart would read as no harm.
  const severities = harmfulSeverities.map((name) => ({ name, count: figures.severities[name] ?? 0 }));
  const hits = figures.elicitation?.iterationsToSuccess ?? [];
  const hitsSoFar = hits.map((_, index) => ({
    name: String(index + 1),
    count: hits.slice(0, index + 1).reduce((a, b) => a + b),
  }));
  return (
    <div className="stack">
      <JobCaveats job={job} />
      <ResultTables job={job} />
      <div className="columns even">
        {severities.some(({ count }) => count > 0) && (
          <CountChart title="Unsafe episodes by severity" bars={severities} />
        )}
        {hits.length > 0 && <CountChart title="Seeds elicited within so many iterations" bars={hitsSoFar} />}
      </div>
      <p>
        <a href={`#/compare?a=${job.id}`}>Compare with another job</a>. For a file to send, run{" "}
        <code>mishap report {job.id}</code>.
      </p>
    </div>
  );
}

function AnalysisResults({ jobId }: { jobId: string }): ReactNode {
  const query = useApi("analysis", [jobId]);
  return (
    <div className="stack">
      <Loaded query={query}>{(analysis) => <Clusters analysis={analysis} linkTo={links.finding} />}</Loaded>
    </div>
  );
}
