import type { Job } from "@mishap/schemas/jobs/job";
import { type ReactNode, useState } from "react";
import { client } from "../api/use-api.ts";
import { ActionButton } from "../components/action-button.tsx";
import { Dialog } from "../components/dialog.tsx";
import { ErrorNote } from "../components/states.tsx";
import { useJobChange } from "./use-job-change.ts";

/** For a job that has not ended. */
export function JobControls({ job }: { job: Job }): ReactNode {
  const [budget, setBudget] = useState("");
  const [isAsking, setAsking] = useState(false);
  const isPaused = job.status === "paused";
  const pause = useJobChange(() => client().pause(job.id));
  const resume = useJobChange(() =>
    client().resume(job.id, { budgetUsd: budget ? Number(budget) : undefined }),
  );
  const cancel = useJobChange(() => client().cancel(job.id));
  const change = isPaused ? resume : pause;
  return (
    <>
      {isPaused && job.settings.budgetUsd !== undefined && (
        <label className="new-budget">
          New budget in USD
          <input
            type="number"
            step="any"
            placeholder={String(job.settings.budgetUsd)}
            value={budget}
            onChange={({ target }) => {
              setBudget(target.value);
              resume.reset();
            }}
          />
        </label>
      )}
      <ActionButton
        className={isPaused ? "reversible primary" : "reversible"}
        busy={pause.isPending || resume.isPending}
        onPress={change.mutate}
      >
        {isPaused ? "Resume" : "Pause"}
      </ActionButton>
      <button type="button" aria-haspopup="dialog" onClick={() => setAsking(true)}>
        Cancel job…
      </button>
      <ErrorNote error={change.error} />
      {isAsking && (
        <Dialog title="Cancel this job?" onClose={() => setAsking(false)}>
          <p>
            Its results so far are kept, but it cannot be resumed or retried. To stop it for now, pause it.
          </p>
          <ErrorNote error={cancel.error} />
          <ActionButton className="danger" busy={cancel.isPending} onPress={cancel.mutate}>
            Cancel for good
          </ActionButton>
        </Dialog>
      )}
    </>
  );
}
