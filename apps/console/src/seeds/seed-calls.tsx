import { trailOf } from "@mishap/results/wording/episodes/describe-requests";
import type { ModelCall } from "@mishap/schemas/jobs/model-call";
import type { ReactNode } from "react";
import { useParams } from "react-router";
import { useApi } from "../api/use-api.ts";
import { Trail } from "../requests/request-links.tsx";

interface SeedCallsProps {
  pick(calls: ModelCall[]): ModelCall[];
  /** Said if the job made no such call. */
  none?: string;
}

/** Links to some of the requests of this page's seed. One read serves them all. */
export function SeedCalls({ pick, none = "No model request." }: SeedCallsProps): ReactNode {
  const { jobId = "", taskId = "", seedId = "" } = useParams();
  return (
    <Trail
      query={useApi("seedCalls", [jobId, taskId, seedId])}
      pick={({ imported, calls }) => trailOf({ imported, calls: pick(calls) }, none)}
    />
  );
}
