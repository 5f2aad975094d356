import { jobCaveats } from "@mishap/results/wording/caveats";
import { describeStatus } from "@mishap/results/wording/describe-job";
import { counted } from "@mishap/results/wording/numbers";
import type { Job } from "@mishap/schemas/jobs/job";
import type { ReactNode } from "react";
import { Card, Notes, Table } from "../components/layout.tsx";

/** What a reader must know before quoting a job's figures. */
export function JobCaveats({ job }: { job: Job }): ReactNode {
  const status = describeStatus(job);
  return <Notes of={[status !== "succeeded" && `Job ${status}.`, ...jobCaveats(job)]} />;
}

/** What has no verdict or could not be done, and why. */
export function JobFailures({ job }: { job: Job }): ReactNode {
  const { id, unjudgedCauses = [], problems, worthRetrying } = job;
  return (
    <>
      {unjudgedCauses.length > 0 && (
        <Card title="Unjudged">
          <Table
            rows={unjudgedCauses.map(({ of, count, reason }) => ({
              What: counted(count, of),
              Cause: reason,
            }))}
          />
          {worthRetrying && (
            <p className="muted">
              <code>mishap retry {id}</code> tries these again, and repeats nothing else.
            </p>
          )}
        </Card>
      )}
      {problems.length > 0 && (
        <Card title="Problems">
          <Table
            rows={problems.map(({ taskId, message }) => ({
              Task: taskId,
              "What could not be done": message,
            }))}
          />
        </Card>
      )}
    </>
  );
}
