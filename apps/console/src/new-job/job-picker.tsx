import { describeAgents, jobTitle } from "@mishap/results/wording/jobs/describe-job";
import { counted, utcTime } from "@mishap/results/wording/numbers";
import { takesField } from "@mishap/schemas/jobs/job-spec";
import type { ReactNode } from "react";
import { useApiOnce } from "../api/use-api.ts";
import { Loaded } from "../components/states.tsx";
import { CheckList } from "./check-list.tsx";
import { useForm } from "./field.tsx";
import { countTaken, kinds } from "./kinds.ts";

/** Of all the jobs there are, those that have something for this kind. */
export function JobPicker(): ReactNode {
  const { draft, change } = useForm();
  const { kind, jobs, findingIds } = draft;
  const { takes = "" } = kinds[kind];
  return (
    <>
      <Loaded query={useApiOnce("jobs", [])}>
        {({ items }) => {
          const offered = items
            .filter((job) => countTaken(kind, job) > 0 || jobs.includes(job.id))
            .map((job) => ({
              id: job.id,
              title: jobTitle(job),
              facts: [
                counted(countTaken(kind, job), takes.slice(0, -1)),
                job.status !== "succeeded" && job.status,
                describeAgents(job),
                utcTime(job.createdAt),
              ],
            }));
          const gone = jobs.filter((id) => !items.some((job) => job.id === id));
          const all = [...gone.map((id) => ({ id, title: id, facts: ["deleted"] })), ...offered];
          if (all.length === 0) return <p className="muted">No job has {takes} yet. The demo makes some.</p>;
          return (
            <CheckList
              noun="job"
              items={all}
              chosen={jobs}
              onChange={(chosen) => change({ jobs: chosen, findingIds: undefined })}
            />
          );
        }}
      </Loaded>
      {findingIds && takesField(kind, "findingIds") && (
        <p className="toolbar">
          Only {counted(findingIds.length, "chosen finding")}.
          <button type="button" onClick={() => change({ findingIds: undefined })}>
            Take all findings
          </button>
        </p>
      )}
    </>
  );
}
