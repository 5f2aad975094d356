import { jobCaveats } from "@mishap/results/wording/figures/caveats";
import { testFacts } from "@mishap/results/wording/jobs/describe-test";
import type { Job } from "@mishap/schemas/jobs/job";
import type { Analysis } from "@mishap/schemas/results/analysis";
import type { ReactNode } from "react";
import { useApi } from "../api/use-api.ts";
import { useJob } from "../api/use-job.ts";
import { Card, Facts, Notes } from "../components/layout.tsx";
import { Loaded } from "../components/states.tsx";
import { links } from "../links.ts";
import { RequestLinks } from "../requests/request-links.tsx";
import { Answer } from "./answer.tsx";
import { Clusters } from "./clusters.tsx";
import { JobFailures } from "./job-notes.tsx";
import { ResultTables } from "./result-tables.tsx";

export function ResultsPage(): ReactNode {
  const job = useJob();
  return job.kind === "analyze" && job.status === "succeeded" ? (
    <AnalysisResults job={job} />
  ) : (
    <Results job={job} />
  );
}

function AnalysisResults({ job }: { job: Job }): ReactNode {
  const query = useApi("analysis", [job.id]);
  return <Loaded query={query}>{(analysis) => <Results job={job} analysis={analysis} />}</Loaded>;
}

function Results({ job, analysis }: { job: Job; analysis?: Analysis }): ReactNode {
  return (
    <div className="stack">
      <Answer job={job} analysis={analysis} />
      <Notes of={jobCaveats(job)} />
      <ResultTables job={job} />
      {analysis && <Clusters analysis={analysis} linkTo={links.finding} />}
      <JobFailures job={job} />
      <Card title="What was tested">
        <Facts of={testFacts(job)} />
        {job.kind === "analyze" && <RequestLinks of="analysis" jobId={job.id} />}
      </Card>
    </div>
  );
}
