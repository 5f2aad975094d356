import { exportCommand } from "@mishap/results/wording/figures/describe-omissions";
import { counted } from "@mishap/results/wording/numbers";
import type { Job } from "@mishap/schemas/jobs/job";
import type { ReactNode } from "react";
import { Card, Table } from "../components/layout.tsx";
import { Name } from "../components/text.tsx";
import { CutTable, LeftOut } from "./cut-table.tsx";

/** What has no verdict or could not be done, and why. */
export function JobFailures({ job }: { job: Job }): ReactNode {
  const { id, unjudgedCauses = [], problems, problemsLeftOut, worthRetrying } = job;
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
          <p className="muted">
            Like causes are counted together, and <code>{exportCommand(id)}</code> writes each one's own.{" "}
            {worthRetrying && (
              <>
                <code>mishap retry {id}</code> tries these again, and repeats nothing else.
              </>
            )}
          </p>
        </Card>
      )}
      {problems.length > 0 && (
        <Card title="Problems">
          <CutTable
            rows={problems.map(({ taskId, message }) => ({
              Task: taskId && <Name>{taskId}</Name>,
              "What could not be done": message,
            }))}
          />
          {problemsLeftOut && (
            <LeftOut
              what={counted(problemsLeftOut, "more problem")}
              restIn={`\`GET /v1/jobs/${id}/events\``}
            />
          )}
        </Card>
      )}
    </>
  );
}
