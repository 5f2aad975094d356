import type { ReactNode } from "react";
import { useApi } from "../api/use-api.ts";
import { useJob } from "../api/use-job.ts";
import { Badge } from "../components/badge.tsx";
import { MarkedEdit } from "../components/finding-details.tsx";
import { PagedTable } from "../components/list-controls.tsx";
import { Empty } from "../components/states.tsx";
import { links } from "../links.ts";
import { useParam } from "../use-param.ts";

export function SeedsPage(): ReactNode {
  const job = useJob();
  const [cursor] = useParam("cursor");
  const query = useApi("seeds", [job.id, { limit: 50, cursor: cursor || null }]);
  return (
    <div className="card">
      <PagedTable
        query={query}
        row={({ id, taskId, originalInstruction, instruction, status, reason, iterations }) => ({
          Seed: (
            <a className="whole" href={links.seed(job.id, taskId, id)}>
              {id}
            </a>
          ),
          Task: taskId,
          Edit: <MarkedEdit original={originalInstruction} edited={instruction} />,
          Status: (
            <>
              <Badge value={status} /> <span className="muted prose">{reason}</span>
            </>
          ),
          Iterations: iterations.length,
        })}
      >
        <Empty title="No seeds">
          They appear once a task's desktop has been described. The Progress tab lists any problems.
        </Empty>
      </PagedTable>
    </div>
  );
}
