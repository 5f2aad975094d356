import type { Job } from "@mishap/schemas/jobs/job";
import { type UseMutationResult, useMutation, useQueryClient } from "@tanstack/react-query";

/** A request that answers with the changed job, which the page then shows. */
export function useJobChange(send: () => Promise<Job>): UseMutationResult<Job, Error, void> {
  const queries = useQueryClient();
  return useMutation({
    mutationFn: send,
    onSuccess(changed) {
      queries.setQueryData(["job", changed.id], changed);
      // A read that began before the change would bring the old status back.
      void queries.invalidateQueries({ queryKey: ["job", changed.id] });
    },
  });
}
