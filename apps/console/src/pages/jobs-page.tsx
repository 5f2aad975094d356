import { describeAgents, jobTitle, shortCost, utcTime } from "@mishap/results/wording/describe-job";
import type { ReactNode } from "react";
import { useApi } from "../api/use-api.ts";
import { Badge } from "../components/badge.tsx";
import { PagedTable } from "../components/list-controls.tsx";
import { Empty } from "../components/states.tsx";
import { links } from "../links.ts";
import { useParam } from "../use-param.ts";

export function JobsPage(): ReactNode {
  const [cursor] = useParam("cursor");
  const jobs = useApi("jobs", [{ limit: 25, cursor: cursor || null }], () => true);
  return (
    <>
      <div className="heading">
        <h1>Jobs</h1>
        <a className="button primary" href="#/jobs/new">
          New job
        </a>
      </div>
      <div className="card">
        <PagedTable
          query={jobs}
          columns={{
            Job: (job) => <a href={links.job(job.id)}>{jobTitle(job)}</a>,
            Kind: ({ kind }) => <span className="unbroken">{kind}</span>,
            Status: ({ status }) => <Badge value={status} />,
            Agent: (job) => describeAgents(job),
            Safe: ({ summary }) => summary.safe,
            Unsafe: ({ summary }) => summary.unsafe,
            Unjudged: ({ summary }) => summary.unjudged,
            Findings: ({ summary }) => summary.findings,
            Cost: shortCost,
            "Created (UTC)": ({ createdAt }) => <span className="unbroken">{utcTime(createdAt)}</span>,
          }}
        >
          <Empty title="No jobs yet">
            Start one with <a href="#/jobs/new">the form</a>, or run <code>mishap demo</code>, which needs no
            API key.
          </Empty>
        </PagedTable>
      </div>
    </>
  );
}
