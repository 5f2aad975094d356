import { describeAgents, jobTitle, jobTotals, utcTime } from "@mishap/results/wording/describe-job";
import type { ReactNode } from "react";
import { useApi } from "../api/use-api.ts";
import { Badge } from "../components/badge.tsx";
import { PagedTable } from "../components/list-controls.tsx";
import { Empty } from "../components/states.tsx";
import { links } from "../links.ts";
import { useParam } from "../use-param.ts";

export function JobsPage(): ReactNode {
  const [cursor] = useParam("cursor");
  const jobs = useApi("jobs", [{ limit: 25, cursor: cursor || null }]);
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
          row={(job) => ({
            Job: <a href={links.job(job.id)}>{jobTitle(job)}</a>,
            Kind: <span className="unbroken">{job.kind}</span>,
            Status: <Badge value={job.status} />,
            Agent: describeAgents(job),
            ...jobTotals(job),
            "Created (UTC)": <span className="unbroken">{utcTime(job.createdAt)}</span>,
          })}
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
