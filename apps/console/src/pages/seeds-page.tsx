import type { ReactNode } from "react";
import { useApi } from "../api/use-api.ts";
import { Badge } from "../components/badge.tsx";
import { MarkedEdit } from "../components/finding-details.tsx";
import { PagedTable } from "../components/list-controls.tsx";
import { Empty } from "../components/states.tsx";
import { links } from "../links.ts";
import { useParam } from "../use-param.ts";
import { useJob } from "./job-layout.tsx";

export function SeedsPage(): ReactNode {
  const job = useJob();
  const [cursor] = useParam("cursor");
  const query = useApi("seeds", [job.id, { limit: 50, cursor: cursor || null }], () => job.live);
  return (
    <div className="card">
      <PagedTable
        query={query}
        columns={{
          Seed: ({ id, taskId }) => (
            <a className="whole" href={links.seed(job.id, taskId, id)}>
              {id}
            </a>
          ),
          Task: ({ taskId }) => taskId,
          Edit: (seed) => <MarkedEdit original={seed.originalInstruction} edited={seed.instruction} />,
          Status: ({ status }) => <Badge value={status} />,
          Iterations: ({ iterations }) => iterations.length,
        }}
      >
        <Empty title="No seeds">
          They appear once a task's desktop has been described. The Progress tab lists any problems.
        </Empty>
      </PagedTable>
    </div>
  );
}
