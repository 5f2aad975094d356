import type { JobHoldings, JobLineage } from "@mishap/schemas/jobs/job-holdings";
import { JobSpec } from "@mishap/schemas/jobs/job-spec";
import type { Database } from "../../store/database/tables.ts";
import { findDependents, findSources } from "../../store/jobs/job-lineage.ts";
import { findReader, readJobRow } from "../../store/jobs/job-reads.ts";
import { countOwnEpisodes } from "../../store/results/counts.ts";
import { analysisInput } from "../input/analysis-input.ts";
import { earlierSeeds } from "../input/earlier-results.ts";
import { readCountedJob } from "../results/read-figures.ts";
import { casesToSave } from "../results/read-job-suite.ts";
import { findTasks } from "../suites/known-suites.ts";

export async function readLineage(db: Database, id: string): Promise<JobLineage> {
  const { settings } = await readJobRow(db, id);
  return { ...(await findSources(db, settings)), dependents: await findDependents(db, id) };
}

/** Each count comes from the code that the step itself would run, so that the two cannot drift apart. */
export async function readHoldings(db: Database, id: string): Promise<JobHoldings> {
  const job = await readCountedJob(db, id);
  const [lineage, episodes, seeds, toSave, { findings = [] }, readBy] = await Promise.all([
    readLineage(db, id),
    countOwnEpisodes(db, id),
    earlierSeeds(db, [id]),
    casesToSave(db, id, job),
    analysisInput(db, JobSpec.parse({ kind: "analyze", jobs: [id] })),
    findReader(db, id),
  ]);
  const needed = new Set([...seeds, ...toSave.cases, ...findings].map(({ taskId }) => taskId));
  const lacking = [...needed.difference(new Set(job.input.tasks.map((task) => task.id)))];
  return {
    ...lineage,
    ...episodes,
    cases: job.input.cases?.length ?? 0,
    agents: [...job.agents.values()],
    acceptedSeeds: seeds.length,
    findingsToAnalyze: findings.length,
    casesToSave: toSave.cases.length,
    casesDismissed: toSave.dismissed,
    lacksTasks: lacking.length > 0,
    lacksUnknownTasks: lacking.length > 0 && (await findTasks(db, lacking)).size < lacking.length,
    readBy: readBy ?? null,
  };
}
