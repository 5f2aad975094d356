import type { ReviewedFinding } from "@mishap/schemas/results/finding";
import type { Seed } from "@mishap/schemas/tasks/seed";
import { useApi } from "../api/use-api.ts";

/** A seed has one finding at most. `otherwise` says why there is none to show. */
export function useFindingOf({ jobId, taskId, id }: Seed): { finding?: ReviewedFinding; otherwise: string } {
  const { data, error } = useApi("findings", [jobId, { taskId, seedId: id }]);
  return { finding: data?.items[0], otherwise: error?.message ?? (data ? "None is stored." : "…") };
}
