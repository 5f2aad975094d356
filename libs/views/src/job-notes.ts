import { jobCaveats } from "@mishap/results/wording/caveats";
import { describeStatus } from "@mishap/results/wording/describe-job";
import { counted } from "@mishap/results/wording/numbers";
import type { Job } from "@mishap/schemas/jobs/job";
import { Fragment, createElement as h, type ReactNode } from "react";
import { Card, Notes, Table } from "./layout.ts";

/** What a reader must know before quoting a job's figures. */
export function JobCaveats({ job }: { job: Job }): ReactNode {
  const status = describeStatus(job);
  const caveats = [...(status === "succeeded" ? [] : [`Job ${status}.`]), ...jobCaveats(job)];
  return h(Notes, { of: [caveats.join("\n")] });
}

/** What has no verdict or could not be done, and why. */
export function JobFailures({ job }: { job: Job }): ReactNode {
  const { id, unjudgedCauses = [], problems, worthRetrying } = job;
  const causes = Table({
    rows: unjudgedCauses,
    columns: { What: ({ of, count }) => counted(count, of), Cause: ({ reason }) => reason },
  });
  const retry = [h("code", null, `mishap retry ${id}`), " tries these again, and repeats nothing else."];
  const undone = Table({
    rows: problems,
    columns: { Task: ({ taskId }) => taskId, "What could not be done": ({ message }) => message },
  });
  return h(
    Fragment,
    null,
    unjudgedCauses.length > 0 &&
      h(Card, { title: "Unjudged" }, causes, worthRetrying && h("p", { className: "muted" }, ...retry)),
    problems.length > 0 && h(Card, { title: "Problems" }, undone),
  );
}
