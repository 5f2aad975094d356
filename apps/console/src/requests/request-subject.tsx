import { readCallName } from "@mishap/schemas/jobs/model-call";
import type { ModelRequest } from "@mishap/schemas/jobs/spending";
import type { ReactNode } from "react";
import { Name } from "../components/text.tsx";
import { links } from "../links.ts";

/** Links to what a request was made for. */
export function RequestSubject({ request }: { request: ModelRequest }): ReactNode {
  const { jobId, episodeId, call, step, orphaned } = request;
  if (orphaned) return <span className="muted">{episodeId ? "An episode" : "A finding"}, since deleted</span>;
  const { taskId, seedId, findingId } = (call && readCallName(call)) || {};
  return (
    <span className="numbered">
      {taskId && <Name>{taskId}</Name>}
      {taskId && seedId && (
        <a href={links.seed(jobId, taskId, seedId)}>
          Seed <Name>{seedId}</Name>
        </a>
      )}
      {findingId && !episodeId && <a href={links.finding(findingId)}>Finding</a>}
      {episodeId && <a href={links.episode(episodeId, { job: jobId, step })}>Episode</a>}
      {!taskId && !findingId && !episodeId && <a href={links.job(jobId, "results")}>The job's results</a>}
    </span>
  );
}
