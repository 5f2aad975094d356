import type { JobSettings } from "@mishap/schemas/jobs/job";
import type { JobPlan } from "@mishap/schemas/jobs/job-input";
import type { Database } from "../../store/database/tables.ts";
import { findJobPlans } from "../../store/jobs/job-reads.ts";

/** A `judge` job plays nothing, so it goes by the jobs whose episodes it judged, if they are still there. */
export async function playedSettings(db: Database, { settings, input }: JobPlan): Promise<JobSettings[]> {
  if (settings.kind !== "judge") return [settings];
  const played = await findJobPlans(db, [...new Set(input.episodes?.map(({ jobId }) => jobId))]);
  return played.map((each) => each.settings);
}
