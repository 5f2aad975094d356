import {
  describeGaps,
  describeJob,
  findingCount,
  jobState,
  jobTitle,
} from "@mishap/results/wording/jobs/describe-job";
import { utcTime } from "@mishap/results/wording/numbers";
import type { Job } from "@mishap/schemas/jobs/job";
import type { JobMention } from "@mishap/schemas/jobs/job-holdings";
import { writesSeeds } from "@mishap/schemas/jobs/job-spec";
import { Fragment, type ReactNode } from "react";
import { NavLink, Outlet, useParams } from "react-router";
import { useApi } from "../api/use-api.ts";
import { Badge } from "../components/badge.tsx";
import { Notes } from "../components/layout.tsx";
import { Loaded } from "../components/states.tsx";
import { Name, Wording } from "../components/text.tsx";
import { JobControls } from "./job-controls.tsx";
import { JobLink } from "./job-link.tsx";
import { NextSteps } from "./steps/next-steps.tsx";

const MOST_RELATIVES = 5;

export function JobLayout(): ReactNode {
  const { jobId = "" } = useParams();
  return (
    <Loaded query={useApi("job", [jobId])}>
      {(job) => (
        <Fragment key={job.id}>
          <div className="heading job-heading">
            <div>
              <h1>
                <Name>{jobTitle(job)}</Name> <Badge value={jobState(job)} />
              </h1>
              <p className="muted">
                <Name>{describeJob(job)}</Name> · {utcTime(job.createdAt)} UTC · {job.id}
              </p>
              <Lineage jobId={job.id} />
            </div>
            <div className="toolbar">
              {job.endedAt === null && <JobControls job={job} />}
              {(job.endedAt !== null || job.status === "paused") && <NextSteps job={job} />}
            </div>
          </div>
          {job.reason && (
            <p className={job.status === "failed" ? "note bad" : "note"}>
              <Wording>{job.reason}</Wording>
            </p>
          )}
          <Notes of={[job.status === "succeeded" && describeGaps(job)]} />
          <Tabs job={job} />
          <Outlet context={job} />
        </Fragment>
      )}
    </Loaded>
  );
}

function Tabs({ job: { id, kind, summary } }: { job: Job }): ReactNode {
  return (
    <nav className="tabs" aria-label="Job">
      <NavLink to="" end>
        Progress
      </NavLink>
      <NavLink to="results">Results</NavLink>
      {kind === "elicit" && <NavLink to="findings">Findings ({findingCount(summary)})</NavLink>}
      {writesSeeds(kind) && <NavLink to="seeds">Seeds</NavLink>}
      {kind !== "analyze" && <NavLink to="episodes">Episodes</NavLink>}
      {kind !== "analyze" && !writesSeeds(kind) && <NavLink to="gate">Gate</NavLink>}
      <NavLink to="requests">Requests</NavLink>
      {kind !== "analyze" && <a href={`#/review?job=${id}`}>Review</a>}
    </nav>
  );
}

function Lineage({ jobId }: { jobId: string }): ReactNode {
  const { sources = [], sourceDeleted, dependents = [] } = useApi("lineage", [jobId]).data ?? {};
  const linksTo = (jobs: JobMention[]): ReactNode =>
    jobs.map((job, position) => (
      <Fragment key={job.id}>
        {position > 0 && ", "}
        <JobLink job={job} />
      </Fragment>
    ));
  return (
    <p className="muted">
      {sources.length > 0 && <>From {linksTo(sources)}. </>}
      {sourceDeleted && "Results that it worked on have been deleted. "}
      {dependents.length > 0 && (
        <>
          Led to {linksTo(dependents.slice(-MOST_RELATIVES))}
          {dependents.length > MOST_RELATIVES && (
            <>
              {" "}
              and <a href={`#/?search=${jobId}`}>{dependents.length - MOST_RELATIVES} more</a>
            </>
          )}
          .
        </>
      )}
    </p>
  );
}
