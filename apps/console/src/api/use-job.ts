import type { Job } from "@mishap/schemas/jobs/job";
import { useOutletContext } from "react-router";

/** The job of whose tabs this page is one. */
export function useJob(): Job & { live: boolean } {
  const job = useOutletContext<Job>();
  return { ...job, live: job.endedAt === null };
}
