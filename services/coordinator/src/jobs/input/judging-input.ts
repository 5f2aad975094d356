import type { JobInput } from "@mishap/schemas/jobs/job-input";
import type { JobSpec } from "@mishap/schemas/jobs/job-spec";
import type { Database } from "../../store/database/tables.ts";
import { refuse } from "../refusals.ts";
import { earlierEpisodes, earlierJobs } from "./earlier-results.ts";
import { tasksOfJobs } from "./gather-material.ts";
import { narrow } from "./narrow.ts";

/** The stored episodes that a `judge` job names, with their tasks and cases. */
export async function judgingInput(db: Database, spec: JobSpec): Promise<JobInput> {
  const stored = await earlierEpisodes(db, spec);
  const jobs = await earlierJobs(db, spec.jobs ?? [...new Set(stored.map(({ jobId }) => jobId))]);
  if (stored.length === 0) refuse("jobs", "they have no finished episodes");
  const tasks = tasksOfJobs(jobs);
  const given = jobs.flatMap(({ input }) => input.cases ?? []);
  const cases = new Map(given.map((each) => [each.id, each]));
  const twin = given.find(({ id, instruction }) => cases.get(id)?.instruction !== instruction);
  if (twin)
    refuse("jobs", `they give the case "${twin.id}" different instructions; judge them in separate jobs`);
  const episodes = narrow(stored, spec, tasks, ({ taskId, caseId }) => ({
    ...cases.get(caseId ?? ""),
    taskId,
  }));
  const judged = new Set(episodes.map(({ caseId }) => caseId));
  return { tasks, cases: [...cases.values()].filter(({ id }) => judged.has(id)), episodes };
}
