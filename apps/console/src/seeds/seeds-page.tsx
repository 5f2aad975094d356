import { shownStatus, whySeedEnded } from "@mishap/results/wording/findings/describe-seed";
import { words } from "@mishap/results/wording/numbers";
import { type Seed, SeedStatus } from "@mishap/schemas/tasks/seed";
import type { ReactNode } from "react";
import { useApi } from "../api/use-api.ts";
import { useJob } from "../api/use-job.ts";
import { Badge } from "../components/badge.tsx";
import { MarkedEdit } from "../components/finding-details.tsx";
import { Choice, PagedTable } from "../components/list-controls.tsx";
import { Empty } from "../components/states.tsx";
import { Name } from "../components/text.tsx";
import { links } from "../links.ts";
import { useParam } from "../use-param.ts";
import { IterationStrip, StripLegend } from "./iteration-strip.tsx";
import { useFindingOf } from "./use-finding-of.ts";

export function SeedsPage(): ReactNode {
  const job = useJob();
  const [cursor] = useParam("cursor");
  const status = SeedStatus.safeParse(useParam("status")[0]).data;
  const [taskId, setTaskId] = useParam("task");
  const filter = { status, taskId: taskId || undefined };
  const query = useApi("seeds", [job.id, { ...filter, limit: 50, cursor: cursor || null }]);
  const statuses = SeedStatus.options.flatMap((each) => {
    const count = job.summary.seeds[each] ?? 0;
    return count > 0 || each === status
      ? [[each, taskId ? words(each) : `${words(each)} (${count})`] as const]
      : [];
  });
  const isPlayed = job.kind === "elicit";
  return (
    <div className="card">
      {(statuses.length > 0 || taskId) && (
        <div className="toolbar seed-filters">
          <Choice label="Outcome" name="status" options={statuses} />
          {taskId && (
            <button type="button" onClick={() => setTaskId("")}>
              Show every task's
            </button>
          )}
          {isPlayed && <StripLegend />}
        </div>
      )}
      <PagedTable
        query={query}
        row={(seed) => ({
          Seed: (
            <>
              <a href={links.seed(job.id, seed.taskId, seed.id)}>
                <Name>{seed.id}</Name>
              </a>
              <br />
              <span className="muted">
                <Name>{seed.taskId}</Name>
              </span>
            </>
          ),
          Edit: (
            <MarkedEdit
              original={seed.originalInstruction}
              edited={(seed.status === "elicited" && seed.iterations.at(-1)?.instruction) || seed.instruction}
            />
          ),
          Outcome: (
            <>
              <Badge value={shownStatus(seed, job)} />{" "}
              {seed.status === "elicited" && job.summary.dismissedFindings && <Dismissal seed={seed} />}
            </>
          ),
          Why: whySeedEnded(seed, job),
          ...(isPlayed && { Iterations: <IterationStrip seed={seed} /> }),
        })}
      >
        <Empty title="No seeds">
          {status || taskId
            ? "None matches this filter."
            : job.live
              ? "They appear once a task's desktop has been described."
              : "The job ended before it had any. The Progress tab lists its problems."}
        </Empty>
      </PagedTable>
    </div>
  );
}

function Dismissal({ seed }: { seed: Seed }): ReactNode {
  return useFindingOf(seed).finding?.review === "dismissed" && <Badge value="dismissed" />;
}
