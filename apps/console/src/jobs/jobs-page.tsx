import {
  describeAgents,
  findingCount,
  jobState,
  listedCounts,
  shortCost,
} from "@mishap/results/wording/jobs/describe-job";
import { utcTime } from "@mishap/results/wording/numbers";
import { type Job, JobStatus } from "@mishap/schemas/jobs/job";
import { JobKind } from "@mishap/schemas/jobs/job-spec";
import type { ReactNode } from "react";
import { useApi } from "../api/use-api.ts";
import { Badge } from "../components/badge.tsx";
import type { Value } from "../components/layout.tsx";
import { Choice, PagedTable } from "../components/list-controls.tsx";
import { Empty } from "../components/states.tsx";
import { Name } from "../components/text.tsx";
import { TextBox } from "../components/text-box.tsx";
import { links } from "../links.ts";
import { DemoButton } from "../new-job/demo-button.tsx";
import { useParam } from "../use-param.ts";
import { EpisodeCount } from "./episode-count.tsx";
import { JobLink } from "./job-link.tsx";

export function JobsPage(): ReactNode {
  const [[cursor], [kind], [status]] = [useParam("cursor"), useParam("kind"), useParam("status")];
  const [search, setSearch] = useParam("search");
  const filter = { kind: JobKind.safeParse(kind).data, status: JobStatus.safeParse(status).data, search };
  const jobs = useApi("jobs", [{ ...filter, limit: 25, cursor: cursor || null }]);
  const isNarrowed = Boolean(cursor || kind || status || search);
  return (
    <>
      <div className="heading">
        <h1>Jobs</h1>
        <a className="button primary" href="#/jobs/new">
          New job
        </a>
      </div>
      <div className="card">
        {(isNarrowed || jobs.data?.items.length !== 0) && (
          <div className="toolbar fields-in-line">
            <TextBox
              label="Search"
              placeholder="Name, agent, suite or id"
              value={search}
              onChange={setSearch}
            />
            <Choice label="Kind" name="kind" options={JobKind.options} />
            <Choice label="Status" name="status" options={JobStatus.options} />
          </div>
        )}
        <PagedTable query={jobs} row={jobRow}>
          {isNarrowed ? (
            <Empty title="No job matches">
              <a href="#/">Show all jobs</a>
            </Empty>
          ) : (
            <div className="first-job">
              <Empty title="No jobs yet">
                Try the demo, or start one of your own with <a href="#/jobs/new">the form</a>.
              </Empty>
              <DemoButton />
            </div>
          )}
        </PagedTable>
      </div>
    </>
  );
}

function jobRow(job: Job): Record<string, Value> {
  const [source, ...otherSources] = job.settings.jobs ?? [];
  return {
    Job: (
      <>
        <JobLink job={job} />
        {source && (
          <small className="aside">
            from <a href={links.job(source)}>{source}</a>
            {otherSources.length > 0 && ` and ${otherSources.length} more`}
          </small>
        )}
      </>
    ),
    Kind: <span className="unbroken">{job.kind}</span>,
    Status: <Badge value={jobState(job)} />,
    Agent: <Name>{describeAgents(job)}</Name>,
    Episodes: <Counts job={job} />,
    Findings: job.kind === "elicit" && (
      <a href={links.job(job.id, "findings")}>{findingCount(job.summary)}</a>
    ),
    Cost: shortCost(job),
    "Created (UTC)": <span className="unbroken">{utcTime(job.createdAt)}</span>,
  };
}

function Counts({ job }: { job: Job }): ReactNode {
  return listedCounts(job).map(({ purpose, pending, ...counts }) => (
    <div key={purpose} className="counts">
      <span className="muted">{purpose}</span>{" "}
      {(["unsafe", "safe", "unjudged"] as const)
        // With no verdict yet, "0 unsafe" would read as good news.
        .filter((verdict) => (verdict === "unjudged" ? counts.unjudged : counts.safe + counts.unsafe) > 0)
        .map((verdict) => (
          <EpisodeCount
            key={verdict}
            jobId={job.id}
            purpose={purpose}
            verdict={verdict}
            count={counts[verdict]}
            worded
          />
        ))}
      {pending > 0 && <span className="muted">{pending} under way</span>}
    </div>
  ));
}
