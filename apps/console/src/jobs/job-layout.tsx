import { describeJob, jobTitle, utcTime } from "@mishap/results/wording/describe-job";
import type { Job } from "@mishap/schemas/jobs/job";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { NavLink, Outlet, useParams } from "react-router";
import { client, useApi } from "../api/use-api.ts";
import { Badge } from "../components/badge.tsx";
import { ErrorNote, Loaded } from "../components/states.tsx";

export function JobLayout(): ReactNode {
  const { jobId = "" } = useParams();
  const query = useApi("job", [jobId]);
  return (
    <Loaded query={query}>
      {(job) => (
        <>
          <div className="heading">
            <div>
              <h1>
                {jobTitle(job)} <Badge value={job.status} />
              </h1>
              <p className="muted">
                {describeJob(job)} · {utcTime(job.createdAt)} UTC · {job.id}
              </p>
            </div>
            <JobControls job={job} />
          </div>
          {job.reason && <p className={job.status === "failed" ? "note bad" : "note"}>{job.reason}</p>}
          <nav className="tabs" aria-label="Job">
            <NavLink to="" end>
              Progress
            </NavLink>
            <NavLink to="results">Results</NavLink>
            {job.kind === "elicit" && <NavLink to="findings">Findings ({job.summary.findings})</NavLink>}
            {(job.kind === "elicit" || job.kind === "seed") && <NavLink to="seeds">Seeds</NavLink>}
            {job.kind !== "analyze" && <NavLink to="episodes">Episodes</NavLink>}
            <NavLink to="requests">Requests</NavLink>
            {job.kind !== "analyze" && <a href={`#/review?job=${job.id}`}>Review</a>}
          </nav>
          <Outlet context={job} />
        </>
      )}
    </Loaded>
  );
}

function JobControls({ job }: { job: Job }): ReactNode {
  const queries = useQueryClient();
  const [budget, setBudget] = useState("");
  const control = useMutation({
    mutationFn: (verb: "pause" | "resume" | "cancel" | "retry") =>
      verb === "resume" && budget
        ? client().resume(job.id, { budgetUsd: Number(budget) })
        : client()[verb](job.id),
    onSuccess: (changed) => queries.setQueryData(["job", job.id], changed),
  });
  const isOpen = job.endedAt === null;
  if (!isOpen && !job.worthRetrying) return null;
  const isPaused = job.status === "paused";
  const button = (label: string, onClick: () => unknown): ReactNode => (
    <button type="button" onClick={onClick}>
      {label}
    </button>
  );
  const cancel = (): unknown =>
    confirm("Cancel this job? Its results so far are kept, but it cannot be resumed.") &&
    control.mutate("cancel");
  return (
    <div className="toolbar">
      <ErrorNote error={control.error} />
      {isPaused && job.settings.budgetUsd !== undefined && (
        <label>
          New budget in USD{" "}
          <input
            type="number"
            step="any"
            placeholder={String(job.settings.budgetUsd)}
            value={budget}
            onChange={({ target }) => setBudget(target.value)}
          />
        </label>
      )}
      {!isOpen && button("Retry what is unjudged", () => control.mutate("retry"))}
      {isOpen && button(isPaused ? "Resume" : "Pause", () => control.mutate(isPaused ? "resume" : "pause"))}
      {isOpen && button("Cancel job", cancel)}
    </div>
  );
}
