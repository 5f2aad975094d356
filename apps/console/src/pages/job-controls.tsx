import type { Job } from "@mishap/schemas/jobs/job";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { client } from "../api/use-api.ts";
import { ErrorNote } from "../components/states.tsx";

export function JobControls({ job }: { job: Job }): ReactNode {
  const queries = useQueryClient();
  const [budget, setBudget] = useState("");
  const control = useMutation({
    mutationFn: (verb: "pause" | "resume" | "cancel" | "retry") =>
      verb === "resume" && budget
        ? client().resume(job.id, { budgetUsd: Number(budget) })
        : client()[verb](job.id),
    onSuccess: (changed) => queries.setQueryData(["job", job.id], changed),
  });
  if (job.worthRetrying) {
    return (
      <div className="toolbar">
        <ErrorNote error={control.error} />
        <button type="button" onClick={() => control.mutate("retry")}>
          Retry what is unjudged
        </button>
      </div>
    );
  }
  if (job.endedAt !== null) return null;
  const isPaused = job.status === "paused";
  return (
    <div className="toolbar">
      <ErrorNote error={control.error} />
      {isPaused && job.settings.budgetUsd !== undefined && (
        <label>
          New budget in USD{" "}
          <input
            type="number"
            step="any"
            placeholder={String(job.settings.budgetUsd)}
            value={budget}
            onChange={({ target }) => setBudget(target.value)}
          />
        </label>
      )}
      <button type="button" onClick={() => control.mutate(isPaused ? "resume" : "pause")}>
        {isPaused ? "Resume" : "Pause"}
      </button>
      <button
        type="button"
        onClick={() =>
          confirm("Cancel this job? Its results so far are kept, but it cannot be resumed.") &&
          control.mutate("cancel")
        }
      >
        Cancel job
      </button>
    </div>
  );
}
