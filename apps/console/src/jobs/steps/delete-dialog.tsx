import { deletedWith, fateOfDependent } from "@mishap/results/next/describe-steps";
import { jobTitle } from "@mishap/results/wording/jobs/describe-job";
import type { Job } from "@mishap/schemas/jobs/job";
import type { JobHoldings } from "@mishap/schemas/jobs/job-holdings";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { flushSync } from "react-dom";
import { useNavigate } from "react-router";
import { deletionKey } from "../../api/refresh-queue.ts";
import { client } from "../../api/use-api.ts";
import { ActionButton } from "../../components/action-button.tsx";
import { Dialog } from "../../components/dialog.tsx";
import { ErrorNote } from "../../components/states.tsx";
import { Name } from "../../components/text.tsx";
import { JobLink } from "../job-link.tsx";

interface DeleteDialogProps {
  job: Job;
  holdings: JobHoldings;
  onClose(): void;
}

export function DeleteDialog({ job, holdings, onClose }: DeleteDialogProps): ReactNode {
  const queries = useQueryClient();
  const navigate = useNavigate();
  const remove = useMutation({
    mutationKey: deletionKey,
    async mutationFn() {
      await client().delete(job.id);
      // Or the list would open with the job still in it.
      queries.removeQueries({ type: "inactive" });
      // The job's page must be gone before anything is read again.
      flushSync(() => void navigate("/", { replace: true }));
    },
  });
  return (
    <Dialog
      title={
        <>
          Delete <Name>{jobTitle(job)}</Name>?
        </>
      }
      onClose={onClose}
    >
      <p>This cannot be undone. With the job go:</p>
      <ul>
        {deletedWith(job, holdings).map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
      {holdings.dependents.length > 0 && (
        <div className="note">
          Other jobs came from this one:
          <ul>
            {holdings.dependents.map((dependent) => (
              <li key={dependent.id}>
                <JobLink job={dependent} /> {fateOfDependent(dependent)}.
              </li>
            ))}
          </ul>
        </div>
      )}
      <p className="muted">Suites, reports and exports that you made from it stay.</p>
      <ErrorNote error={remove.error} />
      <ActionButton className="danger" busy={remove.isPending} onPress={remove.mutate}>
        Delete for good
      </ActionButton>
    </Dialog>
  );
}
