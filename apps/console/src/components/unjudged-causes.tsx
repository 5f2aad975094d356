import type { Job } from "@mishap/schemas/jobs/job";
import type { ReactNode } from "react";
import { counted } from "../format.ts";
import { Card, Table } from "./layout.tsx";

export function UnjudgedCauses({ job }: { job: Job }): ReactNode {
  if (!job.unjudgedCauses?.length) return null;
  return (
    <Card title="Unjudged">
      <Table
        rows={job.unjudgedCauses}
        columns={{ What: ({ of, count }) => counted(count, of), Cause: ({ reason }) => reason }}
      />
      {job.worthRetrying && (
        <p className="muted">
          <code>mishap retry {job.id}</code> tries these again, and repeats nothing else.
        </p>
      )}
    </Card>
  );
}
